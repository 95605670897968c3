//! Which local auras a change of place may matter to. One that is not due has marks for just the actors it would find.

use crate::index::{grid::Grid, nearby::Batch};
use crate::kernel::{
    aura::find::{CHOOSES, DUE},
    prelude::*,
};

/// A local aura that is not due.
#[derive(Clone, Copy)]
struct Resting {
    instance: u32,
    line: u32,
    centre: Spot,
    reach: f64,
    chooses: bool,
}

type Wakes<'w, R> = &'w dyn Fn(&mut Kernel<'_, R>, &Resting) -> bool;

impl<R: Fit> Kernel<'_, R> {
    /// Something that this local aura asks of a candidate has changed.
    pub(crate) fn wake_aura_near(&mut self, slot: u32, line: u32) {
        let (spot, slack) = (self.state.spot(slot), self.slack());
        self.wake_auras_round(spot, [0.0, slack], &|_, aura| {
            aura.line == line && is_within(aura.centre, spot, aura.reach + slack)
        });
    }

    /// An actor has moved, or its radius has changed.
    pub(crate) fn wake_auras_by_move(&mut self, slot: u32, from: Spot) {
        let (to, Header { farthest, innermost, .. }) = (self.state.spot(slot), *self.state.header());
        // If either place is nowhere, the step is infinite or no number.
        let (middle, half_step) = ((from + to) * 0.5, (to - from).length() / 2.0);
        let is_plain =
            half_step < farthest / 2.0 && self.host.space.shown().is_none() && self.tables().settings.radius.is_none();
        if !is_plain {
            return self.wake_auras_at(slot, [from, to]);
        }
        self.wake_auras_round(middle, [millionths::max(0.0, innermost - half_step), half_step], &|kernel, aura| {
            let [was_in, is_in] = [from, to].map(|spot| is_within(aura.centre, spot, aura.reach));
            if aura.chooses { was_in || is_in } else { was_in != is_in && kernel.may_find(aura, slot) }
        });
        if self.state.holds_local_aura(slot) {
            self.wake_auras_of(slot, &|kernel, aura| aura.chooses || kernel.sweeps_anyone(aura, from));
        }
    }

    /// Wakes an actor's own auras, and all that may reach either place.
    #[inline(never)]
    fn wake_auras_at(&mut self, slot: u32, spots: [Spot; 2]) {
        let slack = self.slack();
        for spot in spots {
            self.wake_auras_round(spot, [0.0, slack], &|_, aura| is_within(aura.centre, spot, aura.reach + slack));
        }
        if self.state.holds_local_aura(slot) {
            self.wake_auras_of(slot, &|_, _| true);
        }
    }

    /// Whether the edge of an aura whose holder has stepped from a place has passed over anyone it may find.
    fn sweeps_anyone(&mut self, aura: &Resting, from: Spot) -> bool {
        let (middle, half_step) = ((from + aura.centre) * 0.5, (aura.centre - from).length() / 2.0 + 4.0);
        let (mut candidates, batch) = (self.candidates_near(middle, aura.reach + half_step), &mut Batch::new());
        let least = millionths::max(0.0, aura.reach - half_step);
        while let Some(slots) = candidates.next(&self.state, batch) {
            for &slot in &*slots {
                // An actor with no place may have an old one here, and then the aura is woken for nothing.
                let spot = self.state.place(slot).spot;
                if (spot - middle).dot(spot - middle) >= least * least
                    && is_within(from, spot, aura.reach) != is_within(aura.centre, spot, aura.reach)
                    && self.may_find(aura, slot)
                {
                    return true;
                }
            }
        }
        false
    }

    fn may_find(&mut self, aura: &Resting, slot: u32) -> bool {
        let (search, frame) = (&self.tables().auras[aura.line as usize].search, self.frame_of(aura.instance));
        let query = self.asking(|kernel| kernel.query_of(search, &frame));
        self.admits(&query, slot)
    }

    /// Asks about the auras whose holders are at least `least` from a place, and may reach within `margin` of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn wake_auras_round(&mut self, spot: Spot, [least, margin]: [f64; 2], wakes: Wakes<'_, R>) {
        let farthest = self.state.header().farthest;
        if !spot.is_somewhere() || farthest == 0.0 {
            return;
        }
        let mut holders = self.state.nearby(self.tables(), Grid::AuraHolders, spot, farthest + margin);
        let batch = &mut Batch::new();
        while let Some(holders) = holders.next(&self.state, batch) {
            for &holder in &*holders {
                let offset = self.state.place(holder).spot - spot;
                if offset.dot(offset) >= least * least {
                    self.wake_auras_of(holder, wakes);
                }
            }
        }
    }

    fn wake_auras_of(&mut self, holder: u32, wakes: Wakes<'_, R>) {
        let (tables, centre, bond) = (self.tables(), self.state.spot(holder), *self.state.bond(holder));
        let (mut instance, mut left) = (bond.first_local_aura, bond.local_auras);
        while left != 0 {
            let InstanceRow { effect, held, .. } = *self.state.instance(instance);
            let lines = tables[EffectId(effect.into())].auras.rows();
            let mut lines = lines.filter(|&line| tables.auras[line as usize].follows_nearby()).peekable();
            left -= u32::from(lines.peek().is_some());
            for line in lines {
                let [flags, reach] = *self.state.chunk(self.aura_flags_at(instance, line));
                let aura =
                    Resting { instance, line, centre, reach: f64::from_bits(reach), chooses: flags & CHOOSES != 0 };
                if flags & DUE == 0 && wakes(self, &aura) {
                    self.wake_aura(instance, line);
                }
            }
            instance = held.next;
        }
    }
}

#[inline]
fn is_within(centre: Spot, spot: Spot, reach: f64) -> bool {
    let distance = millionths::round_size(millionths::min((spot - centre).length(), millionths::MAX));
    spot.is_somewhere() && distance <= millionths::round(millionths::min(reach, millionths::MAX))
}
