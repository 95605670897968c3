//! The one walk over logical state: all that makes a world what it is, and nothing that can be worked out from that.
//!
//! A save, a checksum and a copy each take its parts in their own way. It borrows nothing between parts, so a walker may
//! add to the world, though not to the lists of the actor being walked.

use super::part::Part;
use crate::kernel::prelude::*;

/// What takes the parts of a world.
pub(crate) trait Walker<'a, R: Fit>: Sized {
    fn kernel(&self) -> &Kernel<'a, R>;

    fn take(&mut self, part: Part);
}

impl<R: Fit> State<'_, R> {
    /// The words of the value that starts at a word. Only a point has more than the first.
    #[inline]
    pub(crate) fn value(&self, kind: ValueKind, at: usize) -> [u64; 3] {
        if kind == ValueKind::Point { *self.chunk(at) } else { [self.word(at), 0, 0] }
    }

    /// An actor that may have gone. A handle that this world never gave out is no one.
    #[inline]
    pub(crate) fn party(&self, actor: Actor) -> Actor {
        if actor.is_among(self.header().births) { actor } else { Actor::NONE }
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// A cooldown as it stands now. Its `since` is 0 unless it holds `Fractions`, which may outlast the last charge.
    #[inline]
    fn logical_cooling(&self, at: usize) -> Cooling {
        let (tables, cooling) = (self.tables(), self.cooling_now(at));
        let is_exact =
            tables.settings.exact && (cooling.spent == 0 || tables.cooldowns[cooling.line as usize].counted.is_none());
        Cooling { since: if is_exact { cooling.since } else { 0 }, ..cooling }
    }
}

/// Gives every part of a world.
pub(crate) fn walk_world<'a, R: Fit>(walker: &mut impl Walker<'a, R>) {
    let tables = walker.kernel().tables();
    walker.take(Part::World);
    for stream in (0..tables.shape.streams).map(StreamId) {
        let state = &walker.kernel().state;
        let given = state.word(state.stream_at(stream.0));
        if given != 0 {
            walker.take(Part::Stream { stream, given });
        }
    }
    let made = walker.kernel().state.made();
    for_each(walker, made, |walker, slot| walker.take(Part::Actor { slot }));
    for link in (0..tables.shape.globals).map(GlobalId) {
        let state = &walker.kernel().state;
        if let Some(to) = state.living(Actor(state.word(state.global_at(link.0)))).some() {
            walker.take(Part::Global { link, to });
        }
    }
    if tables.shape.piles != 0 {
        for_each(walker, made, walk_pile_under);
    }
    if tables.shape.once != 0 {
        walk_marks(walker, 0);
    }
    for_each(walker, made, walk_actor);
    if tables.shape.flies {
        for_each(walker, walker.kernel().state.loosed(), walk_flight);
    }
    if walker.kernel().state.has(Table::Paused) {
        for_each(walker, walker.kernel().state.paused_in_order(), walk_paused);
    }
}

#[inline]
fn for_each<'a, R: Fit, W: Walker<'a, R>>(
    walker: &mut W,
    chain: crate::state::chain::Chain,
    mut visit: impl FnMut(&mut W, u32),
) {
    let mut rows = walker.kernel().state.cursor(chain);
    while let Some(row) = rows.next(&walker.kernel().state) {
        visit(walker, row);
    }
}

/// Going by each pile's top item gives an order that doesn't depend on the piles' ids.
#[inline]
fn walk_pile_under<'a, R: Fit>(walker: &mut impl Walker<'a, R>, top: u32) {
    let state = &walker.kernel().state;
    let ItemRow { keeper, pile, pile_links, .. } = *state.item(top);
    if state.actor(top).is(ActorRow::PILED) && pile_links.previous == 0 {
        let (items, keeper) = (state.pile_of(keeper, pile), state.actor(keeper).handle);
        for_each(walker, items, |walker, item| {
            walker.take(Part::Item { keeper, pile: PileId(pile), item: walker.kernel().state.actor(item).handle });
        });
    }
}

