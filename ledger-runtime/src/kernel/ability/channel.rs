//! What lasts over ticks: the end of a windup, and a channel from its `Commit` on.

use crate::kernel::{ability::admit::Use, prelude::*};

impl<R: Fit> Kernel<'_, R> {
    pub(super) fn open_channel(&mut self, cast: &Cast, channel: &Channel) {
        let (slot, began) = (cast.caster.slot(), self.clock());
        let ends = channel.length.map_or(Activation::ENDLESS, |length| self.tick_after(length, &cast.frame()));
        let period = self.amount(channel.period, &cast.frame());
        let pulse = self.state.next_beat(period, channel.carry.map(|carry| cast.kept + carry as usize));
        let row = &mut self.state.doing_mut(slot).activation;
        (row.phase, row.began, row.ends, row.pulse) = (Activation::CHANNEL, began, ends, pulse);
        self.state.wake_by(slot, ends.min(pulse));
    }

    /// What a channel does after its `Commit`.
    pub(super) fn begin_channel(&mut self, used: &Use, serial: u32) {
        let (cast, slot) = (&used.cast, used.cast.caster.slot());
        // Whatever would have stopped it while it was being paid for does so now.
        if self.is_doing(slot, serial) && self.asking(|kernel| kernel.check_caster(used)).is_err() {
            self.stop_lasting(slot, &Frame::game(Actor::NONE));
        }
        if self.is_doing(slot, serial) {
            self.run_part(self.tables()[cast.ability].start, cast);
        }
        if self.is_doing(slot, serial) {
            self.copy_kept(cast.kept, self.state.doing_kept_at(slot));
        }
    }

    pub(crate) fn copy_kept(&mut self, from: usize, to: usize) {
        let words = self.tables().shape.kept as usize;
        self.state.words_mut().copy_within(from..from + words, to);
    }

    /// Runs what an actor's windup or channel has due in this tick.
    pub(crate) fn advance_activation(&mut self, actor: Actor) {
        let (slot, clock) = (actor.slot(), self.clock());
        let Activation { phase, serial, ends, pulse, .. } = self.state.doing(slot).activation;
        if phase == Activation::CHANNEL && pulse <= clock {
            self.with_kept(slot, &|kernel, cast| kernel.pulse(cast, serial));
            self.next_moment();
        }
        if !self.alive(actor) || !self.is_doing(slot, serial) {
            return;
        }
        if ends > clock {
            let pulse = self.state.doing(slot).activation.pulse;
            return self.state.wake_by(slot, if phase == Activation::CHANNEL { ends.min(pulse) } else { ends });
        }
        if phase == Activation::WINDUP {
            self.go_on(&self.doing(slot), Some(serial));
        } else {
            self.with_kept(slot, &|kernel, cast| {
                kernel.set_phase(slot, Activation::IDLE);
                kernel.resolve(&kernel.tables()[cast.ability], cast);
                kernel.finish_activation(cast, true);
            });
        }
        self.next_moment();
    }

    /// Runs part of a channel with a copy of what it keeps, since its steps may stop it and begin another.
    fn with_kept(&mut self, slot: u32, run: &dyn Fn(&mut Self, &Cast)) {
        self.scoped(|kernel| {
            if let Some(kept) = kernel.reserve(kernel.tables().shape.kept) {
                kernel.copy_kept(kernel.state.doing_kept_at(slot), kept);
                let cast = Cast { kept, ..kernel.doing(slot).cast };
                run(kernel, &cast);
            }
        });
    }

    fn pulse(&mut self, cast: &Cast, serial: u32) {
        let (ability, slot) = (&self.tables()[cast.ability], cast.caster.slot());
        let has_target = match self.state.doing(slot).activation.redirected {
            0 => self.asking(|kernel| kernel.check_target(ability, cast)).is_ok(),
            _ => cast.spot.is_somewhere() || self.alive(cast.target),
        };
        let Some(channel) = ability.channel.filter(|_| has_target) else {
            return self.stop_lasting(slot, &Frame::game(Actor::NONE));
        };
        if let Some(beat) = channel.beat {
            self.state.count_beat(cast.kept + beat as usize);
        }
        if !self.pay_for_beat(ability, cast) {
            self.stop_lasting(slot, &Frame::game(Actor::NONE));
        }
        if !self.is_doing(slot, serial) {
            return;
        }
        let kept = self.state.doing_kept_at(slot);
        self.copy_kept(cast.kept, kept);
        self.run_part(ability.steps, cast);
        self.raise_for(EventId::PULSE, cast);
        if self.is_doing(slot, serial) {
            let period = self.amount(channel.period, &cast.frame());
            let pulse = self.state.next_beat(period, channel.carry.map(|carry| kept + carry as usize));
            self.state.doing_mut(slot).activation.pulse = pulse;
        }
    }

    /// `beat()`, in a channel. Before the first beat it is 1, for the check that the beat can be paid for.
    #[inline]
    pub fn channel_beat(&self, frame: &Frame<'_>, slot: Slot) -> f64 {
        millionths::max(f64::from_bits(self.kept(frame, slot)), millionths::ONE)
    }
}
