//! How the plane moves the flights that have a `speed`.

use crate::kernel::{prelude::*, space::search::Ranked};
use crate::{index::nearby::Batch, value::handle::Flight};

/// What a flight flies in one tick.
#[derive(Clone, Copy)]
struct Stretch {
    from: Spot,
    to: Spot,
    /// Whether it has come to its range, or back to its caster.
    is_last: bool,
}

impl Stretch {
    /// How far a place is from the nearest point of it.
    #[inline]
    fn gap_to(&self, spot: Spot) -> f64 {
        let (along, offset) = (self.to - self.from, spot - self.from);
        let squared = along.dot(along);
        let share = if squared == 0.0 { 0.0 } else { (offset.dot(along) / squared).clamp(0.0, 1.0) };
        (offset - along * share).length()
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// Moves each flight that was loosed before this tick, in the order loosed.
    pub(crate) fn move_flights(&mut self) {
        // No step can end another flight than its own, so the next in the list is still there after this one's moments.
        let (tables, clock, mut flights) = (self.tables(), self.clock(), self.state.cursor(self.state.loosed()));
        while let Some(slot) = flights.next(&self.state) {
            let row = self.state.flight(slot);
            if row.began != clock
                && let Some(flies) = &tables[AbilityId(row.ability)].flies
                && let Some(course) = &flies.course
            {
                let flight = row.handle;
                self.fly(slot, flies, course);
                if !flies.beats.is_empty() && self.state.find_flight(flight).is_some() {
                    self.beat_flight(slot, flies);
                }
            }
        }
    }

    fn fly(&mut self, slot: u32, flies: &Flies, course: &Course) {
        let row = self.state.flight(slot);
        let (flight, width) = (row.handle, row.width);
        let is_returning = row.flags & FlightRow::RETURNING != 0;
        let quarry = row.target.some().filter(|_| course.homing && !is_returning);
        let Some(stretch) = self.stretch(row, quarry) else { return self.stop_flying(slot) };
        self.state.flight_mut(slot).spot = stretch.to;
        match quarry {
            Some(quarry) if self.touches(&stretch, width, quarry.slot()) => {
                self.meet(slot, quarry, true);
                return self.next_moment();
            }
            Some(_) => {}
            None => self.meet_along(flight, flies, &stretch),
        }
        if !stretch.is_last || self.state.find_flight(flight).is_none() {
            return;
        }
        if !course.returning || is_returning {
            return self.stop_flying(slot);
        }
        self.state.flight_mut(slot).flags |= FlightRow::RETURNING;
        let mut met = self.state.take_all(self.state.met_by(slot));
        while let Some(mark) = met.next(&self.state) {
            self.state.free_mark(mark);
        }
    }

    fn stop_flying(&mut self, slot: u32) {
        self.land_flight(slot, Spot::NOWHERE, self.state.flight(slot).target);
        self.next_moment();
    }

    /// This tick's stretch, unless the flight has no place or nothing left to follow.
    fn stretch(&self, flight: &FlightRow, quarry: Option<Actor>) -> Option<Stretch> {
        let (from, rate) =
            (Some(flight.spot).filter(|spot| spot.is_somewhere())?, f64::from(self.tables().settings.rate));
        // Distance is worked out from the start each time, so that no rounding adds up.
        let flown_after =
            |ticks: u64| millionths::round_size(millionths::min(flight.speed * ticks as f64 / rate, flight.range));
        let ticks = self.state.ticks_since(flight.began);
        let (flown, is_returning) = (flown_after(ticks), flight.flags & FlightRow::RETURNING != 0);
        let (followed, step) = match quarry {
            _ if is_returning => (flight.caster, flight.speed / rate),
            Some(quarry) => (quarry, flown - flown_after(ticks - 1)),
            None => {
                return Some(Stretch {
                    from,
                    to: (flight.origin + flight.heading * flown).rounded(),
                    is_last: flown >= flight.range,
                });
            }
        };
        let slot =
            self.state.find(followed).filter(|&slot| is_returning || !self.state.actor(slot).is(ActorRow::FALLEN))?;
        let goal = Some(self.state.spot(slot)).filter(|spot| spot.is_somewhere())?;
        let heading =
            from.toward(goal).filter(|_| millionths::round_size(step) < millionths::round_size((goal - from).length()));
        let to = heading.map_or(goal, |heading| (from + heading * step).rounded());
        Some(Stretch { from, to, is_last: if is_returning { heading.is_none() } else { flown >= flight.range } })
    }

    #[inline]
    fn touches(&mut self, stretch: &Stretch, width: f64, slot: u32) -> bool {
        let spot = self.state.spot(slot);
        spot.is_somewhere()
            && !millionths::less(
                width,
                millionths::saturate(stretch.gap_to(spot) - self.radius(self.state.actor(slot).handle)),
            )
    }

    /// Meets those along a stretch, nearest its start first. Each contact is a moment.
    fn meet_along(&mut self, flight: Flight, flies: &Flies, stretch: &Stretch) {
        let (slot, start) = (flight.slot(), self.top);
        let width = self.state.flight(slot).width;
        let (middle, half) = ((stretch.from + stretch.to) * 0.5, (stretch.to - stretch.from).length() / 2.0);
        // Sides are asked at each one's turn, and the steps run at one contact may change them.
        let Some(crowd) = self.crowd(Noun::Actor, Actor::NONE) else { return };
        let (mut candidates, batch) = (self.candidates_near(&crowd, middle, half + width), &mut Batch::new());
        while let Some(actors) = candidates.next(&self.state, batch) {
            for &actor in &*actors {
                if self.touches(stretch, width, actor) {
                    let distance = (self.state.spot(actor) - stretch.from).length().min(millionths::MAX);
                    let rank = millionths::round_size(distance) as i64 as u64;
                    self.push_record(Ranked { rank, actor: self.state.actor(actor).handle });
                }
            }
        }
        if self.top != start {
            self.meet_touched(flight, flies, start);
        }
    }

    #[inline(never)]
    fn meet_touched(&mut self, flight: Flight, flies: &Flies, start: u32) {
        let slot = flight.slot();
        let mut touched = self.sorted_from(start);
        while let Some(Ranked { actor, .. }) = touched.next(self) {
            if self.state.find_flight(flight).is_none() {
                break;
            }
            if self.alive(actor) && self.meets(slot, flies, actor.slot()) && !self.has_met(slot, actor) {
                self.meet(slot, actor, false);
                self.next_moment();
            }
        }
        self.top = start;
    }
}
