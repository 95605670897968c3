//! The records about a paused body.

use super::{Writer, place};
use crate::{save::record::Record, state::rows::PausedRow, value::handle::Actor};

impl Writer<'_, '_> {
    pub(super) fn paused(&mut self, row: u32) {
        let (state, tables, paused) = (self.state, self.tables, self.state.paused(row));
        let pause = &tables.pauses[paused.pause as usize];
        let (owner, body) = tables.body_in_saves(pause.body);
        let (name, holder) = (tables.definition_name(owner), state.actor(paused.holder).handle);
        let instance = (paused.instance != 0).then(|| state.instance(paused.instance).serial);
        let due = (paused.until == PausedRow::WAIT).then_some(paused.due);
        self.put(Record::Paused(name, body, pause.segment, holder, instance, due));
        if instance.is_none() {
            let parties = [paused.source, paused.credit, paused.target].map(|actor: Actor| state.party(actor));
            self.put(Record::Cast(parties, place(paused.spot), paused.flags & PausedRow::WOUND_UP != 0));
        }
        if paused.until == PausedRow::CHOICE {
            let up_to = paused.flags & PausedRow::UP_TO != 0;
            self.put(Record::Choice(state.actor(paused.chooser).handle, paused.picks, up_to));
        }
    }
}
