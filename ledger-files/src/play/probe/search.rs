//! Random walks, each from a position that was the first to show something.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use ledger_runtime::{AbilityId, Actor, Order};

use super::Finding;
use super::gauges::Readings;
use super::loops::{GLANCE, LONGEST_LAP, PROOF};
use super::shrink::shrink;
use super::sights::Sights;
use super::walker::{Harm, LONGEST_WAIT, SHORT_WAIT, Wait, Walker, actor_of};
use crate::play::bot::{Luck, ability_of};
use crate::play::scene::Position;
use crate::report::SitesRun;

/// How many moves one walk makes at most.
const WALK: usize = 32;

/// How much an ability is favoured, if it has never been used right after the last.
const UNTRIED: usize = 64;

/// A position that took more orders and ticks than this is not walked from again.
const LONGEST_PATH: usize = 20_000;

/// How much room the positions that are kept may take, in bytes.
const MOST_KEPT: usize = 256 << 20;

/// A search ends once it has this many findings.
const MOST_FINDINGS: usize = 20;

/// One cause gives many positions with no legal order, so only the first few are looked into.
const MOST_DEAD_ENDS: usize = 3;

struct Trailhead<'a> {
    path: Vec<Order>,
    position: Position<'a>,
    kept_for: Novelty,
    walks: usize,
}

/// Why a position is worth walking from.
#[derive(Clone, Copy, PartialEq)]
enum Novelty {
    /// It ran a line for the first time, or is the start.
    Line,
    /// See `Sights::look_at`.
    Sight,
    /// See `Sights::sets_a_record`.
    Record,
}

impl Trailhead<'_> {
    /// The lowest is walked from first. A sight counts as having had some walks already, since sights are so many.
    fn wear(&self) -> usize {
        self.walks + if self.kept_for == Novelty::Sight { 8 } else { 0 }
    }

    fn bytes(&self) -> usize {
        self.position.bytes() + size_of_val(&self.path[..])
    }
}

pub(super) struct Search<'a, 's> {
    walker: Walker<'a>,
    sites: &'s RefCell<SitesRun>,
    /// The messages of the findings from this play and those before it.
    known: &'s mut BTreeSet<String>,
    luck: Luck,
    trailheads: Vec<Trailhead<'a>>,
    bytes_kept: usize,
    sights: Sights,
    harms: Vec<Harm>,
    /// The abilities of each loop that has been found.
    loops: Vec<BTreeSet<Option<AbilityId>>>,
    dead_ends: usize,
    /// How many waits in a row have changed nothing. A game of turns is soon hardly ticked at all.
    idle_waits: usize,
    /// The orders that went on shrinking, which is bounded by itself.
    shrinking: u64,
    pub findings: Vec<Finding>,
}

impl<'a, 's> Search<'a, 's> {
    pub fn new(walker: Walker<'a>, sites: &'s RefCell<SitesRun>, known: &'s mut BTreeSet<String>, seed: u64) -> Self {
        let start = Trailhead { path: Vec::new(), position: walker.start.clone(), kept_for: Novelty::Line, walks: 0 };
        let (sights, harms, loops, findings, (dead_ends, idle_waits, shrinking)) = Default::default();
        let (luck, trailheads) = (Luck::new(seed), vec![start]);
        Self {
            walker,
            sites,
            known,
            luck,
            trailheads,
            bytes_kept: 0,
            sights,
            harms,
            loops,
            dead_ends,
            idle_waits,
            shrinking,
            findings,
        }
    }

    pub fn tried(&self) -> u64 {
        self.walker.given - self.shrinking
    }

    /// Gives false if time ran out.
    pub fn explore(&mut self, orders: u64, is_late: &dyn Fn() -> bool) -> bool {
        while self.tried() < orders && self.findings.len() < MOST_FINDINGS {
            if is_late() {
                return false;
            }
            let mut picks = [(); 8].map(|()| self.luck.below(self.trailheads.len()));
            picks.sort_by_key(|&pick| self.trailheads[pick].wear());
            // One walk in 16 is from the start, since short ways to a finding are the easiest to read.
            let from = if self.luck.below(16) == 0 { 0 } else { picks[0] };
            self.walk(from, is_late);
        }
        true
    }

