//! `auto`. An actor that is busy, fallen or waiting on timed cooldowns sleeps until that changes.

use arrayvec::ArrayVec;

use crate::kernel::{
    Asked, Criteria,
    ability::admit::{Check, Use},
    prelude::*,
    run::scratch::Snapshot,
    time::tick::turn_of,
};

/// A search that has looked at more candidates than this is worth remembering.
const MANY_CANDIDATES: u32 = 32;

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
type Answers = ArrayVec<(Question, Option<Actor>), 8>;

/// What came of an `auto` line.
#[derive(Clone, Copy)]
enum Tried {
    Used,
    /// It may be able to in the next tick.
    Unable,
    /// Every grant is cooling, and the actor is woken when one is ready.
    Waiting,
}

impl<R: Fit> Kernel<'_, R> {
    #[inline]
    pub(crate) fn wake_auto(&mut self, slot: u32) {
        if self.tables().shape.autos != 0
            && self.state.actor(slot).is(ActorRow::AUTO)
            && !self.state.in_set(Set::Auto, slot)
        {
            self.state.put_in_set(Set::Auto, slot, true);
            self.state.header_mut().auto_woken = 1;
        }
    }

    /// The last part of a tick. An actor made during it waits for the next.
    pub(crate) fn run_autos(&mut self) {
        if self.tables().shape.autos == 0 {
            return;
        }
        let births = self.state.header().births;
        self.state.header_mut().auto_woken = 0;
        let (mut actors, answers) = (self.autos_in_turn(), &mut Answers::new());
        while let Some(actor) = self.next_word(&mut actors).map(Actor) {
            if actor.birth() <= births && self.alive(actor) {
                self.run_auto(actor.slot(), answers);
            }
            // One that has been woken before its turn must not miss it.
            if core::mem::take(&mut self.state.header_mut().auto_woken) != 0 {
                self.top = actors.start;
                actors = self.members_in_turn(Set::Auto, Some(turn_of(&self.state, self.tables(), actor)));
            }
        }
    }

    /// Those that are awake. When they are many, going through everyone is quicker than sorting them.
    fn autos_in_turn(&mut self) -> Snapshot {
        let header = self.state.header();
        if self.tables().settings.ties_drawn || header.set_sizes[Set::Auto as usize] < header.actors.used / 8 {
            return self.members_in_turn(Set::Auto, None);
        }
        self.snapshot(|state, list| {
            let awake = state.rows(state.made()).filter(|&slot| state.in_set(Set::Auto, slot));
            list.extend(awake.map(|slot| state.actor(slot).handle.0));
        })
    }

    fn run_auto(&mut self, slot: u32, answers: &mut Answers) {
        let is_able = !self.state.is_busy(slot) && !self.state.actor(slot).is(ActorRow::FALLEN);
        let (mut grants, mut stays_awake) = (self.state.cursor(self.state.grants_of(slot)), false);
        while is_able && let Some(grant) = grants.next(&self.state) {
            if self.state.grant(grant).flags & GrantedRow::AUTO == 0 {
                continue;
            }
            let tried = R::for_ability(
                self,
                self.granted(grant),
                #[cfg_attr(not(debug_assertions), inline(always))]
                |kernel, id| kernel.try_auto(slot, AbilityId(id), grant, answers),
            );
            match tried {
                Tried::Used if self.state.is_busy(slot) => {
                    self.state.put_in_set(Set::Auto, slot, false);
                    return self.next_moment();
                }
                Tried::Used => return self.next_moment(),
                Tried::Unable => stays_awake = true,
                Tried::Waiting => {}
            }
        }
        if !stays_awake {
            self.state.put_in_set(Set::Auto, slot, false);
        }
        self.begin_moment();
    }

    /// Uses an ability through its oldest ready grant, as an order would, or failing that through the `auto` line's own.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_auto(&mut self, slot: u32, ability: AbilityId, own: u32, answers: &mut Answers) -> Tried {
        let (tables, mut tried) = (self.tables(), Tried::Waiting);
        // This never holds. It leaves out the code for an ability that is never automatic.
        if tables.shape.autos >> (ability.0 % 64) & 1 == 0 {
            return tried;
        }
        let (mut grants, mut any_is_ready) = (self.state.cursor(self.state.grants_of(slot)), false);
        while let Some(grant) = grants.next(&self.state) {
            if self.granted(grant) != ability || (any_is_ready && grant != own) {
                continue;
            }
            let cast = Cast { ability, ..self.cast_through(slot, grant) };
            if let Some(wait) = self.wait_for(grant, &cast) {
                // Charges that are worked out may come back at any time.
                if tables[tables[ability].cooldowns].iter().any(|line| !matches!(line.charges, Amount::Fixed(_))) {
                    tried = Tried::Unable;
                }
                if wait != 0 {
                    self.state.wake_by(slot, self.clock().saturating_add(wait));
                }
                continue;
            }
            (tried, any_is_ready) = (Tried::Unable, true);
            if let Some(used) = self.aim_auto(cast, grant, answers)
                && self.check(&used, Check::AsAimed).is_ok()
            {
                self.begin_activation(&used);
                return Tried::Used;
            }
        }
        tried
    }

    /// The ticks until a grant is ready, or 0 if it waits only for events; unless it is ready.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn wait_for(&mut self, grant: u32, cast: &Cast) -> Option<u64> {
        let (tables, mut wait) = (self.tables(), None);
        for line in &tables[tables[cast.ability].cooldowns] {
            let readiness = self.readiness_of(grant, line, cast);
            wait = wait.max((readiness.charges == 0).then_some(readiness.wait));
        }
        wait
    }

    /// Aims a grant at the first actor that `one` would take, of those that pass `requires`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn aim_auto(&mut self, cast: Cast, grant: u32, answers: &mut Answers) -> Option<Use> {
        let tables = self.tables();
        let ability = &tables[cast.ability];
        let Aim::Actor(search) = &ability.aim else { return Some(Use { cast, grant }) };
        let mut query = self.query_of(search, &cast.frame());
        query.row.filtered |= !ability.requires.is_empty() || tables.settings.sight.is_some();
        let mut ask = |kernel: &mut Kernel<'_, R>, asked: Asked, target: Actor| {
            let cast = Cast { target, ..cast };
            let answer = kernel.ask_search(search, &cast.frame(), asked, target);
            let is_barred = asked == Asked::Filter
                && (answer == 0.0 || kernel.check_requirements(&cast).is_err() || kernel.is_unseen(&cast));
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
        if core::mem::take(&mut self.state.header_mut().rearranged) != 0 {
            answers.clear();
        }
        if !answers.is_empty()
            && let Some(question) = self.question(ability, query)
            && let Some(place) = answers.iter().position(|(asked, _)| *asked == question)
        {
            // Others may have fallen or gone since, but that brings no one ahead of it.
            let (_, answer) = answers[place];
            if answer.is_none_or(|actor| self.state.find(actor).is_some_and(|slot| self.admits(query, slot))) {
                return answer;
            }
            answers.remove(place);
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
            answers.truncate(answers.capacity() - 1);
            answers.insert(0, (question, first));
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
