//! The `Damage` rules that a hit can go straight through, and the lanes by which it finds them.
//!
//! An actor's row has a bit for each lane in which it listens. The likeliest rules have a lane each, so a hit asks one
//! bit and runs the rule. Those between two such share a lane, and are found by going through the actor's ears.

use std::collections::BTreeSet;

use ledger_runtime::internal::tables::*;

use super::calls::is_straight;
use crate::lower::code::{Function, Program};

/// With a shared lane before each, and one more for each hook, these fill 30 bits.
const MOST_LONE: usize = 14;
/// Among more rules than this, any one is so seldom held that few are worth the registers they take in every hit, and
/// an `after` rule that has no lane of its own is not worth compiling twice.
const MANY: usize = 256;
const LONE_AMONG_MANY: usize = 4;

/// Some neighbouring hearings of one hook.
#[derive(Clone, Copy, Debug)]
pub struct Lane {
    /// Its bit.
    pub bit: u32,
    /// Among them may be some that are in no lane.
    pub hearings: Run<HearingRow>,
    /// Where it listens, if it is one rule alone.
    pub lone: Option<Side>,
    /// Whether that rule's effect is one that some archetype always has.
    pub is_innate: bool,
}

/// The hooks that have lanes, in the order of [`Program::lanes`].
pub const HOOKS: [Hook; 2] = [Hook::before(EventId::DAMAGE), Hook::after(EventId::DAMAGE)];

impl Program {
    /// The code of each hearing that is in a lane, with its function.
    pub fn straight_rules<'a>(&'a self, tables: &'a Tables) -> Vec<(u32, &'a Function)> {
        let rows = self.lanes.iter().flatten().flat_map(|lane| lane.hearings.rows());
        rows.map(|code| (code, tables.hearings[code as usize]))
            .filter(|(_, row)| row.lane & !HearingRow::DETOUR != 0)
            .map(|(code, row)| (code, &self.hear[row.rule as usize]))
            .collect()
    }
}

pub(super) fn fill(program: &mut Program, tables: &mut Tables) {
    let mut hearings = tables.hearings.to_vec();
    let mut sides = vec![Side::World; hearings.len()];
    tables.ears.iter().for_each(|ear| sides[ear.hearing as usize] = ear.side);
    let rows = |hook: Hook| tables.hooks[hook.0 as usize].rows().filter(|&code| sides[code as usize] != Side::World);
    let goes_straight = |code: &u32| is_straight(&program.hear[tables.hearings[*code as usize].rule as usize]);
    let [before, after] = HOOKS.map(|hook| rows(hook).filter(goes_straight).collect::<Vec<_>>());
    let innate: BTreeSet<_> = tables.archetypes.iter().flat_map(|archetype| &tables[archetype.has]).collect();
    let is_innate = |code: u32| innate.contains(&tables.hearings[code as usize].effect);
    let (lone, count) =
        (likeliest(tables, before.iter().chain(&after).copied(), is_innate), before.len() + after.len());
    let after = after.into_iter().filter(|code| count <= MANY || lone.contains(code)).collect();

    for code in HOOKS.into_iter().chain([Hook::block(EventId::DAMAGE)]).flat_map(rows) {
        hearings[code as usize].lane = HearingRow::DETOUR;
    }
    let (mut bit, mut lone_lanes) = (1, 0);
    program.lanes = [before, after].map(|codes| {
        let together = codes.chunk_by(|first, second| !lone.contains(first) && !lone.contains(second));
        let lane_of = |codes: &[u32]| {
            let lone = lone.contains(&codes[0]).then(|| sides[codes[0] as usize]);
            let run = Run::new(codes[0], codes[codes.len() - 1] + 1);
            let lane = Lane { bit, hearings: run, lone, is_innate: lone.is_some() && is_innate(codes[0]) };
            codes.iter().for_each(|&code| hearings[code as usize].lane = bit);
            (lone_lanes, bit) = (lone_lanes | lone.map_or(0, |_| bit), bit << 1);
            lane
        };
        together.map(lane_of).collect()
    });
    (tables.hearings, tables.settings.lone_lanes) = (hearings.into(), lone_lanes);
}

/// The rules that get a lane each: the innate ones, and then in definition order, which puts a game's own before a mod's.
fn likeliest(tables: &Tables, codes: impl Iterator<Item = u32>, is_innate: impl Fn(u32) -> bool) -> BTreeSet<u32> {
    let given: BTreeSet<_> = tables.archetypes.iter().flat_map(|archetype| &tables[archetype.gives_effects]).collect();
    let effect_of = |code: u32| tables.hearings[code as usize].effect;
    // A second instance in such a lane sends the hit the long way.
    let is_held_once = |&code: &u32| {
        let effect = &tables[effect_of(code)];
        !effect.per_source && !matches!(effect.again, Again::Separate(_)) && !given.contains(&effect_of(code))
    };
    let mut codes: Vec<_> = codes.filter(is_held_once).collect();
    codes.sort_by_key(|&code| (!is_innate(code), tables[effect_of(code)].rank));
    let most =
        if codes.len() > MANY { codes.partition_point(|&code| is_innate(code)) + LONE_AMONG_MANY } else { MOST_LONE };
    codes.into_iter().take(most.min(MOST_LONE)).collect()
}