    fn walk(&mut self, from: usize, is_late: &dyn Fn() -> bool) {
        self.trailheads[from].walks += 1;
        self.walker.run.scene.restore(&self.trailheads[from].position);
        let (mut path, dice) = (self.trailheads[from].path.clone(), Order::reseed(self.luck.seed() % 100_000));
        self.walker.give(&dice);
        path.push(dice);
        self.sights.start_from(&self.walker.world());
        // Each walk has its own favourites, so that some repeat a few abilities many times.
        let mut tastes = BTreeMap::new();
        // The readings before each order since the last tick, and then now.
        let mut recent = vec![Readings::of(&self.walker.world())];
        for _ in (0..WALK).take_while(|_| !is_late()) {
            let (legal, reached) = (self.walker.legal(), self.sites.borrow().count());
            let waits = legal.is_empty() || self.luck.below(4 + self.idle_waits) == 0;
            let (orders, harm) = if legal.is_empty() {
                let patience = if self.dead_ends < MOST_DEAD_ENDS { LONGEST_WAIT } else { SHORT_WAIT };
                match self.walker.wait_for_an_order(patience) {
                    Wait::Ends(ticks, harm) => (vec![Order::tick(); ticks as usize], harm),
                    Wait::GameOver => return,
                    Wait::Stuck(_) => return self.found_dead_end(path),
                }
            } else if waits {
                self.wait()
            } else {
                let order = self.pick(&legal, path.last().and_then(ability_of), &mut tastes);
                (vec![order.clone()], self.walker.give(order))
            };
            path.extend(orders);
            if let Some(harm) = harm {
                return self.found_harm(path, harm);
            }
            let (readings, is_new) = (Readings::of(&self.walker.world()), self.sites.borrow().count() > reached);
            if waits {
                let is_same = recent.last().is_some_and(|last| last.0 == readings.0) && self.walker.legal() == legal;
                self.idle_waits = if is_same && !is_new { self.idle_waits + 4 } else { 0 };
                recent.clear();
            }
            self.keep_if_new(&path, &readings, is_new);
            recent.push(readings);
            if self.finds_loop(&path, &recent) {
                return;
            }
        }
        let is_record = recent.last().is_some_and(|readings| self.sights.sets_a_record(readings));
        // A clock or a score sets one record after another, and those must not crowd out the other positions.
        if is_record && self.keep(&path, Novelty::Record) && self.trailheads[from].kept_for == Novelty::Record {
            let beaten = self.trailheads.swap_remove(from);
            self.trailheads[from].walks = beaten.walks;
            self.bytes_kept -= beaten.bytes();
        }
    }

