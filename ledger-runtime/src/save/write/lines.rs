//! The records that tell what a definition's lines said, for the definitions whose lines have state in this world.

use super::Writer;
use crate::{catalog::tables::*, save::record::Record, state::layout::Table};

/// A set of ids, which takes some others for members too once there are thousands. That only lengthens a save.
#[derive(Default)]
struct Ids([u64; 32]);

impl Ids {
    fn insert(&mut self, id: u32) {
        self.0[id as usize / 64 % 32] |= 1 << (id % 64);
    }

    fn may_hold(&self, id: u32) -> bool {
        self.0[id as usize / 64 % 32] >> (id % 64) & 1 != 0
    }
}

impl Writer<'_, '_> {
    pub(super) fn lines(&mut self) {
        let (state, tables) = (self.state, self.tables);
        let (mut held, mut struck) = (Ids::default(), Ids::default());
        for slot in [0].into_iter().chain(state.rows(state.made())).filter(|_| !tables.wordings.is_empty()) {
            state
                .rows(state.instances_of(slot))
                .for_each(|instance| held.insert(state.instance(instance).effect.into()));
            if tables.shape.once != 0 {
                state.rows(state.struck(slot)).for_each(|mark| struck.insert(state.mark(mark).line));
            }
        }
        let mut paused = Ids::default();
        for row in state.has(Table::Paused).then(|| state.rows(state.paused_in_order())).into_iter().flatten() {
            paused.insert(tables.pauses[state.paused(row).pause as usize].body);
        }
        let mut flying = Ids::default();
        for flight in tables.shape.flies.then(|| state.rows(state.loosed())).into_iter().flatten() {
            flying.insert(state.flight(flight).ability);
        }
        let has_state = |line: &WordingRow| match (line.kind, line.row) {
            (_, None) => false,
            (Stateful::Pausing, Some(body)) => paused.may_hold(body),
            (_, Some(once)) => struck.may_hold(once),
        };
        for lines in tables.wordings.chunk_by(|a, b| a.owner == b.owner) {
            let is_needed = lines.iter().any(has_state);
            self.put(match lines[0].owner {
                Definition::Effect(id) if is_needed || held.may_hold(id.0) => Record::Lines(false, self.name(id)),
                Definition::Ability(id) if is_needed || flying.may_hold(id.0) => Record::Lines(true, self.name(id)),
                Definition::Effect(_) | Definition::Ability(_) => continue,
            });
            lines.iter().for_each(|line| self.line(line));
        }
    }

    fn line(&mut self, line: &WordingRow) {
        let tables = self.tables;
        self.put(Record::Line(line.kind as u32, line.ordinal, line.beat, line.digests));
        for (in_steps, names) in [(false, line.line_names), (true, line.step_names)] {
            tables[names].iter().for_each(|&name| self.put(Record::Mentions(in_steps, tables.name(name))));
        }
    }
}