/// Gives the parts of one actor, from `About`.
#[inline]
pub(crate) fn walk_actor<'a, R: Fit>(walker: &mut impl Walker<'a, R>, slot: u32) {
    let shape = &walker.kernel().tables().shape;
    walker.take(Part::About { slot });
    walk_columns(walker, slot);
    let state = &walker.kernel().state;
    if state.actor(slot).is(ActorRow::FALLEN) {
        walker.take(Part::Fallen { pool: PoolId(state.life(slot).fell_at) });
    }
    if shape.once != 0 {
        walk_marks(walker, slot);
    }
    if shape.paced {
        let StandingRow { kind, ability, target, goal, .. } = *walker.kernel().state.standing(slot);
        match kind {
            StandingRow::ACTING => walker.take(Part::KeepsActing { ability: AbilityId(ability), target }),
            StandingRow::GOING => walker.take(Part::KeepsGoing { goal }),
            _ => {}
        }
    }
    if shape.abilities != 0 {
        if let Some(patron) = walker.kernel().state.doing(slot).patron.some() {
            walker.take(Part::Patron { patron });
        }
        for shared in 0..shape.shared {
            let cooling = walker.kernel().logical_cooling(walker.kernel().state.shared_cooling_at(slot, shared));
            if cooling.spent != 0 || cooling.since != 0 {
                walker.take(Part::SharedCooldown { shared, cooling });
            }
        }
    }
    walk_holdings(walker, slot);
}

fn walk_marks<'a, R: Fit>(walker: &mut impl Walker<'a, R>, slot: u32) {
    for_each(walker, walker.kernel().state.struck(slot), |walker, mark| {
        let (MarkRow { line, until, instance: scope, actor, .. }, clock) =
            (*walker.kernel().state.mark(mark), walker.kernel().clock());
        if scope != 0 {
            walker.take(Part::Once { line, scope, actor, until: until.max(clock) });
        } else if until > clock {
            walker.take(Part::Struck { line, until });
        }
    });
}

#[inline]
fn walk_columns<'a, R: Fit>(walker: &mut impl Walker<'a, R>, slot: u32) {
    let (tables, first) = (walker.kernel().tables(), walker.kernel().state.column_at(slot, 0));
    let at = |column: Column| first + column as usize;
    for (row, id) in tables.stats.iter().zip(0..) {
        if !row.removed {
            walker.take(Part::Base { stat: StatId(id), word: walker.kernel().state.word(at(row.base)) });
        }
    }
    for (row, id) in tables.properties.iter().zip(0..) {
        if !row.removed {
            walker.take(Part::Property { property: PropertyId(id), at: at(row.column) });
        }
    }
    for (row, id) in tables.links.iter().zip(0..) {
        let state = &walker.kernel().state;
        if !row.removed
            && let Some(to) = state.living(Actor(state.word(at(row.column)))).some()
        {
            walker.take(Part::Link { link: LinkId(id), to });
        }
    }
    for (row, id) in tables.pools.iter().zip(0..) {
        let state = &walker.kernel().state;
        if state.has_pool(slot, row) {
            let carry = match row.drift {
                Drift::None => 0.0,
                Drift::Fixed { carry, .. } | Drift::Stat { carry, .. } => state.number(at(carry)),
            };
            walker.take(Part::Pool { pool: PoolId(id), amount: state.number(at(row.column)), carry });
        }
    }
}

/// An actor's instances and grants. Both lists are oldest first, so each grant can follow the instance that makes it.
#[inline]
fn walk_holdings<'a, R: Fit>(walker: &mut impl Walker<'a, R>, slot: u32) {
    let state = &walker.kernel().state;
    let mut instances = state.cursor(state.instances_of(slot));
    let mut grants = state.has(Table::Grants).then(|| state.cursor(state.grants_of(slot)));
    let busy_through = grants.and_then(|_| {
        let running = &state.doing(slot).activation;
        (running.phase != Activation::IDLE).then_some(running.grant)
    });
    if busy_through == Some(0) {
        walk_activation(walker, slot);
    }
    let mut latest = 0;
    loop {
        let state = &walker.kernel().state;
        let grant = grants.as_mut().and_then(|grants| grants.next(state));
        // After the last grant, no instance is the one waited for.
        let maker = grant.map_or(u32::MAX, |grant| state.grant(grant).instance);
        while maker != 0
            && maker != latest
            && let Some(instance) = instances.next(&walker.kernel().state)
        {
            walk_instance(walker, instance);
            latest = instance;
        }
        let Some(grant) = grant else { return };
        let cooling = walker.kernel().logical_cooling(walker.kernel().state.grant_cooling_at(grant));
        walker.take(Part::Grant { grant, cooling });
        if busy_through == Some(grant) {
            walk_activation(walker, slot);
        }
    }
}

