//! The records about grants, cooldowns and activations.

use super::{Content, Open, Read, Reader, additions::Innate, pending, require, time::LONGEST, values::spot};
use crate::{
    catalog::{names::SharedId, tables::*},
    save::{
        error::{DroppedKind, Flaw},
        label::Spelt,
        record::{Datum, Grantor, Place, Wait},
    },
    state::rows::{Activation, Cooling, Fractions, GrantedRow},
    value::{handle::Actor, millionths},
};

/// How the name of a kept value starts, if it is what a cost paid.
const PAID: &str = "paid ";

impl Reader<'_, '_> {
    /// Adds the grants of an archetype or an effect as today's catalog has them, and gives the first one's row.
    pub(super) fn add_grants(&mut self, slot: u32, grants: Run<GrantRow>, instance: u32, source: Actor) -> Read<u32> {
        self.tables[grants].iter().try_fold(0, |first, grant| {
            let row = self.add_grant(slot, grant, 0, instance, source)?;
            Ok(if first == 0 { row } else { first })
        })
    }

    pub(super) fn add_grant(
        &mut self,
        slot: u32,
        grant: &GrantRow,
        flags: u16,
        instance: u32,
        source: Actor,
    ) -> Read<u32> {
        if !self.kernel.state.has_room(0, 0, 1) {
            return Err(Flaw::NoRoom("grants"));
        }
        let flags = if grant.auto { flags | GrantedRow::AUTO } else { flags };
        Ok(self.kernel.state.add_grant(slot, grant.ability.0 as u16, flags, instance, source))
    }

    pub(super) fn patron(&mut self, slot: u32, patron: Actor) -> Read {
        if self.tables.shape.abilities > 0 {
            self.kernel.state.doing_mut(slot).patron = self.party(patron)?;
        }
        Ok(())
    }

    pub(super) fn grant(&mut self, slot: u32, name: &impl Spelt, by: Grantor, wait: Option<Wait>) -> Read {
        (self.now.grant, self.now.cooling) = (Open::Dropped, None);
        if matches!(by, Grantor::Effect) && self.now.instance.row()?.is_none() {
            return Ok(());
        }
        let Some(ability) = self.find::<AbilityId>(name) else {
            return self.drop_as(DroppedKind::Ability, name.text());
        };
        let Some(grant) = self.grant_row(slot, ability, by)? else {
            return self.drop_as(DroppedKind::Ability, name.text());
        };
        self.now.grant = Open::Row(grant);
        let line = self.cooldown_line(self.tables[ability].cooldowns, None, wait.unwrap_or_default());
        // A patch may have made it the item's.
        let at = line.map(|line| self.kernel.cooling_of(slot, grant, &self.tables.cooldowns[line as usize]));
        self.cooldown(line.zip(at), wait, name.text())
    }

    /// The row of a saved grant, if what granted it still does.
    fn grant_row(&mut self, slot: u32, ability: AbilityId, by: Grantor) -> Read<Option<u32>> {
        let (state, tables) = (&self.kernel.state, self.tables);
        match by {
            Grantor::Archetype(source) => {
                let grants = tables[ArchetypeId(state.actor(slot).archetype.into())].grants;
                let source = self.party(source)?;
                let first = self.first_own_grant(slot, grants);
                let row = position(&tables[grants], ability, &mut self.now.own_grants).map(|place| first + place);
                row.into_iter().for_each(|row| self.kernel.state.grant_mut(row).source = source);
                Ok(row)
            }
            Grantor::Effect => Ok(self.now.instance.row()?.and_then(|instance| {
                let grants = tables[EffectId(state.instance(instance).effect.into())].grants;
                position(&tables[grants], ability, &mut 0).map(|place| self.now.instance_grants + place)
            })),
            Grantor::Item(item) => {
                let gifts = self.giving(item, slot).map_or(&[][..], |archetype| &tables[archetype.gives_abilities]);
                let Some(gift) = gifts.iter().find(|gift| gift.ability == ability) else { return Ok(None) };
                self.note_innate(Innate::Ability(ability), item)?;
                self.add_grant(slot, gift, GrantedRow::GIFT, 0, item).map(Some)
            }
        }
    }

    /// The row of the first of an archetype's grants. As the first is read, they go after the grants read so far, which
    /// are older if the actor has turned.
    fn first_own_grant(&mut self, slot: u32, grants: Run<GrantRow>) -> u32 {
        let (state, count) = (&mut self.kernel.state, grants.rows().len() as u32);
        *self.now.first_own_grant.get_or_insert_with(|| {
            let (held, first) = (state.grants_of(slot), state.ends(state.grants_of(slot)).first);
            for grant in first..first + count {
                state.unlink(held, grant);
                state.append(held, grant);
            }
            first
        })
    }

