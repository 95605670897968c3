//! The records about a paused body. Its row joins the kernel's lists only once all is read.

use super::{Content, OUT_OF_ORDER, Open, Read, Reader, Subjects, require, values::spot};
use crate::{
    catalog::tables::*,
    save::{
        error::{DroppedKind, Flaw},
        label::Spelt,
        record::{Datum, Record},
    },
    state::{layout::Table, rows::PausedRow},
    value::{handle::Actor, spot::Spot},
};

impl<'a> Reader<'_, 'a> {
    pub(super) fn paused(
        &mut self,
        name: &impl Spelt,
        (body, segment): (u32, u32),
        holder: Actor,
        instance: Option<u64>,
        due: Option<u64>,
    ) -> Read {
        self.close_body()?;
        self.now = Subjects { owner: holder, body: Open::Dropped, keeping: Open::Dropped, ..Subjects::default() };
        let (due, tables) = (due.map(|due| self.time.due(due)).transpose()?, self.tables);
        // If its holder or its instance has been dropped, that has been told.
        let Some(slot) = self.present(holder)? else { return Ok(()) };
        let state = &self.kernel.state;
        let held = |serial| state.rows(state.instances_of(slot)).find(|&held| state.instance(held).serial == serial);
        let (owner, instance) = match instance.map(held) {
            Some(Some(held)) => (Some(Definition::Effect(state.instance(held).effect_id())), held),
            Some(None) => return require(self.has_altered, "a paused body has no instance"),
            None => (self.definition(true, name), 0),
        };
        let line = owner.and_then(|owner| self.line_numbered(tables.wordings_of(owner), Stateful::Pausing, body));
        let pauses = line.and_then(|line| line.row).map_or(Run::EMPTY, |body| tables.pausing[body as usize].pauses);
        let Some(pause) = pauses.rows().find(|&pause| tables.pauses[pause as usize].segment == segment) else {
            return self.drop_as(DroppedKind::Body, owner.map_or(name.text(), |owner| tables.definition_name(owner)));
        };

        let state = &mut self.kernel.state;
        let row = state.take_paused_row().ok_or(Flaw::NoRoom("pauses"))?;
        state.clear(Table::Paused, row);
        let (paused, until) = (state.paused_mut(row), if due.is_some() { PausedRow::WAIT } else { PausedRow::SETTLE });
        *paused =
            PausedRow { pause, until, holder: slot, instance, due: due.unwrap_or(0), spot: Spot::NOWHERE, ..*paused };
        self.now.body = Open::Row(row);
        if let Some(Definition::Ability(ability)) = owner {
            self.begin_keeping(ability, self.kernel.state.paused_kept_at(row));
        }
        Ok(())
    }

    fn pause_of(&self, row: u32) -> &'a PauseRow {
        &self.tables.pauses[self.kernel.state.paused(row).pause as usize]
    }

    pub(super) fn read_about_body(&mut self, row: u32, record: &Record<impl Spelt>) -> Read {
        match *record {
            Record::Cast(parties, aim, wound_up) => {
                let ([source, credit, target], spot) = (self.parties(parties)?, spot(aim)?);
                let paused = self.kernel.state.paused_mut(row);
                require(paused.instance == 0, OUT_OF_ORDER)?;
                let flags = paused.flags | if wound_up { PausedRow::WOUND_UP } else { 0 };
                *paused = PausedRow { source, credit, target, spot, flags, ..*paused };
                Ok(())
            }
            Record::Choice(chooser, picks, up_to) => self.choice(row, chooser, picks, up_to),
            Record::Live(ref value) => self.live(row, value),
            Record::Carries(ref tag) => self.carries(row, tag),
            Record::Turn(depth, ref value) => self.turn(row, depth, value),
            Record::Offers(ref option) => self.offers(row, option),
            _ => Err(Flaw::Invalid(OUT_OF_ORDER)),
        }
    }

    fn choice(&mut self, row: u32, chooser: Actor, picks: u32, up_to: bool) -> Read {
        let is_possible = picks != 0 && self.kernel.state.paused(row).until == PausedRow::SETTLE;
        require(is_possible && !self.pause_of(row).loops.is_empty(), "a choice is not at a `choose`")?;
        // With no chooser it goes on as a `settle` would.
        if let Some(chooser) = self.present(chooser)? {
            let paused = self.kernel.state.paused_mut(row);
            (paused.until, paused.chooser, paused.picks) = (PausedRow::CHOICE, chooser, picks);
            paused.flags |= if up_to { PausedRow::UP_TO } else { 0 };
        }
        Ok(())
    }

    fn live(&mut self, row: u32, value: &Datum<impl Spelt>) -> Read {
        let live = self.tables[self.pause_of(row).live].get(self.now.lives);
        let first = self.kernel.state.paused_live_at(row);
        self.now.is_unfit |=
            !live.map_or(Ok(false), |live| self.store_unrounded(live.kind, first + live.slot as usize, value))?;
        self.now.lives += 1;
        Ok(())
    }

    fn carries(&mut self, row: u32, name: &impl Spelt) -> Read {
        let Some(tag) = self.find::<TagId>(name).filter(|&tag| self.tables[tag].carried) else { return Ok(()) };
        let (state, mask) = (&mut self.kernel.state, self.tables[tag].mask);
        state.paused_mut(row).carried |= mask;
        if let Some(free) = state.paused_tags_at(row).find(|&at| mask == 0 && state.word(at) == 0) {
            state.set_word(free, u64::from(tag.0) + 1);
        }
        Ok(())
    }

    /// An actor or a name in a loop's list, unless that name has gone. There is then room for its mark.
    fn listed(&mut self, row: u32, depth: usize, value: &Datum<impl Spelt>) -> Read<Option<u64>> {
        let kind = self.tables[self.pause_of(row).loops].get(depth).map(|list| list.kind);
        let word = kind.map_or(Ok(None), |kind| self.word_of(kind, value))?;
        self.now.is_unfit |= word.is_none();
        if !self.kernel.state.has_room_for_mark() {
            return Err(Flaw::NoRoom("marks"));
        }
        Ok(word.filter(|&word| word != u64::from(TagId::NONE.0) || !value.is_a_name()))
    }

    fn turn(&mut self, row: u32, depth: u32, value: &Datum<impl Spelt>) -> Read {
        let last = self.kernel.state.paused(row).turns.last;
        require(last == 0 || self.kernel.state.mark(last).line <= depth, OUT_OF_ORDER)?;
        self.listed(row, depth as usize, value)?.into_iter().for_each(|word| self.kernel.add_turn(row, depth, word));
        Ok(())
    }

    fn offers(&mut self, row: u32, option: &Datum<impl Spelt>) -> Read {
        if self.kernel.state.paused(row).until != PausedRow::CHOICE {
            return require(self.has_altered, OUT_OF_ORDER);
        }
        let Some(word) = self.listed(row, self.pause_of(row).loops.rows().len() - 1, option)? else { return Ok(()) };
        let state = &self.kernel.state;
        let is_new = match option {
            Datum::Actor(actor) => self.present(*actor)?.is_some_and(|slot| {
                let last = state.ends(state.offered(slot)).last;
                last == 0 || state.mark(last).instance != row
            }),
            // Two names may have been renamed to one.
            _ if self.content == Content::Patched => {
                state.rows(state.options_of(row)).all(|mark| state.mark(mark).actor.0 != word)
            }
            _ => option.is_a_name(),
        };
        if is_new {
            self.kernel.add_option(row, word);
        }
        Ok(())
    }

    /// Ends the records about a body. It is dropped if its values are no longer those that its steps need.
    pub(super) fn close_body(&mut self) -> Read {
        let Open::Row(row) = core::mem::replace(&mut self.now.body, Open::Nothing) else { return Ok(()) };
        let (tables, pause) = (self.tables, self.pause_of(row));
        let owner = tables.body_in_saves(pause.body).0;
        let first_kept = self.kernel.state.paused_kept_at(row);
        let lacks_a_let = matches!(owner, Definition::Ability(ability) if self.lacks_a_let(ability, first_kept));
        if self.now.is_unfit || self.now.lives != pause.live.rows().len() || lacks_a_let {
            while let mark @ 1.. = self.kernel.state.paused(row).options.first {
                self.kernel.take_option(row, mark);
            }
            self.kernel.free_paused(row);
            return self.drop_as(DroppedKind::Body, tables.definition_name(owner));
        }
        let paused = self.kernel.state.paused_mut(row);
        if paused.until == PausedRow::CHOICE && paused.options.first == 0 {
            (paused.until, paused.chooser, paused.picks) = (PausedRow::SETTLE, 0, 0);
            paused.flags &= !PausedRow::UP_TO;
            self.has_altered = true;
        }
        Ok(())
    }

    /// The row of a body that is dropped is the next to be taken, so those in use are the first, and in order.
    pub(super) fn list_bodies(&mut self) {
        if self.kernel.state.has(Table::Paused) {
            let rows = 1..=self.kernel.state.pause_header().rows.used;
            // No observer is told, since they paused long ago.
            self.kernel.asking(|kernel| rows.for_each(|row| kernel.list_paused(row)));
        }
    }
}
