//! An effect's `when` lines, which run each time their condition is found true after false.

use crate::kernel::{prelude::*, run::scratch::Snapshot};

impl<R: Fit> Kernel<'_, R> {
    /// The last part of a round of settling. Says whether any line ran.
    ///
    /// All are asked before any runs, so it makes no difference that an instance was woken for nothing.
    pub(crate) fn run_whens(&mut self) -> bool {
        let (tables, woken) = (self.tables(), self.woken_instances());
        self.keep_woken(&|kernel, instance, effect| effect.auras.rows().any(|line| kernel.is_aura_due(instance, line)));
        for index in woken.start..woken.end {
            let instance = self.scratch(index) as u32;
            let (row, frame) = (*self.state.instance(instance), self.frame_of(instance));
            let effect = &tables[row.effect_id()];
            for line in effect.whens.rows().filter(|&line| !tables.whens[line as usize].sampled) {
                if self.has_turned_true(instance, line) {
                    self.push([
                        u64::from(effect.rank) << 32 | u64::from(line),
                        frame.holder.0,
                        row.serial,
                        instance.into(),
                    ]);
                }
            }
        }
        self.records::<4>(woken.end).1.sort_unstable();
        let due = Snapshot::new(woken.end, self.top);
        for index in (due.start..due.end).step_by(4) {
            self.ask_when(self.scratch(index + 3) as u32, self.scratch(index) as u32);
        }
        self.top = woken.start;
        due.len() != 0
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
