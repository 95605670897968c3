//! The records about an actor's own columns and orders.

use super::{
    Content, Open, Part, Read, Reader, Subjects, require,
    values::{number, spot},
};
use crate::{
    catalog::{names::OnceId, tables::*},
    save::{
        error::{DroppedKind, Flaw},
        label::Spelt,
        record::Datum,
    },
    state::rows::{ActorRow, MarkRow, StandingRow},
    value::{handle::Actor, millionths::ONE},
};

impl<'a> Reader<'_, 'a> {
    pub(super) fn about(&mut self, actor: Actor) -> Read {
        self.close_actor()?;
        self.next_born(actor.birth(), self.kernel.state.header().births)?;
        let open = self.present(actor)?.map_or(Open::Dropped, Open::Row);
        let keeping = if let Open::Dropped = open { open } else { Open::Nothing };
        self.now = Subjects { owner: actor, actor: open, keeping, ..Subjects::default() };
        Ok(())
    }

    fn set_column(&mut self, slot: u32, column: Column, word: u64) -> Read {
        let state = &mut self.kernel.state;
        state.set_word(state.column_at(slot, column), word);
        Ok(())
    }

    pub(super) fn base(&mut self, slot: u32, name: &impl Spelt, value: i64) -> Read {
        let Some(stat) = self.find::<StatId>(name) else { return self.drop_as(DroppedKind::Stat, name.text()) };
        self.set_column(slot, self.tables[stat].base, number(value)?.to_bits())
    }

    pub(super) fn property(&mut self, slot: u32, name: &impl Spelt, value: &Datum<impl Spelt>) -> Read {
        if let Some(property) = self.find::<PropertyId>(name) {
            let PropertyRow { kind, column, .. } = self.tables[property];
            if self.store(kind, self.kernel.state.column_at(slot, column), value)? {
                return Ok(());
            }
        }
        self.drop_as(DroppedKind::Property, name.text())
    }

    pub(super) fn link(&mut self, slot: u32, name: &impl Spelt, to: Actor) -> Read {
        let Some(link) = self.find::<LinkId>(name) else { return self.drop_as(DroppedKind::Link, name.text()) };
        self.present(to)?.map_or(Ok(()), |_| self.set_column(slot, self.tables[link].column, to.0))
    }

    /// The pool of this name, if the actor has it.
    fn own_pool(&self, slot: u32, name: &impl Spelt) -> Option<PoolId> {
        let state = &self.kernel.state;
        self.find::<PoolId>(name).filter(|&pool| state.word(state.column_at(slot, self.tables[pool].column)) != ABSENT)
    }

    pub(super) fn pool(&mut self, slot: u32, name: &impl Spelt, amount: i64, carry: i64) -> Read {
        require(amount >= 0, "a pool is below 0")?;
        require((carry as f64).abs() < f64::from(self.time.saved_rate()) * ONE, "a drift carries more than it could")?;
        let Some(pool) = self.own_pool(slot, name) else { return self.drop_as(DroppedKind::Pool, name.text()) };
        let row = &self.tables[pool];
        if let Drift::Fixed { carry: column, .. } | Drift::Stat { carry: column, .. } = row.drift {
            let most = f64::from(self.tables.settings.rate) * if row.whole { ONE } else { 1.0 };
            let carry = self.time.scaled(carry as f64) as i64 as f64;
            self.set_column(slot, column, if carry.abs() < most { carry.to_bits() } else { 0 })?;
        }
        self.set_column(slot, row.column, number(amount)?.to_bits())
    }

    pub(super) fn fallen(&mut self, slot: u32, pool: &impl Spelt) -> Read {
        // If the pool has gone, that has been told, and the actor stands.
        let turned_since = self.find(pool).filter(|_| self.content == Content::Same);
        if let Some(pool) = self.own_pool(slot, pool).or(turned_since) {
            self.kernel.state.actor_mut(slot).flags |= ActorRow::FALLEN;
            self.kernel.state.life_mut(slot).fell_at = pool.0;
        }
        Ok(())
    }

    /// The name of the definition that a `once` or a `once per` such as `effect Storm 1` is in, and today's row for that line.
    fn marking_line<'n>(&self, kind: Stateful, line: &'n impl Spelt) -> (&'n str, Option<u32>)
    where
        'a: 'n,
    {
        let mut words = line.text().split(' ');
        let (is_ability, name) = (words.next() == Some("ability"), words.next().unwrap_or_default());
        let ordinal = words.next().and_then(|ordinal| ordinal.parse().ok()).filter(|_| line.is(line.text()));
        // A name that is too long to be taken apart can still be found whole.
        let Some(ordinal) = ordinal.filter(|_| self.content != Content::Same) else {
            return (name, self.find(line).map(|OnceId(line)| line));
        };
        let Some(owner) = self.definition(is_ability, &name) else { return (name, None) };
        let paired = self.line_numbered(self.tables.wordings_of(owner), kind, ordinal);
        (self.tables.definition_name(owner), paired.and_then(|line| line.row))
    }

    pub(super) fn struck(&mut self, slot: u32, line: &impl Spelt, until: u64) -> Read {
        let until = self.time.due(until)?;
        let (owner, line) = self.marking_line(Stateful::OncePer, line);
        let Some(line) = line else { return self.drop_as(DroppedKind::Line, owner) };
        let state = &self.kernel.state;
        if state.rows(state.struck(slot)).any(|mark| state.mark(mark).line == line) {
            // Two definitions have been renamed to one.
            return require(self.content != Content::Same, "a mark is repeated");
        }
        let mark = self.add_mark(self.now.owner, 0, line, until)?;
        let state = &mut self.kernel.state;
        state.append(state.struck(slot), mark);
        Ok(())
    }

    pub(super) fn once(&mut self, line: &impl Spelt, scope: u32, actor: Actor, until: Option<u64>) -> Read {
        let holder = if self.part == Part::Piles { Some(0) } else { self.now.actor.row()? };
        let (Some(slot), (owner, line)) = (holder, self.marking_line(Stateful::Once, line)) else { return Ok(()) };
        require(scope != 0, "a mark has no scope")?;
        // No timer frees the marks of a caster that has gone.
        let time = |until| if slot == 0 { self.time.due(until).or(Ok(self.time.clock)) } else { self.time.due(until) };
        let until = until.map_or(Ok(MarkRow::FOR_EVER), time)?;
        if slot == 0 {
            self.now.owner = Actor::NONE;
        }
        let Some(line) = line else { return self.drop_as(DroppedKind::Line, owner) };
        let mark = self.add_mark(self.party(actor)?, scope, line, until)?;
        let state = &mut self.kernel.state;
        state.append(state.struck(slot), mark);
        Ok(())
    }

    pub(super) fn add_mark(&mut self, actor: Actor, instance: u32, line: u32, until: u64) -> Read<u32> {
        let state = &mut self.kernel.state;
        if state.has_room_for_mark() {
            Ok(state.add_mark(actor, instance, line, until))
        } else {
            Err(Flaw::NoRoom("marks"))
        }
    }

    pub(super) fn keeps_acting(&mut self, slot: u32, name: &impl Spelt, target: Actor) -> Read {
        let Some(AbilityId(ability)) = self.find(name).filter(|_| self.tables.shape.paced) else {
            return self.drop_as(DroppedKind::Order, name.text());
        };
        *self.kernel.state.standing_mut(slot) = StandingRow::acting(ability, self.party(target)?);
        Ok(())
    }

    pub(super) fn keeps_going(&mut self, slot: u32, goal: [i64; 3]) -> Read {
        if !self.tables.shape.paced {
            return self.drop_as(DroppedKind::Order, "going");
        }
        *self.kernel.state.standing_mut(slot) = StandingRow::going(spot(Some(goal))?);
        Ok(())
    }
}
