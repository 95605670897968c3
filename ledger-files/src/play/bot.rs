//! The `bot` step: one legal order, picked at random or by trying each on a copy of the world.

use std::collections::{BTreeMap, BTreeSet};

use ledger_runtime::internal::Borrowed;
use ledger_runtime::{AbilityId, Actor, Number, Order, Point, Refused, Targeting};

use super::cue::{Bot, Cue, Value};
use super::failure::Miss;
use super::run::{Run, too_long};
use super::witness::Witness;
use crate::model::Kind;

/// How many of an actor's legal orders are considered. A choice of several among many has far more answers.
const MOST_ORDERS: usize = 4096;

/// How many times an order that draws is tried, each with other dice.
const SAMPLES: usize = 8;

/// The most ticks that a copy runs, for a windup to end or a flight to land.
const LONGEST_FOLLOW_THROUGH: usize = 600;

/// By the bot's name as the play writes it, and then by ability.
pub type Choices<'a> = BTreeMap<(&'a str, &'a str), Offers>;

/// How often an ability was legal when a bot chose, and how often the bot took it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Offers {
    /// It was legal.
    pub offered: u64,
    /// It was used.
    pub taken: u64,
}

/// Draws that are no part of the world, so that choosing an order doesn't move the game's dice.
pub(super) struct Luck(oorandom::Rand64);

impl Luck {
    pub fn new(seed: u64) -> Self {
        Self(oorandom::Rand64::new(seed.into()))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.rand_u64()
    }

    /// From 0 up to `count`, which is at least 1.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.rand_range(0..count as u64) as usize
    }
}

/// The ability that an order uses, unless it is an answer or a tick.
pub(super) fn ability_of(order: &Order) -> Option<AbilityId> {
    if let Order::Act { ability, .. } = order { Some(*ability) } else { None }
}

/// An actor's legal orders. A point is tried where each actor stands, and on the eight squares round this one.
pub(super) fn legal_orders(world: &Borrowed<'_>, who: Actor) -> Vec<Order> {
    let Some(view) = world.view(who) else { return Vec::new() };
    let mut points = BTreeSet::new();
    if view.abilities().any(|grant| grant.targeting() == Targeting::Point) {
        let here = view.place().unwrap_or_default();
        let beside = |x: i32, y: i32| Point::from((here.x() + Number::from(x), here.y() + Number::from(y)));
        points.extend((-1..=1).flat_map(|x| (-1..=1).map(move |y| beside(x, y))));
        points.extend(world.actors().filter_map(|actor| world.view(actor)?.place()));
    }
    world.legal_orders_at(who, points.iter().copied()).take(MOST_ORDERS).collect()
}

/// What a bot is after.
#[derive(Clone, Copy)]
struct Goal<'a> {
    who: Actor,
    score: &'a Value,
}

