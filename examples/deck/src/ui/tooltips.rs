//! Why the numbers are what they are.

use ledger_runtime::{Actor, Explanation};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use crate::app::App;
use crate::rules::{Stat, Tag, World};
use crate::run::Run;
use crate::text;

// ANCHOR: explain
/// Each of an actor's stats that some effect bears on. One displays as `Power 4: base 0, +2 IronRing, +2 Might`.
fn changed_stats(world: &World, who: Actor) -> impl Iterator<Item = Explanation<'_>> {
    let stats = Stat::all().iter().filter_map(move |&stat| world.explain(who, stat));
    stats.filter(|stat| stat.terms().any(|term| term.holds()))
}
// ANCHOR_END: explain

pub fn draw(frame: &mut Frame<'_>, area: Rect, run: &Run, who: Actor) {
    let Some(view) = run.world.get(who) else { return };
    let told = |name: String, about: &'static str| Line::from_iter([format!("{name}: ").magenta(), about.into()]);
    let intent = text::intent(&view).map(|intent| told(text::spaced(intent.name()), intent.doc()));
    let statuses = view.effects().filter(|held| held.has(Tag::Status));
    let effects = intent.into_iter().chain(statuses.map(|held| told(text::status(&held), text::about_effect(&held))));
    let stats = changed_stats(&run.world, who).map(|stat| stat.to_string().cyan().into());
    let lines: Vec<_> =
        stats.chain(effects).chain([text::about(&run.world, &view).dark_gray().italic().into()]).collect();
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: true }).block(super::panel(text::name(&view))), area);
}

/// The picked card's whole text, how its number comes about, and why it can't be played.
pub fn of_card(app: &App) -> Line<'static> {
    let mut line = Line::default();
    if let Some((world, card)) = app.run.picks().get(app.cursor).and_then(|&pick| app.run.shown(pick)) {
        line.extend(world.get(card).map(|card| text::about(&world, &card).gray()));
        line.extend(changed_stats(&world, card).map(|stat| format!("  {stat}").cyan()));
    }
    if let Err(why) = app.picked_order() {
        line.push_span(format!("  ({why})").light_red());
    }
    line
}