    fn pick<'o>(
        &mut self,
        legal: &'o [Order],
        last: Option<AbilityId>,
        tastes: &mut BTreeMap<Option<AbilityId>, usize>,
    ) -> &'o Order {
        let abilities: BTreeSet<_> = legal.iter().map(ability_of).collect();
        let mut tickets = Vec::new();
        for ability in abilities {
            let taste = *tastes.entry(ability).or_insert_with(|| [1, 4, 32][self.luck.below(3)]);
            let is_untried = ability.is_some_and(|ability| !self.sights.has_followed(last, ability));
            tickets.extend(std::iter::repeat_n(ability, if is_untried { UNTRIED } else { taste }));
        }
        let ability = tickets[self.luck.below(tickets.len())];
        let orders: Vec<_> = legal.iter().filter(|order| ability_of(order) == ability).collect();
        orders[self.luck.below(orders.len())]
    }

    /// Ticks for a tick, a second or a few.
    fn wait(&mut self) -> (Vec<Order>, Option<Harm>) {
        let rate = (self.walker.world().rate() as usize).min(240);
        let (mut ticks, most) = (Vec::new(), [1, 1, rate, rate * (1 + self.luck.below(5))][self.luck.below(4)]);
        let harm = (0..most).find_map(|_| {
            ticks.push(Order::tick());
            self.walker.give(&Order::tick())
        });
        (ticks, harm)
    }

    fn keep_if_new(&mut self, path: &[Order], readings: &Readings, reached_a_line: bool) {
        let used = path.last_chunk().map_or([None; 2], |orders| orders.each_ref().map(ability_of));
        if self.sights.look_at(&self.walker.world(), readings, used) || reached_a_line {
            self.keep(path, if reached_a_line { Novelty::Line } else { Novelty::Sight });
        }
    }

    /// Says whether there was room.
    fn keep(&mut self, path: &[Order], kept_for: Novelty) -> bool {
        let has_room = path.len() <= LONGEST_PATH && self.bytes_kept < MOST_KEPT;
        if has_room {
            let kept =
                Trailhead { path: path.to_vec(), position: self.walker.run.scene.position(), kept_for, walks: 0 };
            self.bytes_kept += kept.bytes();
            self.trailheads.push(kept);
        }
        has_room
    }

    /// Tries the last few orders again and again, if they gained something and cost nothing.
    fn finds_loop(&mut self, path: &[Order], recent: &[Readings]) -> bool {
        let Some((now, earlier)) = recent.split_last() else { return false };
        let mut here = None;
        for (length, before) in (1..=LONGEST_LAP).zip(earlier.iter().rev()) {
            let lap = &path[path.len() - length..];
            let abilities: BTreeSet<_> = lap.iter().map(ability_of).collect();
            let actors: Vec<Actor> = lap.iter().filter_map(actor_of).collect();
            if self.loops.iter().any(|known| known.is_subset(&abilities))
                || now.free_gains(before, &self.walker.world(), &actors).is_empty()
                || self.walker.alike(&lap[0]).is_none()
            {
                continue;
            }
            let here = here.get_or_insert_with(|| self.walker.run.scene.position());
            if self.walker.endless_gain(lap, PROOF).is_some() {
                self.found_loop(path.to_vec(), lap.to_vec());
                return true;
            }
            self.walker.run.scene.restore(here);
        }
        false
    }

    fn report(&mut self, shrunk: impl FnOnce(&mut Walker<'a>) -> Option<Finding>) {
        let given = self.walker.given;
        let finding = shrunk(&mut self.walker);
        self.shrinking += self.walker.given - given;
        self.findings.extend(finding.filter(|finding| self.known.insert(finding.message.clone())));
    }

    fn found_harm(&mut self, path: Vec<Order>, harm: Harm) {
        if self.harms.contains(&harm) {
            return;
        }
        self.harms.push(harm);
        self.report(|walker| {
            let path = shrink(walker, path, |walker, fewer| {
                let (given, done) = walker.follow(fewer);
                (done == Some(harm)).then_some(given)
            });
            walker.harm_finding(&path, harm)
        });
    }

    fn found_dead_end(&mut self, path: Vec<Order>) {
        self.dead_ends += 1;
        if self.dead_ends > MOST_DEAD_ENDS {
            return;
        }
        let stuck = |walker: &mut Walker<'_>, path: &[Order], seconds: u64| {
            let (given, harm) = walker.follow(path);
            match (harm.is_none() && walker.legal().is_empty()).then(|| walker.wait_for_an_order(seconds))? {
                Wait::Stuck(player) => Some((given, player)),
                _ => None,
            }
        };
        self.report(|walker| {
            // The short wait rules out most lists cheaply.
            let path = shrink(walker, path, |walker, fewer| {
                stuck(walker, fewer, SHORT_WAIT).and_then(|_| Some(stuck(walker, fewer, LONGEST_WAIT)?.0))
            });
            let (path, player) = stuck(walker, &path, SHORT_WAIT)?;
            walker.dead_end_finding(&path, player)
        });
    }

    fn found_loop(&mut self, path: Vec<Order>, mut lap: Vec<Order>) {
        let gain = |walker: &mut Walker<'_>, path: &[Order], lap: &[Order], laps: usize| {
            let (given, harm) = walker.follow(path);
            Some((given, walker.endless_gain(lap, laps).filter(|_| harm.is_none())?))
        };
        self.report(|walker| {
            let keeps_gaining =
                |walker: &mut Walker<'_>, fewer: &[Order]| gain(walker, &path, fewer, PROOF).map(|_| fewer.to_vec());
            lap = shrink(walker, lap.clone(), keeps_gaining);
            let short = shrink(walker, path.clone(), |walker, fewer| Some(gain(walker, fewer, &lap, GLANCE)?.0));
            let (path, gain) = gain(walker, &short, &lap, PROOF).or_else(|| gain(walker, &path, &lap, PROOF))?;
            walker.loop_finding(&path, &lap, gain)
        });
        self.loops.push(lap.iter().map(ability_of).collect());
    }
}
