//! How the plane moves the flights that have a `speed`.

use super::{prelude::*, scratch::Snapshot};
use crate::value::handle::Flight;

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
    fn gap_to(&self, spot: Spot) -> f64 {
        let (along, offset) = (self.to - self.from, spot - self.from);
        let squared = along.dot(along);
        let share = if squared == 0.0 { 0.0 } else { (offset.dot(along) / squared).clamp(0.0, 1.0) };
        (offset - along * share).length()
    }
}

impl Kernel<'_> {
    /// Moves each flight that was loosed before this tick, in the order loosed.
    pub(super) fn move_flights(&mut self) {
        let clock = self.clock();
        let mut flights = self.snapshot(|state, list| {
            let flights = state.rows(state.loosed()).map(|slot| state.flight(slot));
            list.extend(flights.filter(|flight| flight.began < clock).map(|flight| flight.handle.0));
        });
        while let Some(flight) = self.next_word(&mut flights).map(Flight) {
            if let Some(slot) = self.state.find_flight(flight)
                && let Some(flies) = self.flies_of(slot)
                && let Some(course) = flies.course
            {
                self.fly(flight, &flies, &course);
            }
        }
    }

    fn fly(&mut self, flight: Flight, flies: &Flies, course: &Course) {
        let (slot, row) = (flight.slot(), *self.state.flight(flight.slot()));
        let is_returning = row.flags & FlightRow::RETURNING != 0;
        let quarry = row.target.some().filter(|_| course.homing && !is_returning);
        let Some(stretch) = self.stretch(&row, quarry) else { return self.stop_flying(slot) };
        self.state.flight_mut(slot).spot = stretch.to;
        match quarry {
            Some(quarry) if self.touches(&stretch, row.width, quarry.slot()) => {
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
        let ticks = self.clock() - flight.began;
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
        let mut candidates = self.candidates_near(stretch.from, stretch.to, width);
        while let Some(actor) = candidates.next(&self.state) {
            if self.touches(stretch, width, actor) {
                let distance =
                    millionths::round_size((self.state.spot(actor) - stretch.from).length().min(millionths::MAX));
                self.push([distance as u64, self.state.actor(actor).handle.0]);
            }
        }
        self.records::<2>(start).1.sort_unstable();
        let touched = Snapshot::new(start, self.top);
        for index in (touched.start..touched.end).step_by(2) {
            let actor = Actor(self.scratch(index + 1));
            if self.state.find_flight(flight).is_none() {
                break;
            }
            if self.alive(actor) && self.admits(&self.meets(slot, flies), actor.slot()) && !self.has_met(slot, actor) {
                self.meet(slot, actor, false);
                self.next_moment();
            }
        }
        self.top = start;
    }
}