    pub(super) fn shared_cooldown(
        &mut self,
        slot: u32,
        name: &impl Spelt,
        started_by: &impl Spelt,
        wait: Wait,
    ) -> Read {
        let (tables, (_, spent, ..)) = (self.tables, wait);
        let own_lines = self.find::<AbilityId>(started_by).map_or(Run::EMPTY, |ability| tables[ability].cooldowns);
        let all_lines = Run::new(0, tables.cooldowns.len() as u32);
        // What an item keeps is under a name that is made from its ability's, and so is renamed with it.
        let on_item =
            || tables[own_lines].iter().find_map(|line| line.kept_by_item).filter(|_| name.text().contains(' '));
        let shared = self.find(name).map(|SharedId(shared)| shared).or_else(on_item);
        let place = shared.and_then(|shared| {
            let line =
                [own_lines, all_lines].into_iter().find_map(|lines| self.cooldown_line(lines, Some(shared), wait));
            Some((line?, self.kernel.state.shared_cooling_at(slot, shared)))
        });
        self.cooldown(place, (spent != 0).then_some(wait), name.text().rsplit(' ').next().unwrap_or_default())
    }

    /// The line that could have started a cooldown, or else one that has changed between a time and a count.
    fn cooldown_line(&self, lines: Run<CooldownRow>, shared: Option<u32>, (counted, ..): Wait) -> Option<u32> {
        let row = |line: &u32| &self.tables.cooldowns[*line as usize];
        let mut lines = lines
            .rows()
            .filter(|line| row(line).shared == shared || shared.is_some() && row(line).kept_by_item == shared);
        let is_alike = |line: &u32| row(line).counted.is_some() == counted;
        lines.clone().find(is_alike).or(lines.next().filter(|_| self.content != Content::Same))
    }

    /// `place` is today's line for it and the word where it is kept.
    fn cooldown(&mut self, place: Option<(u32, usize)>, wait: Option<Wait>, name: &str) -> Read {
        self.now.cooling = place.map(|(_, at)| at).filter(|_| wait.is_none_or(|(counted, ..)| !counted));
        let Some((counted, spent, due, length)) = wait else { return Ok(()) };
        let possible = |count| (1..=LONGEST).contains(&count);
        require(
            possible(spent.into()) && possible(length) && (!counted || possible(due)),
            "a cooldown is out of range",
        )?;
        let (due, length) = if counted { (due, length) } else { (self.time.due(due)?, self.time.length(length)) };
        let Some((line, at)) = place else { return self.drop_as(DroppedKind::Cooldown, name) };
        let is_alike = self.tables.cooldowns[line as usize].counted.is_some() == counted;
        let due = if is_alike { due } else { pending::AFRESH };
        *self.kernel.state.cooling_mut(at) = Cooling { spent, line, due, length, since: 0 };
        Ok(())
    }

    pub(super) fn rounded(&mut self, due: i64, length: i64) -> Read {
        let [due, length] = [self.time.carried((due as f64).to_bits())?, self.time.carried((length as f64).to_bits())?];
        require(due.abs().max(length.abs()) <= millionths::ONE / 2.0, "rounding has left out more than half a tick")?;
        if let Some(at) = self.now.cooling.take().filter(|_| self.tables.settings.exact) {
            let cooling = self.kernel.state.cooling_mut(at);
            if cooling.due != pending::AFRESH {
                cooling.since = Fractions { due: due as i32, length: length as i32 }.word();
                cooling.due = cooling.due.max(self.time.clock);
            }
        }
        Ok(())
    }

    /// A channel has a `pulse`, and a windup has none.
    #[expect(clippy::too_many_arguments, reason = "they are the record's fields")]
    pub(super) fn activation(
        &mut self,
        slot: u32,
        name: &impl Spelt,
        pulse: Option<u64>,
        granted: bool,
        parties: [Actor; 3],
        aim: Place,
        (began, ends): (u64, u64),
    ) -> Read {
        require(granted || pulse.is_some(), "a windup has no grant")?;
        self.now.keeping = Open::Dropped;
        let grant = if granted { self.now.grant.row()? } else { Some(0) };
        let ability = self.find::<AbilityId>(name).filter(|&ability| match pulse {
            Some(_) => self.tables[ability].channel.is_some(),
            None => self.tables[ability].windup.is_some(),
        });
        let (Some(grant), Some(ability)) = (grant, ability) else {
            return self.drop_as(DroppedKind::Activation, name.text());
        };
        let state = &self.kernel.state;
        require(state.doing(slot).activation.phase == Activation::IDLE, "an actor has two activations")?;
        require(!granted || u32::from(state.grant(grant).ability) == ability.0, "an activation has another's grant")?;
        let [source, credit, target] = self.parties(parties)?;
        self.kernel.state.doing_mut(slot).activation = Activation {
            redirected: 0,
            phase: if pulse.is_some() { Activation::CHANNEL } else { Activation::WINDUP },
            ability: ability.0,
            grant,
            serial: 0,
            source,
            credit,
            target,
            spot: spot(aim)?,
            began: self.time.past(began)?,
            ends: if pulse.is_some() && ends == Activation::ENDLESS { ends } else { self.time.due(ends)? },
            pulse: pulse.map_or(Ok(0), |pulse| self.time.due(pulse))?,
        };
        if pulse.is_some() {
            self.begin_keeping(ability, self.kernel.state.doing_kept_at(slot));
        }
        Ok(())
    }