#[inline]
fn walk_instance<'a, R: Fit, W: Walker<'a, R>>(walker: &mut W, instance: u32) {
    walker.take(Part::Instance { instance });
    let (tables, state) = (walker.kernel().tables(), &walker.kernel().state);
    let effect = &tables[state.instance(instance).effect_id()];
    if !effect.has_slots {
        return;
    }
    let first = state.slot_at(instance, 0);
    let word = |walker: &W, slot: Slot| walker.kernel().state.word(first + slot as usize);
    if let Some(Stacks { slot, .. }) = effect.stacks {
        walker.take(Part::Stacks { slot, stacks: f64::from_bits(word(walker, slot)) });
    }
    for var in effect.vars.rows().map(VarId).filter(|&var| !tables[var].removed) {
        walker.take(Part::Var { var, at: first + tables[var].slot as usize });
    }
    if let Lasts::Events { left: slot, .. } = effect.lasts {
        walker.take(Part::EventsLeft { slot, left: word(walker, slot) });
    }
    if let Some(slot) = effect.born {
        walker.take(Part::Born { slot, tick: word(walker, slot) });
    }
    if let Some(slot) = effect.applied {
        walker.take(Part::Applied { slot, serial: word(walker, slot) });
    }
    for (ordinal, row) in (0..).zip(effect.beats.rows()) {
        let BeatRow { due: slot, count, carry, .. } = tables.beats[row as usize];
        walker.take(Part::Beat { ordinal, slot, due: word(walker, slot) });
        if count.is_some() || carry.is_some() {
            let [count, carry] = [count, carry].map(|slot| slot.map_or(0.0, |slot| f64::from_bits(word(walker, slot))));
            walker.take(Part::Beaten { ordinal, count, carry });
        }
    }
    for (ordinal, row) in (0..).zip(effect.whens.rows()).filter(|_| tables.shape.whens != 0) {
        let slot = tables.whens[row as usize].found;
        if word(walker, slot) != 0 {
            walker.take(Part::Found { ordinal, slot });
        }
    }
    for (ordinal, row) in (0..).zip(effect.auras.rows()).filter(|_| tables.shape.auras != 0) {
        let AuraRow { effect, slots, .. } = tables.auras[row as usize];
        for_each(walker, walker.kernel().state.found_by(instance, slots), |walker, mark| {
            walker.take(Part::Reaches { ordinal, effect, actor: walker.kernel().state.mark(mark).actor });
        });
    }
}

#[cold]
fn walk_activation<'a, R: Fit>(walker: &mut impl Walker<'a, R>, slot: u32) {
    walker.take(Part::Activation { slot });
    let state = &walker.kernel().state;
    let Activation { phase, ability, .. } = state.doing(slot).activation;
    // Nothing is kept until it has been paid for.
    if phase == Activation::CHANNEL {
        walk_kept(walker, AbilityId(ability), state.doing_kept_at(slot));
    }
}

fn walk_kept<'a, R: Fit>(walker: &mut impl Walker<'a, R>, ability: AbilityId, first: usize) {
    let tables = walker.kernel().tables();
    for row in tables[ability].kept.rows() {
        walker.take(Part::Kept { row, at: first + tables.kept[row as usize].slot as usize });
    }
}

fn walk_flight<'a, R: Fit>(walker: &mut impl Walker<'a, R>, slot: u32) {
    walker.take(Part::Flight { slot });
    let state = &walker.kernel().state;
    walk_kept(walker, AbilityId(state.flight(slot).ability), state.flight_kept_at(slot));
    for_each(walker, walker.kernel().state.met_by(slot), |walker, mark| {
        walker.take(Part::Met { actor: walker.kernel().state.mark(mark).actor });
    });
}

fn walk_paused<'a, R: Fit>(walker: &mut impl Walker<'a, R>, row: u32) {
    walker.take(Part::Paused { row });
    let (tables, state) = (walker.kernel().tables(), &walker.kernel().state);
    let (paused, live_at, tags_at) = (*state.paused(row), state.paused_live_at(row), state.paused_tags_at(row));
    let pause = &tables.pauses[paused.pause as usize];
    if paused.instance == 0 {
        walk_kept(walker, tables.pausing[pause.body as usize].ability, state.paused_kept_at(row));
    }
    for live in &tables[pause.live] {
        walker.take(Part::Live { kind: live.kind, at: live_at + live.slot as usize });
    }
    tables.tags_of(paused.carried).for_each(|tag| walker.take(Part::Carries { tag }));
    for at in tags_at {
        if let Some(tag) = walker.kernel().state.word(at).checked_sub(1) {
            walker.take(Part::Carries { tag: TagId(tag as u32) });
        }
    }
    let loops = &tables[pause.loops];
    for_each(walker, walker.kernel().state.turns_of(row), |walker, mark| {
        let MarkRow { actor, line: depth, .. } = *walker.kernel().state.mark(mark);
        walker.take(Part::Turn { depth, kind: loops[depth as usize].kind, word: actor.0 });
    });
    for_each(walker, walker.kernel().state.options_of(row), |walker, mark| {
        walker.take(Part::Offers { kind: loops[loops.len() - 1].kind, word: walker.kernel().state.mark(mark).actor.0 });
    });
}
