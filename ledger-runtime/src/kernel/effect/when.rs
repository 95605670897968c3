//! An effect's `when` lines, which run each time their condition is found true after false.

use bytemuck::{Pod, Zeroable};

use crate::kernel::prelude::*;

/// A line of an instance whose condition has turned true. They sort in running order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
struct TurnedTrue {
    effect_rank: u32,
    line: u32,
    holder: Actor,
    serial: u64,
    instance: u64,
}

impl<R: Fit> Kernel<'_, R> {
    /// The last part of a round of settling. Says whether any line ran.
    ///
    /// All are asked before any runs, so it makes no difference that an instance was woken for nothing.
    pub(crate) fn run_whens(&mut self) -> bool {
        let start = self.top;
        if self.tables().shape.whens != 0 {
            self.remembering_counts(Self::list_turned_true);
        }
        self.keep_woken(|kernel, instance, effect| effect.auras.rows().any(|line| kernel.is_aura_due(instance, line)));
        if self.top == start {
            return false;
        }
        let mut due = self.sorted_from(start);
        while let Some(TurnedTrue { instance, line, .. }) = due.next(self) {
            self.ask_when(instance as u32, line);
        }
        self.top = start;
        true
    }

    fn list_turned_true(&mut self) {
        let tables = self.tables();
        for place in 0..self.state.header().woken {
            let Some(instance) = self.woken_instance(place) else { continue };
            let (InstanceRow { serial, effect, .. }, holder) =
                (*self.state.instance(instance), self.frame_of(instance).holder);
            let effect = &tables[EffectId(effect.into())];
            for line in effect.whens.rows().filter(|&line| !tables.whens[line as usize].sampled) {
                if self.has_turned_true(instance, line) {
                    self.push_record(TurnedTrue {
                        effect_rank: effect.rank,
                        line,
                        holder,
                        serial,
                        instance: instance.into(),
                    });
                }
            }
        }
    }

    /// Asks a line's condition. It is noted only if it is false.
    fn has_turned_true(&mut self, instance: u32, line: u32) -> bool {
        let when = &self.tables().whens[line as usize];
        let found = self.state.slot_at(instance, when.found);
        if !self.holds(when.condition, &self.frame_of(instance)) {
            self.state.set_word(found, 0);
            return false;
        }
        self.state.word(found) == 0
    }

    /// Runs a line's steps if its condition has turned true.
    pub(crate) fn ask_when(&mut self, instance: u32, line: u32) {
        let (tables, row) = (self.tables(), *self.state.instance(instance));
        let when = &tables.whens[line as usize];
        if !row.is(InstanceRow::ENDED) && self.has_turned_true(instance, line) {
            self.state.set_word(self.state.slot_at(instance, when.found), 1);
            self.run_body(when.steps, &self.frame_of(instance), &tables[row.effect_id()].tags);
        }
    }
}