    pub(super) fn redirected(&mut self, slot: u32) -> Read {
        self.now.keeping.row()?.into_iter().for_each(|_| self.kernel.state.doing_mut(slot).activation.redirected = 1);
        Ok(())
    }

    /// Readies what a channel or a flight keeps. What it is newly asked to have paid is 0.
    pub(super) fn begin_keeping(&mut self, ability: AbilityId, first: usize) {
        let tables = self.tables;
        (self.now.keeping, self.now.kept_at) = (Open::Row(ability.0), first);
        for kept in &tables[tables[ability].kept] {
            let word =
                if kept.from == Kept::Zeroed || tables.name(kept.name).starts_with(PAID) { 0 } else { pending::UNKEPT };
            self.kernel.state.set_word(first + kept.slot as usize, word);
        }
    }

    pub(super) fn lacks_a_let(&self, ability: AbilityId, first: usize) -> bool {
        let is_unkept = |kept: &KeptRow| self.kernel.state.word(first + kept.slot as usize) == pending::UNKEPT;
        self.tables[self.tables[ability].kept].iter().any(|kept| kept.from == Kept::Written && is_unkept(kept))
    }

    /// Whether a kept value had this name before its stat or its pool was renamed.
    fn was_called(&self, kept: &KeptRow, name: &str) -> bool {
        let is_stat = |path: &str, stat| name.strip_prefix(path).and_then(|name| self.find(&name)) == Some(stat);
        let pool = |name: &str| self.find::<PoolId>(&name.strip_prefix(PAID)?);
        match kept.from {
            Kept::HolderStat(stat) => is_stat("holder.", stat),
            Kept::SourceStat(stat) => is_stat("source.", stat),
            Kept::Number(_) | Kept::Zeroed | Kept::Activation => false,
            Kept::Written => pool(name).is_some_and(|paid| pool(self.tables.name(kept.name)) == Some(paid)),
        }
    }

    /// Reads what a flight keeps for one of its ability's `every` lines, which is named as in `next beat of every 2`.
    fn kept_for_line(&mut self, ability: AbilityId, what: &str, number: u32, value: &Datum<impl Spelt>) -> Read {
        let (tables, lines) = (self.tables, self.tables.wordings_of(Definition::Ability(ability)));
        let Some(line) = self.line_numbered(lines, Stateful::Every, number.wrapping_sub(1)) else {
            return self.lose_line(tables[ability].name);
        };
        let is_it = |kept: &&KeptRow| of_every(tables.name(kept.name)) == Some((what, line.ordinal + 1));
        let Some(kept) = tables[tables[ability].kept].iter().find(is_it) else { return Ok(()) };
        self.store_unrounded(kept.kind, self.now.kept_at + kept.slot as usize, value).map(drop)
    }

    pub(super) fn kept(&mut self, name: &impl Spelt, value: &Datum<impl Spelt>) -> Read {
        let (Some(ability), tables) = (self.now.keeping.row()?, self.tables) else { return Ok(()) };
        if let Some((what, number)) = of_every(name.text()) {
            return self.kept_for_line(AbilityId(ability), what, number, value);
        }
        let mut rows = tables[tables[AbilityId(ability)].kept].iter();
        let named = rows.clone().find(|kept| name.is(tables.name(kept.name)));
        let Some(kept) = named.or_else(|| rows.find(|kept| self.was_called(kept, name.text()))) else { return Ok(()) };
        self.store_unrounded(kept.kind, self.now.kept_at + kept.slot as usize, value).map(drop)
    }
}

fn of_every(kept: &str) -> Option<(&str, u32)> {
    kept.split_once(" of every ").and_then(|(what, number)| Some((what, number.parse().ok()?)))
}

/// Where an ability is among some grants. They were added together to a table with no gaps, so their rows are in a run.
///
/// The search starts after the last one found, which is where the next is unless a patch has moved it.
fn position(grants: &[GrantRow], ability: AbilityId, next: &mut u32) -> Option<u32> {
    let place =
        (*next..grants.len() as u32).chain(0..*next).find(|&place| grants[place as usize].ability == ability)?;
    *next = place + 1;
    Some(place)
}
