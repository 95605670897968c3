//! Why the numbers are what they are.

use ledger_runtime::{Actor, Explanation};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use crate::app::App;
use crate::rules::{Stat, Tag};
use crate::run::Run;
use crate::text;

// ANCHOR: explain
/// Each of an actor's stats that some effect bears on. One displays as `Power 4: base 0, +2 IronRing, +2 Might`.
fn changed_stats(run: &Run, who: Actor) -> impl Iterator<Item = Explanation<'_>> {
    let stats = Stat::all().iter().filter_map(move |&stat| run.world.explain(who, stat));
    stats.filter(|stat| stat.terms().any(|term| term.holds()))
}
// ANCHOR_END: explain

pub fn draw(frame: &mut Frame<'_>, area: Rect, run: &Run, who: Actor) {
    let Some(view) = run.world.get(who) else { return };
    let shown = [Tag::Intent, Tag::Status].into_iter().flat_map(|tag| view.effects().filter(move |held| held.has(tag)));
    let effects = shown.map(|effect| {
        Line::from_iter([format!("{}: ", text::status(&effect)).magenta(), text::about_effect(&effect).into()])
    });
    let stats = changed_stats(run, who).map(|stat| stat.to_string().cyan().into());
    let lines: Vec<_> = stats.chain(effects).chain([text::about(&view).dark_gray().italic().into()]).collect();
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: true }).block(super::panel(text::name(&view))), area);
}

/// The picked card's whole text, how its number comes about, and why it can't be played.
pub fn of_card(app: &App) -> Line<'static> {
    let mut line = Line::default();
    if let Some(card) = app.run.choices().get(app.cursor) {
        line.push_span(text::about(card).gray());
        line.extend(changed_stats(&app.run, card.actor()).map(|stat| format!("  {stat}").cyan()));
    }
    if let Err(why) = app.picked_order() {
        line.push_span(format!("  ({why})").light_red());
    }
    line
}