impl Run<'_> {
    pub(super) fn bot(&mut self, cue: &Cue, bot: &Bot) -> Result<(), Miss> {
        let who = self.scene.call(|call| call.actor(&bot.actor));
        let legal = legal_orders(&self.scene.world(), who);
        if legal.is_empty() {
            self.last_order = Some((cue.span, Err(Refused::NoChoice.into())));
            return Ok(());
        }
        let best = match &bot.score {
            Some(score) if legal.len() > 1 => self.best(Goal { who, score }, &legal, bot.depth)?,
            _ => legal.iter().collect(),
        };
        let order = best[self.luck.below(best.len())];
        self.note_choice(bot, &legal, order);
        self.last_order = Some((cue.span, Ok(())));
        self.give_surely(order)?;
        self.no_stray_fault(cue)
    }

    fn note_choice(&mut self, bot: &Bot, legal: &[Order], order: &Order) {
        let (name, tables) = (self.script.sources().text(bot.actor.span), self.scene.tables());
        for ability in legal.iter().filter_map(ability_of).collect::<BTreeSet<_>>() {
            let offers = self.choices.entry((name, tables.name(tables[ability].name))).or_default();
            offers.offered += 1;
            offers.taken += u64::from(ability_of(order) == Some(ability));
        }
    }

    /// The orders that score most. No one watches the trials, and they leave no trace in the world.
    fn best<'o>(&mut self, goal: Goal<'_>, legal: &'o [Order], depth: u32) -> Result<Vec<&'o Order>, Miss> {
        let unwatched = Witness { sequel: None, caused: Default::default(), spectator: None };
        let (witness, real) = (std::mem::replace(&mut self.scene.witness, unwatched), self.scene.position());
        // Every order meets the same dice, so that luck doesn't decide between them.
        let seeds: [u64; SAMPLES] = std::array::from_fn(|_| self.luck.seed());
        let mut mean_scores = |order: &Order| {
            let (mut sums, mut samples) = ([0.0; 2], 0.0);
            for seed in seeds {
                self.scene.restore(&real);
                self.take_other_dice(seed);
                let at_once = self.try_order(goal, order)?;
                let drew = self.scene.reading().seed_if_untouched().is_none();
                let at_last = self.best_score(goal, depth - 1, at_once)?;
                (sums, samples) = ([sums[0] + at_last, sums[1] + at_once], samples + 1.0);
                if !drew {
                    break;
                }
            }
            Ok(sums.map(|sum| sum / samples))
        };
        let scores: Result<Vec<[f64; 2]>, Miss> = legal.iter().map(&mut mean_scores).collect();
        self.scene.restore(&real);
        self.scene.witness = witness;
        // Of two ways to the same score it takes the sooner, or it might put off a win for ever.
        let scores = scores?;
        let most = scores.iter().fold(scores[0], |most, &score| if score > most { score } else { most });
        Ok(legal.iter().zip(scores).filter(|(_, score)| *score == most).map(|(order, _)| order).collect())
    }

    fn take_other_dice(&mut self, seed: u64) {
        let forced: BTreeSet<_> = self.scene.reading().forced().map(|(stream, _)| stream).collect();
        for order in forced.into_iter().map(|stream| Order::force_in(stream, [])).chain([Order::reseed(seed)]) {
            _ = self.scene.give(&order);
        }
    }

    /// The most that this many more orders can make of the score, which is `now` so far.
    fn best_score(&mut self, goal: Goal<'_>, depth: u32, now: f64) -> Result<f64, Miss> {
        if depth == 0 {
            return Ok(now);
        }
        let (legal, from) = (legal_orders(&self.scene.world(), goal.who), self.scene.position());
        let mut best: Option<f64> = None;
        for order in &legal {
            self.scene.restore(&from);
            let at_once = self.try_order(goal, order)?;
            let score = self.best_score(goal, depth - 1, at_once)?;
            best = Some(best.map_or(score, |best| best.max(score)));
        }
        Ok(best.unwrap_or(now))
    }

    /// Gives an order, lets it take effect, and gives the score.
    fn try_order(&mut self, goal: Goal<'_>, order: &Order) -> Result<f64, Miss> {
        let (tick, mut next) = (Order::tick(), order);
        for _ in 0..=LONGEST_FOLLOW_THROUGH {
            let spent = || too_long("orders tried by bots").note("lower the number after `looking`");
            self.trials_left = self.trials_left.checked_sub(1).ok_or_else(spent)?;
            _ = self.scene.give(next);
            next = &tick;
            if !is_under_way(&self.scene.world(), goal.who) {
                break;
            }
        }
        let bits = self.scene.call(|call| call.bits(goal.score));
        Ok(if goal.score.kind == Kind::Condition { bits as f64 } else { f64::from_bits(bits) })
    }
}

fn is_under_way(world: &Borrowed<'_>, who: Actor) -> bool {
    world.view(who).and_then(|view| view.activation()).is_some_and(|activation| !activation.is_endless())
        || world.flights().any(|flight| flight.caster() == Some(who) && !flight.is_moved_by_game())
}
