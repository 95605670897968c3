//! The beats that go straight through.

use std::collections::BTreeSet;

use ledger_runtime::internal::millionths;
use ledger_runtime::internal::tables::*;

use super::calls::is_straight;
use crate::lower::code::{Function, Program};

/// All are inlined into one loop, so any more than this are left to the kernel.
const MOST: usize = 32;

impl Program {
    /// The code of each beat that has a `straight_period`, with its function.
    pub fn straight_beats(&self, tables: &Tables) -> Vec<(u32, &Function)> {
        let straight = tables.beats.iter().filter(|beat| beat.straight_period != 0);
        let codes: BTreeSet<_> = straight.filter_map(steps_of).collect();
        self.bodies().filter(|(code, _)| codes.contains(code)).collect()
    }

    fn bodies(&self) -> impl Iterator<Item = (u32, &Function)> {
        self.run.iter().flat_map(|function| function.codes.iter().map(move |&code| (code, function)))
    }
}

fn steps_of(beat: &BeatRow) -> Option<u32> {
    if let Beat::Steps(code) = beat.beat { Some(code.0) } else { None }
}

pub(super) fn fill(program: &Program, tables: &mut Tables) {
    let straight: BTreeSet<_> =
        program.bodies().filter(|(_, function)| is_straight(function)).map(|(code, _)| code).collect();
    let has_bits = |effect: &&EffectRow| !tables[effect.tags.rest].iter().any(|&tag| tables[tag].carried);
    let rows = tables.effects.iter().filter(has_bits).flat_map(|effect| effect.beats.rows());
    let periods = rows.filter_map(|row| {
        let beat = &tables.beats[row as usize];
        let Amount::Fixed(time) = beat.period else { return None };
        straight.contains(&steps_of(beat)?).then(|| (row, millionths::ticks(time)))
    });
    let mut beats = tables.beats.to_vec();
    periods.take(MOST).for_each(|(row, period)| beats[row as usize].straight_period = period);
    tables.beats = beats.into();
}
