//! Places: standing and moving actors, distance, and sight.

use bytemuck::{Pod, Zeroable};

use crate::kernel::{Located, prelude::*, run::scratch::Snapshot};

/// One end of a measurement: an actor at its place, or a bare point.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct End {
    /// None for a point.
    pub actor: Actor,
    /// It may be nowhere.
    pub spot: Spot,
}

impl End {
    /// A bare point.
    #[inline]
    pub const fn at(spot: Spot) -> Self {
        Self { actor: Actor::NONE, spot }
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// An actor's place, or nowhere.
    #[inline]
    pub fn place_of(&self, who: Actor) -> Spot {
        self.state.find(who).map_or(Spot::NOWHERE, |slot| self.state.spot(slot))
    }

    /// An actor at its place.
    #[inline]
    pub fn end_of(&self, who: Actor) -> End {
        End { actor: who, spot: self.place_of(who) }
    }

    /// What an activation is aimed at.
    pub(crate) fn aimed_at(&self, cast: &Cast) -> End {
        if cast.spot.is_somewhere() { End::at(cast.spot) } else { self.end_of(cast.target) }
    }

    /// `distance(from, to)`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn distance(&mut self, from: End, to: End) -> f64 {
        if !from.spot.is_somewhere() || !to.spot.is_somewhere() {
            return 0.0;
        }
        let mut distance = (to.spot - from.spot).length();
        if self.host.space.shown().is_some() || self.tables().settings.radius.is_some() {
            distance = self.distance_between_bodies(from, to, distance);
        }
        millionths::min(distance, millionths::MAX)
    }

    #[inline(never)]
    fn distance_between_bodies(&mut self, from: End, to: End, on_plane: f64) -> f64 {
        let lent = self.host.space.shown().and_then(|space| space.distance(Located::of(from)?, Located::of(to)?));
        millionths::max(0.0, lent.map_or(on_plane, |lent| lent.raw()) - self.radius(from.actor) - self.radius(to.actor))
    }

    /// The distance, rounded, if both have a place and it is no more than the reach.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn distance_within(&mut self, from: End, to: End, reach: f64) -> Option<f64> {
        if !from.spot.is_somewhere() || !to.spot.is_somewhere() {
            return None;
        }
        Some(millionths::round_size(self.distance(from, to))).filter(|&distance| distance <= millionths::round(reach))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn radius(&mut self, who: Actor) -> f64 {
        let (Some(stat), Some(slot)) = (self.tables().settings.radius, self.state.find(who)) else { return 0.0 };
        millionths::max(0.0, self.stat_of(slot, stat))
    }

    /// How much nearer than their centres on the plane two actors may be.
    #[inline]
    pub(crate) fn slack(&self) -> f64 {
        let (tables, margin) =
            (self.tables(), self.host.space.shown().map_or(0.0, |space| space.margin().raw().max(0.0)));
        match tables.settings.radius {
            Some(stat) if tables[stat].mode == StatMode::Live => 2.0 * millionths::MAX,
            _ => margin + 2.0 * self.state.header().widest,
        }
    }

    /// `seen(watcher, other)`.
    pub fn seen(&mut self, watcher: Actor, other: Actor) -> bool {
        self.seen_at(watcher, self.end_of(other))
    }

    /// The same, of an actor or a point.
    pub fn seen_at(&mut self, watcher: Actor, other: End) -> bool {
        let (Some(sight), Some(first)) = (self.tables().settings.sight, self.state.find(watcher)) else { return false };
        let side = self.side(watcher);
        // The watcher itself is the likeliest, and is all there is to a side of none.
        if self.sees(first, other, sight) {
            return true;
        }
        let Some(mut allies) = self.crowd(Noun::Ally, side).map(|allies| self.state.cursor(allies.list)) else {
            return false;
        };
        while let Some(slot) = allies.next(&self.state) {
            if self.sees(slot, other, sight) {
                return true;
            }
        }
        false
    }

    /// `spots(watcher, other)`: its own sight, without its side's.
    pub fn spots(&mut self, watcher: Actor, other: End) -> bool {
        let both = self.tables().settings.sight.zip(self.state.find(watcher));
        both.is_some_and(|(sight, slot)| self.sees(slot, other, sight))
    }

    fn sees(&mut self, slot: u32, other: End, sight: StatId) -> bool {
        let actor = *self.state.actor(slot);
        if actor.is(ActorRow::FALLEN | ActorRow::DESTROYED) || !actor.is(ActorRow::PLACED) {
            return false;
        }
        let (watcher, sight) = (self.end_of(actor.handle), self.stat_of(slot, sight));
        let pair = Located::of(watcher).zip(Located::of(other));
        self.distance_within(watcher, other, sight).is_some()
            && self.host.space.shown().zip(pair).is_none_or(|(space, (watcher, other))| space.sees(watcher, other))
    }

    /// `place`.
    pub fn place(&mut self, frame: &Frame<'_>, who: Actor, at: Spot) {
        if self.place_unannounced(frame, who, at) {
            self.announce_place(who, frame);
        }
    }

    /// Says whether it has moved the actor from one point to another.
    fn place_unannounced(&mut self, frame: &Frame<'_>, who: Actor, at: Spot) -> bool {
        let Some(slot) = self.aim(frame, who) else { return false };
        let Some(to) = self.stand(frame, who, at) else { return false };
        let from = self.state.spot(slot);
        self.leave_pile_for(slot, to, frame);
        from.is_somewhere() && from != to
    }

