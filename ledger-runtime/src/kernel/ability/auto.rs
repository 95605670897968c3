//! `auto`. An actor that is busy, fallen or waiting on timed cooldowns sleeps until that changes.

use arrayvec::ArrayVec;

use crate::kernel::{
    Asked, Criteria,
    ability::admit::{Check, Use},
    ability::idle::NOT_BY_TIME,
    prelude::*,
    run::scratch::Snapshot,
};

/// A search that has looked at more candidates than this is worth remembering.
const MANY_CANDIDATES: u32 = 32;

/// How often one tick lists the actors that are awake. The last time it lists everyone, so that a crowd in which each
/// wakes another doesn't take quadratic time.
const MOST_LISTINGS: u32 = 8;

/// All that a search for a target depends on, while no actor comes, moves, changes sides or is revived.
#[derive(Clone, Copy, PartialEq)]
struct Question {
    ability: AbilityId,
    side: Actor,
    centre: Spot,
    reach: f64,
    radius: f64,
    /// `Header::serial` if it asks for tags, which change only as effects come on and off.
    serial: u64,
}

/// The long searches of this tick, with whom each found. A crowd on one spot asks the same again and again.
#[derive(Default)]
struct Answers {
    found: ArrayVec<(Question, Option<Actor>), 8>,
    /// The epoch that began with the oldest.
    since: u64,
}

/// What came of an `auto` line.
#[derive(Clone, Copy, PartialEq)]
enum Tried {
    Used,
    /// It may be able to in the next tick.
    Unable,
    /// No target passes, or a `requires` fails. That lasts until one of these bits of `Awaits` moves, or an actor does.
    Stuck(u64),
    /// Every grant is cooling, or blocked, until this tick.
    Waiting(u64),
}

