//! Going on from where a play ends: what can be done there, and the text of a play that does it.

use std::ops::RangeInclusive;

use super::bot::legal_orders;
use super::run::Run;
use super::say::Speaker;
use super::script::Script;
use crate::model::{PlayStep, PlayStepKind};

impl Script {
    /// The file's lines that are in no play: its catalog, its constants and its setup.
    pub fn shared_text(&self) -> String {
        let file = self.sources().file(self.compiled().file);
        let plays: Vec<_> = (0..self.plays()).map(|play| self.extent(play)).collect();
        let all = 1..=file.line_of(file.text().len() as u32);
        let shared = all.filter(|line| plays.iter().all(|play| !play.contains(line)));
        shared.filter_map(|line| self.unless_remark(line)).flat_map(|line| [line, "\n"]).collect()
    }

    /// A play under another title, with more steps after its own.
    pub fn continuation(&self, play: usize, title: &str, steps: &[String]) -> String {
        let own: Vec<_> = self.extent(play).skip(1).filter_map(|line| self.unless_remark(line)).collect();
        let indent = own.first().map_or("  ", |first| &first[..first.len() - first.trim_start().len()]);
        let own = own.iter().map(|line| format!("{line}\n"));
        let steps: String = own.chain(steps.iter().map(|step| format!("{indent}{step}\n"))).collect();
        format!("\nplay \"{}\"\n{steps}", title.replace(['"', '`'], "'").replace(char::is_control, " "))
    }

    fn unless_remark(&self, line: u32) -> Option<&str> {
        let is_remark = |text: &str| text.is_empty() || text.starts_with('#') || text.starts_with("//");
        Some(self.sources().file(self.compiled().file).line(line).trim_end()).filter(|text| !is_remark(text.trim()))
    }

    /// From its `play` line to the end of its last step.
    fn extent(&self, play: usize) -> RangeInclusive<u32> {
        fn last(steps: &[PlayStep]) -> Option<&PlayStep> {
            let step = steps.last()?;
            if let PlayStepKind::Repeat { steps, .. } = &step.kind { last(steps).or(Some(step)) } else { Some(step) }
        }
        let play = self.written(play);
        let end = last(&play.steps[play.setup_steps..]).map_or(play.span, |step| step.span);
        *self.lines(play.span).start()..=*self.lines(end).end()
    }
}

impl Run<'_> {
    /// Each actor that has legal orders, by name, with the steps that give each: any `find`s, and then the order.
    pub fn legal_steps(&self) -> Vec<(String, Vec<Vec<String>>)> {
        let (world, speaker) = (self.scene.world(), Speaker::knowing(self.scene.named()));
        let said =
            |actor| legal_orders(&world, actor).iter().filter_map(|it| speaker.clone().say(&world, it, None)).collect();
        let all = world.actors().map(|actor| (actor, said(actor))).filter(|(_, steps): &(_, Vec<_>)| !steps.is_empty());
        all.map(|(actor, steps)| (self.scene.name(actor), steps)).collect()
    }
}
