//! Draws that don't come from a stream: those that the game forces, and those that a preview picks.

use super::draw::Draws;
use crate::kernel::{Lent, Space, prelude::*};

/// What a draw is for.
#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    Chance(f64),
    Evenly(u64),
    Die { sides: u64, dice: u64 },
    Table(&'a [DrawRow], &'a Draws),
    Range,
}

/// How the draws from 0 up to 1 fall into runs that all have one result.
#[cfg_attr(not(feature = "alloc"), expect(dead_code, reason = "a preview needs an allocator"))]
pub(crate) enum Odds<'a> {
    /// Runs of these relative lengths.
    Weighted(&'a mut dyn Iterator<Item = f64>),
    /// This many runs of one length.
    Even(u64),
    /// The same, where only the total of this die and the rest matters. `dice` counts this one.
    Die { sides: u64, dice: u64 },
}

/// What plays an order on a copy of a world, to see how it may turn out.
pub(crate) trait Trial: Space {
    fn draw(&mut self, odds: Odds<'_>) -> f64;

    /// An actor is about to go, with these columns.
    fn going(&mut self, actor: Actor, has_fallen: bool, columns: &[u64]);
}

impl<R: Fit> Kernel<'_, R> {
    /// Makes these the stream's next draws, in place of any that were forced before. Each is from 0 up to 1.
    pub fn force(&mut self, stream: StreamId, draws: impl Iterator<Item = f64> + Clone) -> Result<(), Refused> {
        let others = self.forced().filter(|&(of, _)| of != stream).count();
        if others + draws.clone().count() > self.state.layout.room().forced() as usize {
            return Err(Refused::NoRoom);
        }
        for row in 0..core::mem::take(&mut self.state.header_mut().forced) {
            let forced = *self.state.forced(row);
            if forced.stream != u64::from(stream.0) {
                self.add_forced(forced);
            }
        }
        draws.for_each(|draw| self.add_forced(ForcedRow { stream: stream.0.into(), draw }));
        Ok(())
    }

    fn add_forced(&mut self, forced: ForcedRow) {
        let row = self.state.header().forced;
        (*self.state.forced_mut(row), self.state.header_mut().forced) = (forced, row + 1);
    }

    /// The forced draws that have not been used, in order.
    pub fn forced(&self) -> impl Iterator<Item = (StreamId, f64)> {
        let rows = (0..self.state.header().forced).map(|row| self.state.forced(row));
        rows.map(|row| (StreamId(row.stream as u32), row.draw))
    }

    /// The draw that takes the place of the stream's next, if any does.
    #[cold]
    #[inline(never)]
    pub(super) fn rigged_draw(&mut self, stream: StreamId, purpose: Purpose<'_>) -> Option<f64> {
        if self.muted {
            return None;
        }
        let draw =
            if self.state.header().on_trial != 0 { self.picked_draw(purpose) } else { self.take_forced(stream) }?;
        self.turn();
        Some(draw)
    }

    fn take_forced(&mut self, stream: StreamId) -> Option<f64> {
        let (row, (_, draw)) = (0..).zip(self.forced()).find(|&(_, (of, _))| of == stream)?;
        let [from, next, end] = [row, row + 1, self.state.header().forced].map(|row| self.state.at(Table::Forced, row));
        self.state.words_mut().copy_within(next..end, from);
        self.state.header_mut().forced -= 1;
        Some(draw)
    }

    /// A range has too many results to pick among, so its stream draws it.
    fn picked_draw(&mut self, purpose: Purpose<'_>) -> Option<f64> {
        let Lent::Tried(trial) = &mut self.host.space else { return None };
        Some(match purpose {
            Purpose::Range => return None,
            Purpose::Evenly(count) => trial.draw(Odds::Even(count)),
            Purpose::Die { sides, dice } => trial.draw(Odds::Die { sides, dice }),
            Purpose::Chance(share) => {
                let share = share.clamp(0.0, 1.0);
                trial.draw(Odds::Weighted(&mut [share, 1.0 - share].into_iter()))
            }
            Purpose::Table(lines, draws) => {
                let drawn = self.state.drawn_names(draws);
                trial.draw(Odds::Weighted(&mut lines.iter().filter(|line| line.is_open(drawn)).map(|line| line.weight)))
            }
        })
    }
}