impl<R: Fit> Kernel<'_, R> {
    /// The last part of a tick. An actor made during it waits for the next.
    pub(crate) fn run_autos(&mut self) {
        if self.tables().shape.autos == 0 {
            return;
        }
        if self.is_all_as_in(self.state.header().autos_idle_since) {
            debug_assert!(!self.is_any_auto_used(), "an auto woke unseen");
            return;
        }
        let births = self.state.header().births;
        let epoch = self.epoch_for(&Awaits::PLACES);
        let header = self.state.header_mut();
        (header.joined, header.autos_idle_since) = (0, epoch);
        let (mut actors, answers, mut listings) = (self.autos_in_turn(), &mut Answers::default(), 1);
        while let Some(actor) = self.next_word(&mut actors).map(Actor) {
            let is_everyone_listed = listings == MOST_LISTINGS;
            if is_everyone_listed && !self.state.in_set(Set::Auto, actor.slot()) {
                continue;
            }
            let &Autos { idle_since: since, awaited: ours, .. } = self.state.autos(actor.slot());
            if self.still_stands(&Awaits { ours, ..Awaits::PLACES }, since) {
                debug_assert!(!self.alive(actor) || !self.run_auto(actor.slot(), answers), "an auto woke unseen");
            } else if actor.birth() <= births && self.alive(actor) {
                self.run_auto(actor.slot(), answers);
            }
            // One that has been woken before its turn must not miss it.
            if core::mem::take(&mut self.state.header_mut().joined) & Set::Auto.bit() != 0 && !is_everyone_listed {
                listings += 1;
                self.list_the_rest(if listings == MOST_LISTINGS { Set::Taken } else { Set::Auto }, &mut actors, actor);
            }
        }
    }

    /// Those that are awake. When they are many, going through everyone is quicker than sorting them.
    fn autos_in_turn(&mut self) -> Snapshot {
        let header = self.state.header();
        let few = (header.actors.used / 8).max(16);
        if self.tables().settings.ties_drawn || header.set_sizes[Set::Auto as usize] < few {
            return self.members_in_turn(Set::Auto, None);
        }
        self.snapshot(|state, list| {
            let awake = state.rows(state.made()).filter(|&slot| state.in_set(Set::Auto, slot));
            list.extend(awake.map(|slot| state.actor(slot).handle.0));
        })
    }

    /// Says whether the actor has used an ability.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_auto(&mut self, slot: u32, answers: &mut Answers) -> bool {
        let flags = self.state.actor(slot).flags;
        let autos = self.state.autos_mut(slot);
        (autos.cool_until, autos.idle_since) = (0, 0);
        if self.state.is_busy(slot) || flags & ActorRow::FALLEN != 0 {
            self.state.put_in_set(Set::Auto, slot, false);
            return false;
        }
        let mut grants = self.state.cursor(self.state.grants_of(slot));
        let (mut soonest, mut awaited, mut stays_awake) = (NOT_BY_TIME, Some(0), false);
        while let Some(grant) = grants.next(&self.state) {
            if self.state.grant(grant).flags & GrantedRow::AUTO == 0 {
                continue;
            }
            let kept = self.kept_answer(grant, flags & ActorRow::COOLDOWNS_KNOWN != 0);
            debug_assert!(kept.is_none() || self.try_line(slot, grant, answers) != Tried::Used, "an auto woke unseen");
            match kept.unwrap_or_else(|| self.try_and_keep(slot, grant, answers)) {
                Tried::Used => {
                    if self.state.is_busy(slot) {
                        self.state.put_in_set(Set::Auto, slot, false);
                    }
                    self.next_moment();
                    return true;
                }
                Tried::Unable => (stays_awake, awaited) = (true, None),
                Tried::Stuck(bits) => (stays_awake, awaited) = (true, awaited.map(|awaited| awaited | bits)),
                Tried::Waiting(until) => soonest = soonest.min(until),
            }
        }
        self.sleep_until(slot, soonest);
        let since = awaited.filter(|_| stays_awake).map_or(0, |_| self.epoch_for(&Awaits::PLACES));
        let autos = self.state.autos_mut(slot);
        (autos.cool_until, autos.idle_since, autos.awaited) = (soonest, since, awaited.unwrap_or(0));
        self.state.actor_mut(slot).flags |= ActorRow::COOLDOWNS_KNOWN;
        if !stays_awake {
            self.state.put_in_set(Set::Auto, slot, false);
        }
        false
    }

    fn is_any_auto_used(&mut self) -> bool {
        let (mut actors, mut is_any_used) = (self.autos_in_turn(), false);
        while let Some(actor) = self.next_word(&mut actors).map(Actor) {
            is_any_used |= self.run_auto(actor.slot(), &mut Answers::default());
        }
        is_any_used
    }

    /// What came of an `auto` line when it was last tried, if that still stands.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn kept_answer(&self, grant: u32, are_cooldowns_known: bool) -> Option<Tried> {
        let &AutoLine { stuck_since, cools_until } = self.state.auto_line(grant);
        if stuck_since != 0 {
            let awaits = self.tables()[self.granted(grant)].aim_awaits.as_ref()?;
            return self.still_stands(awaits, stuck_since).then_some(Tried::Stuck(awaits.bits()));
        }
        (are_cooldowns_known && cools_until > self.clock()).then_some(Tried::Waiting(cools_until))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_and_keep(&mut self, slot: u32, grant: u32, answers: &mut Answers) -> Tried {
        let row = self.state.auto_line_mut(grant);
        let was_stuck_since = core::mem::take(&mut row.stuck_since);
        row.cools_until = 0;
        let tried = self.try_line(slot, grant, answers);
        match (tried, &self.tables()[self.granted(grant)].aim_awaits) {
            (Tried::Waiting(until), _) => self.state.auto_line_mut(grant).cools_until = until,
            (Tried::Stuck(_), Some(awaits)) => {
                // Its moves are heeded already, unless the actor may have changed sides.
                if was_stuck_since <= self.casting() {
                    self.heed(awaits, slot);
                }
                self.state.auto_line_mut(grant).stuck_since = self.epoch_for(awaits);
            }
            _ => self.state.header_mut().autos_idle_since = 0,
        }
        tried
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_line(&mut self, slot: u32, grant: u32, answers: &mut Answers) -> Tried {
        let tried = R::for_ability(
            self,
            self.granted(grant),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |kernel, id| kernel.try_grants(slot, AbilityId(id), grant, answers),
        );
        // The next line's effort must not depend on whether this one was asked.
        if tried != Tried::Used {
            self.begin_moment();
        }
        tried
    }

    /// Uses an ability through its oldest ready grant, as an order would, or failing that through the `auto` line's own.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_grants(&mut self, slot: u32, ability: AbilityId, own: u32, answers: &mut Answers) -> Tried {
        let tables = self.tables();
        // This never holds. It leaves out the code for an ability that is never automatic.
        if tables.shape.autos >> (ability.0 % 64) & 1 == 0 {
            return Tried::Unable;
        }
        let awaits = tables[ability].aim_awaits.as_ref();
        let stuck = |kernel: &Self| match awaits {
            Some(awaits) if kernel.can_follow(awaits) => Tried::Stuck(awaits.bits()),
            _ => Tried::Unable,
        };
        let (mut grants, mut failed, mut soonest) = (self.state.cursor(self.state.grants_of(slot)), None, u64::MAX);
        while let Some(grant) = grants.next(&self.state) {
            if self.granted(grant) != ability || (failed.is_some() && grant != own) {
                continue;
            }
            let cast = Cast { ability, ..self.cast_through(slot, grant) };
            if let until @ 1.. = self.cools_until(grant, &cast) {
                soonest = soonest.min(until);
                continue;
            }
            let Some(used) = self.aim_auto(cast, grant, answers) else {
                failed = Some(stuck(self));
                continue;
            };
            let Err(refusal) = self.check(&used, Check::AsAimed) else {
                self.begin_activation(&used);
                return Tried::Used;
            };
            if self.is_barred(&refusal) {
                return Tried::Waiting(NOT_BY_TIME);
            }
            let is_stuck = refusal.reason == Refused::Unmet && tables[ability].aim == Aim::None;
            failed = Some(if is_stuck { stuck(self) } else { Tried::Unable });
        }
        failed.unwrap_or(if self.has_fixed_charges(ability) { Tried::Waiting(soonest) } else { Tried::Unable })
    }

    /// Aims a grant at the first actor that `one` would take, of those that pass `requires`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn aim_auto(&mut self, cast: Cast, grant: u32, answers: &mut Answers) -> Option<Use> {
        let tables = self.tables();
        let ability = &tables[cast.ability];
        let Aim::Actor(search) = &ability.aim else { return Some(Use { cast, grant }) };
        let mut query = self.query_of(search, &cast.frame());
        query.row.filtered |= !ability.requires.is_empty() || tables.settings.sight.is_some();
        let mut aimed = cast;
        let mut ask = |kernel: &mut Kernel<'_, R>, asked: Asked, target: Actor| {
            aimed.target = target;
            let answer = kernel.ask_search(search, &aimed.frame(), asked, target);
            let is_barred = asked == Asked::Filter
                && (answer == 0.0
                    || !ability.requires.is_empty() && kernel.check_requirements(&aimed).is_err()
                    || kernel.is_unseen(&aimed));
            if is_barred { 0.0 } else { answer }
        };
        let target = self.asking(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |kernel| {
                // The code need be asked about no one else if it lets the first by.
                if search.rank.is_none() {
                    let first = kernel.first_before_code(&cast, &query, answers)?;
                    if !query.row.filtered || ask(kernel, Asked::Filter, first) != 0.0 {
                        return Some(first);
                    }
                }
                kernel.next_after(&query, &mut Some(&mut ask), None).map(|first| first.actor)
            },
        )?;
        Some(Use { cast: Cast { target, ..cast }, grant })
    }

    /// The actor that a `target` would take first if it had no code.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn first_before_code(&mut self, cast: &Cast, query: &Criteria, answers: &mut Answers) -> Option<Actor> {
        let (ability, slot) = (cast.ability, cast.caster.slot());
        if self.state.header().rearranged >= answers.since {
            answers.found.clear();
        }
        if !answers.found.is_empty()
            && let Some(question) = self.question(ability, query)
            && let Some(place) = answers.found.iter().position(|(asked, _)| *asked == question)
        {
            // Others may have fallen or gone since, but that brings no one ahead of it.
            let (_, answer) = answers.found[place];
            if answer.is_none_or(|actor| self.state.find(actor).is_some_and(|slot| self.admits(query, slot))) {
                return answer;
            }
            answers.found.remove(place);
        }
        // One that is still marching would try every small circle in vain.
        let is_likely_near = !self.state.actor(slot).is(ActorRow::FOUND_NO_ONE);
        let sought = self.seek(query, false, is_likely_near, |_, ranked| Some(ranked));
        let first = sought.found.map(|first| first.actor);
        if first.is_some() != is_likely_near {
            self.state.actor_mut(slot).flags ^= ActorRow::FOUND_NO_ONE;
        }
        if sought.looked_at > MANY_CANDIDATES
            && let Some(question) = self.question(ability, query)
        {
            if answers.found.is_empty() {
                answers.since = self.state.header_mut().next_epoch();
            }
            answers.found.truncate(answers.found.capacity() - 1);
            answers.found.insert(0, (question, first));
        }
        first
    }

    /// None for a search that is the searcher's own, or that depends on what nothing keeps track of.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn question(&mut self, ability: AbilityId, query: &Criteria) -> Option<Question> {
        let (tables, row) = (self.tables(), &query.row);
        let is_shared = row.noun != Noun::Other && query.except == Actor::NONE && row.pile.is_none();
        let is_tracked = matches!(row.area, Area::Anywhere | Area::Within)
            && !row.finds_fallen
            && (query.needs_place() || !tables.shape.open_piles)
            && self.host.space.shown().is_none()
            && tables.settings.radius.is_none_or(|stat| tables[stat].mode != StatMode::Live);
        let asks_tags = [row.having, row.having_any, row.unless] != [TagList::EMPTY; 3];
        (is_shared && is_tracked).then(|| Question {
            ability,
            side: query.side,
            centre: if query.needs_place() { query.centre.spot } else { Spot::NOWHERE },
            reach: query.reach,
            radius: self.radius(query.centre.actor),
            serial: if asks_tags { self.state.header().serial } else { 0 },
        })
    }
}
