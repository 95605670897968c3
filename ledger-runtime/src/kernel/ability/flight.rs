//! A flight's life: being loosed, meeting actors, and ending.

use crate::kernel::{prelude::*, space::sieve::Sieve};
use crate::value::handle::Flight;

const FULL_TURN: f64 = 360.0 * millionths::ONE;

impl<R: Fit> Kernel<'_, R> {
    /// How many flights an activation looses.
    pub(crate) fn flight_count(&mut self, cast: &Cast) -> u64 {
        let Some(flies) = &self.tables()[cast.ability].flies else { return 0 };
        flies.fan.map_or(1, |fan| millionths::count(self.amount(fan.count, &cast.frame())))
    }

    /// Looses an activation's flights. There must be room.
    pub(crate) fn loose(&mut self, cast: &Cast, flies: &Flies, count: u32) {
        let (tables, frame) = (self.tables(), cast.frame());
        for kept in &tables[tables[cast.ability].kept] {
            let value = match kept.from {
                Kept::Written | Kept::Zeroed | Kept::Activation => continue,
                Kept::Number(row) => self.number(&frame, row),
                Kept::HolderStat(stat) => self.stat(cast.caster, stat),
                Kept::SourceStat(stat) => self.stat(cast.source, stat),
            };
            self.keep(&frame, kept.slot, value.to_bits());
        }
        let (origin, aim) = (self.place_of(cast.caster), self.aimed_at(cast).spot);
        let heading = origin.toward(aim).filter(|_| origin.is_somewhere() && aim.is_somewhere()).unwrap_or(Spot::EAST);
        let mut number = |amount: Amount| millionths::max(0.0, millionths::round(self.amount(amount, &frame)));
        let [speed, range, width] =
            flies.course.map_or([0.0; 3], |course| [course.speed, course.range, course.width].map(&mut number));
        let (pierce, spread) =
            (millionths::count(number(flies.pierce)), flies.fan.map_or(0.0, |fan| number(fan.degrees)));
        let (Cast { caster, source, credit, target, .. }, side, began) = (*cast, self.side(cast.caster), self.clock());
        for index in 0..count {
            let handle = self.state.next_flight();
            self.state.add_flight(handle);
            let heading = match fan_angle(index, count, spread) {
                0.0 => heading,
                degrees => heading.turned(degrees),
            };
            let row = self.state.flight_mut(handle.slot());
            *row = FlightRow {
                ability: cast.ability.0,
                caster,
                source,
                credit,
                side,
                target,
                began,
                origin,
                spot: origin,
                heading,
                speed,
                range,
                width,
                pierce,
                ..*row
            };
            self.copy_kept(cast.kept, self.state.flight_kept_at(handle.slot()));
            tables[flies.beats].iter().for_each(|beat| self.time_flight_beat(handle.slot(), beat));
        }
    }

    /// The activation that a flight carries on, aimed at the actor that the flight was.
    fn cast_of_flight(&self, slot: u32) -> Cast {
        let FlightRow { ability, caster, source, credit, side, target, .. } = *self.state.flight(slot);
        let kept = self.state.flight_kept_at(slot);
        Cast { ability: AbilityId(ability), side: Some(side), target, kept, ..Cast::between(caster, source, credit) }
    }

    /// The activation of a flight, aimed at where it is.
    fn cast_at_flight(&self, slot: u32) -> Cast {
        Cast { target: Actor::NONE, spot: self.state.flight(slot).spot, ..self.cast_of_flight(slot) }
    }

    /// Runs the `every` lines that a flight has due, once it has moved and met in this tick. Each is a moment.
    pub(crate) fn beat_flight(&mut self, slot: u32, flies: &Flies) {
        let (kept, began) = (self.state.flight_kept_at(slot), self.state.flight(slot).began);
        for beat in &self.tables()[flies.beats] {
            match millionths::count(self.state.number(kept + beat.due as usize)) {
                // A patch has added the line.
                0 => self.time_flight_beat(slot, beat),
                age if age > self.state.ticks_since(began) => {}
                _ => {
                    beat.count.into_iter().for_each(|count| self.state.count_beat(kept + count as usize));
                    self.run_part(Some(beat.steps), &self.cast_at_flight(slot));
                    self.time_flight_beat(slot, beat);
                    self.next_moment();
                }
            }
        }
    }

    /// Times a line's next beat from now.
    pub(crate) fn time_flight_beat(&mut self, slot: u32, beat: &FlightBeatRow) {
        let cast = self.cast_at_flight(slot);
        let period = self.amount(beat.period, &cast.frame());
        let due = self.state.next_beat(period, beat.carry.map(|carry| cast.kept + carry as usize));
        let age = millionths::from_count(due.wrapping_sub(self.state.flight(slot).began));
        self.state.set_number(cast.kept + beat.due as usize, age);
    }

    /// Whether an actor is one that a flight meets.
    pub(crate) fn meets(&self, slot: u32, flies: &Flies, actor: u32) -> bool {
        let (tables, &FlightRow { caster, side, .. }) = (self.tables(), self.state.flight(slot));
        Sieve::new(tables, &tables[flies.meets], caster, self.living(side))
            .is_some_and(|sieve| sieve.passes(self, actor))
    }

    pub(crate) fn has_met(&self, slot: u32, actor: Actor) -> bool {
        self.state.rows(self.state.met_by(slot)).any(|mark| self.state.mark(mark).actor == actor)
    }

    /// The game's report that a flight has met an actor.
    pub fn report_meeting(&mut self, flight: Flight, actor: Actor) -> Result<(), Refused> {
        let slot = self.find_flight(flight).ok_or(Refused::Gone)?;
        if self.has_met(slot, actor) {
            return Err(Refused::AlreadyMet);
        }
        let flies = self.tables()[AbilityId(self.state.flight(slot).ability)].flies.as_ref();
        let met = self.state.find(actor).zip(flies).filter(|&(met, flies)| self.meets(slot, flies, met));
        met.ok_or(Refused::BadTarget)?;
        if self.state.flight(slot).pierce != 0 && !self.state.has_room_for_mark() {
            return Err(Refused::NoRoom);
        }
        self.meet(slot, actor, false);
        Ok(())
    }

    /// Runs a flight's steps on an actor. It ends there unless it may fly on, and has a mark to remember the actor by.
    pub(crate) fn meet(&mut self, slot: u32, actor: Actor, is_last: bool) {
        let (cast, spot) = (Cast { target: actor, ..self.cast_of_flight(slot) }, self.place_of(actor));
        let ability = &self.tables()[cast.ability];
        let mut flies_on = !is_last && self.state.flight(slot).pierce != 0;
        if flies_on && !self.state.has_room_for_mark() {
            self.fault_at(FaultKind::NoRoom, ability.site);
            flies_on = false;
        }
        if flies_on {
            let mark = self.state.add_mark(actor, 0, 0, 0);
            self.state.append(self.state.met_by(slot), mark);
            self.state.flight_mut(slot).pierce -= 1;
        }
        self.run_part(ability.steps, &cast);
        self.raise_for(EventId::CONTACT, &cast);
        if !flies_on {
            self.land_flight(slot, spot, actor);
        }
    }

    /// The game ends a flight, at a place or where it is.
    pub fn end_flight(&mut self, flight: Flight, at: Spot) -> Result<(), Refused> {
        let slot = self.find_flight(flight).ok_or(Refused::Gone)?;
        self.land_flight(slot, at, self.state.flight(slot).target);
        Ok(())
    }

    /// Ends a flight at a place, or if that is nowhere then where it is. `target` is that of its `Resolved`.
    pub(crate) fn land_flight(&mut self, slot: u32, at: Spot, target: Actor) {
        let spot = if at.is_somewhere() { at } else { self.state.flight(slot).spot };
        let cast = Cast { target: Actor::NONE, spot, ..self.cast_of_flight(slot) };
        self.state.retire_flight(slot);
        self.run_part(self.tables()[cast.ability].end, &cast);
        self.raise_for(EventId::RESOLVED, &Cast { target, ..cast });
        self.review_marks_of_caster(cast.caster);
    }

    pub(crate) fn find_flight(&self, flight: Flight) -> Option<u32> {
        self.state.has(Table::Flights).then(|| self.state.find_flight(flight)).flatten()
    }

    /// The flight loosed last, of those that have not ended.
    pub fn newest_flight(&self) -> Flight {
        let slot = self.state.header().loosed.last;
        if slot == 0 { Flight::NONE } else { self.state.flight(slot).handle }
    }

    /// Where a flight is, unless it has ended.
    pub fn flight_place(&self, flight: Flight) -> Option<Spot> {
        self.find_flight(flight).map(|slot| self.state.flight(slot).spot)
    }
}

/// How far a fan's flight is turned: evenly, with both edges included, or all the way round from straight ahead.
fn fan_angle(index: u32, count: u32, spread: f64) -> f64 {
    match count {
        _ if spread >= FULL_TURN => FULL_TURN * f64::from(index) / f64::from(count),
        1 => 0.0,
        _ => spread * f64::from(index) / f64::from(count - 1) - spread / 2.0,
    }
}
