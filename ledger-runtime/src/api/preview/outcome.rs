//! What a preview has found.

use alloc::{collections::BTreeMap, vec::Vec};

use crate::{Actor, EffectId, Number, PoolId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Happening {
    /// By an amount that is not 0.
    Changes(PoolId, Number),
    Falls,
    Goes,
    Gains(EffectId),
}

/// How an order may turn out for the actors that are now in the world. See [`World::preview`](crate::World::preview).
///
/// It compares the world after the order with the world before. Odds are from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    is_exact: bool,
    runs: u32,
    /// The odds of each, and in how many runs it happened.
    happenings: BTreeMap<(Actor, Happening), (f64, u32)>,
}

impl Preview {
    pub(super) fn empty() -> Self {
        Self { is_exact: false, runs: 0, happenings: BTreeMap::new() }
    }

    pub(super) fn add_run(&mut self, happened: impl Iterator<Item = (Actor, Happening)>, share: f64) {
        self.runs += 1;
        for happening in happened {
            let (odds, runs) = self.happenings.entry(happening).or_default();
            (*odds, *runs) = (*odds + share, *runs + 1);
        }
    }

    pub(super) fn exactly_if(self, is_exact: bool) -> Self {
        Self { is_exact, ..self }
    }

    /// Whether every branch was followed. If not, the odds and means are those of samples, and the least and the most
    /// are the extremes among them.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// How many branches were followed, or how many samples taken.
    pub fn runs(&self) -> u32 {
        self.runs
    }

    /// The actors to which anything may happen, in the order made.
    pub fn actors(&self) -> impl Iterator<Item = Actor> + Clone {
        let mut last = None;
        self.happenings.keys().map(|&(actor, _)| actor).filter(move |&actor| last.replace(actor) != Some(actor))
    }

    /// How an actor's pool may change: damage is negative. For one that goes, it is the change up to then.
    pub fn change(&self, actor: impl Into<Actor>, pool: impl Into<PoolId>) -> Spread {
        let (actor, pool) = (actor.into(), pool.into());
        let [least, most] = [Number::MIN, Number::MAX].map(|change| (actor, Happening::Changes(pool, change)));
        let (mut outcomes, mut unchanged) = (Vec::new(), (1.0, self.runs));
        for (&(_, happening), &(odds, runs)) in self.happenings.range(least..=most) {
            if let Happening::Changes(_, change) = happening {
                outcomes.push((change, if runs == self.runs { 1.0 } else { odds }));
                unchanged = (unchanged.0 - odds, unchanged.1 - runs);
            }
        }
        if unchanged.1 != 0 {
            let place = outcomes.partition_point(|&(change, _)| change < Number::ZERO);
            outcomes.insert(place, (Number::ZERO, unchanged.0.max(0.0)));
        }
        Spread(outcomes)
    }

    /// The odds that an actor who now stands has then fallen, or has died.
    pub fn odds_of_falling(&self, actor: impl Into<Actor>) -> f64 {
        self.odds(actor.into(), Happening::Falls)
    }

    /// The odds that an actor has then gone.
    pub fn odds_of_going(&self, actor: impl Into<Actor>) -> f64 {
        self.odds(actor.into(), Happening::Goes)
    }

    /// The odds that an actor then has an effect which it now lacks, or more stacks of it.
    pub fn odds_of_gaining(&self, actor: impl Into<Actor>, effect: impl Into<EffectId>) -> f64 {
        self.odds(actor.into(), Happening::Gains(effect.into()))
    }

    /// Each effect that an actor may gain, with the odds.
    pub fn gains(&self, actor: impl Into<Actor>) -> impl Iterator<Item = (EffectId, f64)> + Clone {
        let actor = actor.into();
        let [first, last] = [EffectId(0), EffectId::NONE].map(|effect| (actor, Happening::Gains(effect)));
        self.happenings.range(first..=last).filter_map(move |(&(_, happening), _)| match happening {
            Happening::Gains(effect) => Some((effect, self.odds(actor, happening))),
            Happening::Changes(..) | Happening::Falls | Happening::Goes => None,
        })
    }

    fn odds(&self, actor: Actor, happening: Happening) -> f64 {
        // Shares that should add up to 1 may miss it by a rounding.
        self.happenings.get(&(actor, happening)).map_or(0.0, |&(odds, runs)| if runs == self.runs { 1.0 } else { odds })
    }
}

/// The amounts by which a pool may change, with their odds.
#[derive(Clone, Debug, PartialEq)]
pub struct Spread(Vec<(Number, f64)>);

impl Spread {
    /// Each amount with its odds, from the least. There is at least one.
    pub fn outcomes(&self) -> impl DoubleEndedIterator<Item = (Number, f64)> + Clone {
        self.0.iter().copied()
    }

    /// The lowest change, which is the most damage.
    pub fn least(&self) -> Number {
        self.0.first().map_or(Number::ZERO, |&(change, _)| change)
    }

    /// The highest change.
    pub fn most(&self) -> Number {
        self.0.last().map_or(Number::ZERO, |&(change, _)| change)
    }

    /// The mean change.
    pub fn mean(&self) -> Number {
        self.outcomes().map(|(change, odds)| change.to_f64() * odds).sum::<f64>().into()
    }

    /// The odds of any change at all: of a hit, say.
    pub fn odds(&self) -> f64 {
        1.0 - self.outcomes().find(|&(change, _)| change == Number::ZERO).map_or(0.0, |(_, odds)| odds)
    }

    /// The spread when there is a change, if there can be one: "for 7 to 12".
    pub fn if_any(&self) -> Option<Self> {
        let changes = self.outcomes().filter(|&(change, _)| change != Number::ZERO);
        let total: f64 = changes.clone().map(|(_, odds)| odds).sum();
        (total > 0.0).then(|| Self(changes.map(|(change, odds)| (change, odds / total)).collect()))
    }
}
