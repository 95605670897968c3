//! `choose`: opening a choice, reading it, and the game's answer.

use super::stopping::Stopping;
use crate::kernel::{Found, prelude::*};

/// A choice that waits for an answer. It is good until the next order.
#[derive(Clone, Copy, Debug)]
pub struct OpenChoice {
    /// The row of its paused body.
    pub(crate) row: u32,
    /// What its options are: actors, or names of one kind.
    pub kind: ValueKind,
    /// The fewest picks that it takes.
    pub fewest: u32,
    /// The most, which is never more than it has options.
    pub most: u32,
}

impl<R: Fit> State<'_, R> {
    /// The row of the body that waits longest for an actor's answer, or 0.
    #[inline]
    pub(crate) fn oldest_choice(&self, slot: u32) -> u32 {
        if self.has(Table::Paused) { self.ends(self.choices_of(slot)).first } else { 0 }
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// `choose`, among what the last of the loops lists. It says whether the body stops, and so must return.
    #[allow(clippy::too_many_arguments, reason = "those of any pause, and one for each clause of the step")]
    pub fn choose(
        &mut self,
        frame: &Frame<'_>,
        pause: u32,
        live: &[u64],
        loops: &[Found],
        count: f64,
        up_to: bool,
        chooser: Actor,
    ) -> bool {
        let Some((found, outer)) = loops.split_last() else { return false };
        let are_actors = self.kind_of_options(pause) == ValueKind::Actor;
        // `top` also finds an actor that has been destroyed.
        let is_option = |kernel: &Self, index: u32| {
            !are_actors || !kernel.state.actor(Actor(kernel.scratch(index)).slot()).is(ActorRow::DESTROYED)
        };
        let options = (found.next..found.end).filter(|&index| is_option(self, index)).count() as u32;
        let picks = millionths::count(count).min(u32::MAX.into()) as u32;
        let Some(chooser) = self.state.find(chooser).filter(|_| options != 0 && picks != 0) else {
            self.top = found.start;
            return false;
        };
        if let Some(row) = self.write_paused(Stopping { frame, pause, live, loops: outer }, options) {
            let paused = self.state.paused_mut(row);
            (paused.until, paused.chooser, paused.picks) = (PausedRow::CHOICE, chooser, picks);
            paused.flags |= if up_to { PausedRow::UP_TO } else { 0 };
            for index in found.next..found.end {
                if is_option(self, index) {
                    self.add_option(row, self.scratch(index));
                }
            }
            self.list_paused(row);
        }
        self.top = loops[0].start;
        true
    }

    fn kind_of_options(&self, pause: u32) -> ValueKind {
        let tables = self.tables();
        tables[tables.pauses[pause as usize].loops].last().map_or(ValueKind::Actor, |options| options.kind)
    }

    /// Adds a name, or an actor that is in the world, as a body's last option. There must be room for a mark.
    pub(crate) fn add_option(&mut self, row: u32, word: u64) {
        let mark = self.state.add_mark(Actor(word), row, 0, 0);
        self.state.append(self.state.options_of(row), mark);
        if self.kind_of_options(self.state.paused(row).pause) == ValueKind::Actor {
            self.state.append(self.state.offered(Actor(word).slot()), mark);
        }
    }

    pub(crate) fn take_option(&mut self, row: u32, mark: u32) {
        if self.kind_of_options(self.state.paused(row).pause) == ValueKind::Actor {
            self.state.unlink(self.state.offered(self.state.mark(mark).actor.slot()), mark);
        }
        self.state.unlink(self.state.options_of(row), mark);
        self.state.free_mark(mark);
    }

    pub(super) fn open_choice(&mut self, row: u32) {
        let chooser = self.state.paused(row).chooser;
        self.state.append(self.state.choices_of(chooser), row);
        self.state.pause_header_mut().open_choices += 1;
        self.touch(self.tables().world_watches.busy, chooser);
    }

    pub(super) fn close_choice(&mut self, row: u32) {
        while let mark @ 1.. = self.state.paused(row).options.first {
            self.take_option(row, mark);
        }
        let chooser = self.state.paused(row).chooser;
        self.state.unlink(self.state.choices_of(chooser), row);
        self.state.pause_header_mut().open_choices -= 1;
        self.touch(self.tables().world_watches.busy, chooser);
    }

    /// `choosing(who)`.
    #[inline]
    pub fn choosing(&self, who: Actor) -> bool {
        self.state.find(who).is_some_and(|slot| self.state.oldest_choice(slot) != 0)
    }

    /// The choice that an actor's answer would be to.
    pub fn choice(&self, who: Actor) -> Result<OpenChoice, Refused> {
        match self.state.oldest_choice(self.state.find(who).ok_or(Refused::Gone)?) {
            0 => Err(Refused::NoChoice),
            row => Ok(self.choice_in(row)),
        }
    }

    pub(crate) fn choice_in(&self, row: u32) -> OpenChoice {
        let PausedRow { pause, picks, flags, .. } = *self.state.paused(row);
        let most = self.state.rows(self.state.options_of(row)).take(picks as usize).count() as u32;
        let fewest = if flags & PausedRow::UP_TO == 0 { most } else { 0 };
        OpenChoice { row, kind: self.kind_of_options(pause), fewest, most }
    }

    /// A choice's options, in order: actors' handles, or names' ids.
    pub fn options(&self, choice: &OpenChoice) -> impl Iterator<Item = u64> {
        self.state.rows(self.state.options_of(choice.row)).map(|mark| self.state.mark(mark).actor.0)
    }

    /// The game's answer to an actor's oldest open choice. Unless it is refused, the body goes on with these picks.
    pub fn answer(&mut self, who: Actor, picks: &mut dyn Iterator<Item = u64>) -> Result<(), Refused> {
        let (choice, start) = (self.choice(who)?, self.top);
        let all_are_options = self.list_picks(&choice, picks);
        let mut picked = self.walk_from(start);
        let count = self.top - start;
        if !all_are_options || count < choice.fewest {
            self.top = start;
            return Err(Refused::BadChoice);
        }
        self.unlist_paused(choice.row);
        let depth = self.tables().pauses[self.state.paused(choice.row).pause as usize].loops.rows().len() as u32 - 1;
        while let Some(word) = picked.next(self) {
            self.add_turn(choice.row, depth, word);
        }
        self.top = start;
        self.run_on(choice.row);
        Ok(())
    }

    /// Puts the picks on the stack. It says no at the first that is no option, is a repeat, or is one too many.
    fn list_picks(&mut self, choice: &OpenChoice, picks: &mut dyn Iterator<Item = u64>) -> bool {
        let start = self.top;
        for pick in picks {
            let is_new = self.top - start < choice.most && (start..self.top).all(|index| self.scratch(index) != pick);
            if !is_new || self.options(choice).all(|option| option != pick) || !self.push([pick]) {
                return false;
            }
        }
        true
    }
}