    /// Raises `Place`, in a catalog that has that event.
    #[inline]
    pub(crate) fn announce_place(&mut self, who: Actor, by: &Frame<'_>) {
        if let Some(place) = self.tables().settings.place {
            self.announce_of(place, who, by, &TagList::EMPTY);
        }
    }

    /// The order that places many actors, all before any rule hears of it. The places are rounded already.
    #[inline]
    pub(crate) fn place_all(&mut self, mut places: impl Iterator<Item = (Actor, Spot)>) {
        let (tables, game, start) = (self.tables(), &Frame::game(Actor::NONE), self.top);
        let needs_only_moving = self.host.space.given().is_none() && tables.settings.place.is_none();
        let are_auras_told = self.stir_all_by_moves(places.size_hint().0);
        let is_unwatched = needs_only_moving && are_auras_told && tables.world_watches.place.is_empty();
        self.state.header_mut().note_rearranging();
        while let Some((who, at)) =
            if is_unwatched { self.state.set_spots_within_cells(tables, &mut places) } else { places.next() }
        {
            match self.state.find(who).filter(|&slot| !self.state.actor(slot).is(ActorRow::PILED)) {
                Some(slot) if needs_only_moving => self.move_actor(slot, at),
                _ if self.place_unannounced(game, who, at) && tables.settings.place.is_some() => _ = self.push([who.0]),
                _ => {}
            }
        }
        let mut moved = Snapshot::new(start, self.top);
        while let Some(who) = self.next_word(&mut moved) {
            self.announce_place(Actor(who), game);
        }
    }

    /// Where the space stands an actor. If nowhere, the order is refused or the fault raised.
    #[inline]
    pub(crate) fn stand(&mut self, frame: &Frame<'_>, actor: Actor, at: Spot) -> Option<Spot> {
        let spot = match self.host.space.given() {
            Some(space) => at.point().and_then(|point| space.stand(actor, point)).map(Spot::from),
            None => at.is_somewhere().then(|| at.rounded()),
        };
        if spot.is_none() {
            self.lack_place(frame);
        }
        spot
    }

    /// Has the space stand an actor that has come into the world with a place. If it can't, the actor has none.
    #[cfg(feature = "alloc")]
    pub(crate) fn stand_again(&mut self, actor: Actor) {
        if let Some(at) = self.place_of(actor).point()
            && let Some(space) = self.host.space.given()
        {
            let stood = space.stand(actor, at).map_or(Spot::NOWHERE, Spot::from);
            self.move_actor(actor.slot(), stood);
        }
    }

    /// Moves a placed actor this far straight towards a place, and never past it. A negative distance is away.
    ///
    /// It says whether the actor has moved.
    pub(crate) fn shove(&mut self, slot: u32, toward: Spot, distance: f64) -> bool {
        let (actor, from) = (self.state.actor(slot).handle, self.state.spot(slot));
        let Some(heading) = from.toward(toward).filter(|_| from.is_somewhere() && toward.is_somewhere()) else {
            return false;
        };
        let arrives = millionths::round(distance) >= millionths::round_size((toward - from).length());
        let to = if arrives { toward } else { (from + heading * distance).rounded() };
        let to = match (self.host.space.given(), from.point().zip(to.point())) {
            (Some(space), Some((from, to))) => space.shove(actor, from, to).into(),
            _ => to,
        };
        self.put_at(slot, to);
        from != to
    }

    /// Gives an actor that is in no pile a place, or takes its place away.
    #[inline]
    pub(crate) fn put_at(&mut self, slot: u32, to: Spot) {
        if to.is_somewhere() || self.state.actor(slot).is(ActorRow::PLACED) {
            self.put_placed_at(slot, to);
        }
    }

    #[inline(never)]
    fn put_placed_at(&mut self, slot: u32, to: Spot) {
        if let Some(space) = self.host.space.given().filter(|_| !to.is_somewhere())
            && let Some(from) = self.state.spot(slot).point()
        {
            space.lift(self.state.actor(slot).handle, from);
        }
        self.move_actor(slot, to);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn move_actor(&mut self, slot: u32, to: Spot) {
        let (tables, from) = (self.tables(), self.state.spot(slot));
        if from != to {
            self.state.set_spot(tables, slot, from, to);
            self.place_moved(slot);
            if !tables.world_watches.place.is_empty() {
                self.refresh(tables);
            }
        }
    }

    /// An actor's place or radius has changed. The caller then calls `refresh`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn place_moved(&mut self, slot: u32) {
        self.state.header_mut().note_rearranging();
        self.note_radius(slot);
        if self.state.has(Table::AuraGrid) {
            self.stir_by_move(slot);
        }
        self.wake(self.tables().world_watches.place, slot);
    }

    #[inline]
    pub(crate) fn note_radius(&mut self, slot: u32) {
        let tables = self.tables();
        if tables.settings.radius.is_some_and(|stat| tables[stat].mode != StatMode::Live) {
            let radius = self.radius(self.state.actor(slot).handle);
            let widest = &mut self.state.header_mut().widest;
            *widest = millionths::max(*widest, radius);
        }
    }
}
