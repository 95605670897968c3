//! Finds a `before` rule that can hear the same change as another, without trying every pair.
//!
//! Each rule has a few coordinates, such as its pool, and two rules meet unless both have one and they differ in it.
//! A rule is filed under each key by which one that meets it could look. Rules filed together differ only in their
//! effect and the tags they ask for, so only two are kept for each way of asking. Those are grouped by the clause that
//! excludes most rules, so that a search skips a whole group at once.

use std::collections::{BTreeMap, BTreeSet};

use super::before_rule::BeforeRule;
use crate::model::{Event, TagId, TagTest};

/// A rule's kind of change, its pool, and two more of the caller's choosing. `None` meets everything.
type Coordinates = [Option<u64>; 4];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    /// Rules with any value here, or none.
    Any,
    Exactly(Option<u64>),
}

/// Rules, by their positions in a slice, each filed in some roles `R`.
pub(super) struct RuleIndex<'r, 'm, R> {
    rules: &'r [&'r BeforeRule<'m>],
    /// Whether two rules are of one group, such as an effect, whose own rules a search never pairs.
    are_kin: fn(&BeforeRule, &BeforeRule) -> bool,
    coordinates: Vec<Coordinates>,
    /// For each coordinate, whether some rule lacks it and whether some rule has it.
    used: [(bool, bool); 4],
    /// For each rule, a number that it shares with those whose tags exclude the same rules.
    ways: Vec<usize>,
    /// For each rule, its clause that excludes the most others.
    anchors: Vec<Option<Clause>>,
    cells: BTreeMap<(R, [Part; 4]), Cell>,
}

/// One tag that a rule insists on, or refuses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Clause {
    Having(TagId),
    Unless(TagId),
}

impl Clause {
    fn all_of(test: &TagTest) -> impl Iterator<Item = Self> {
        let having = test.having.iter().filter(|_| !test.any).copied().map(Self::Having);
        having.chain(test.unless.iter().copied().map(Self::Unless))
    }

    fn opposite(self) -> Self {
        match self {
            Self::Having(tag) => Self::Unless(tag),
            Self::Unless(tag) => Self::Having(tag),
        }
    }
}

#[derive(Default)]
struct Cell {
    /// The rules filed here, grouped by their anchor.
    rules: BTreeMap<Option<Clause>, Vec<usize>>,
    /// For each test of tags, the one rule filed with it; `None` once a second, which is not its kin, has been filed too.
    lone: BTreeMap<usize, Option<usize>>,
}

impl<'r, 'm, R: Copy + Ord> RuleIndex<'r, 'm, R> {
    /// An empty index for these rules, which hear one event, or else kinds of change that are not `Cost`.
    pub fn new(
        rules: &'r [&'r BeforeRule<'m>],
        are_kin: fn(&BeforeRule, &BeforeRule) -> bool,
        more: impl Fn(&BeforeRule) -> [Option<u64>; 2],
    ) -> Self {
        let place = |rule: &&BeforeRule| {
            let kinds = [Event::Damage, Event::Heal, Event::Gain, Event::Loss];
            let kind = kinds.iter().position(|&kind| kind == rule.rule.filter.event);
            let [third, fourth] = more(rule);
            [kind.map(|kind| kind as u64), rule.pool.map(|pool| pool.0.into()), third, fourth]
        };
        let coordinates: Vec<Coordinates> = rules.iter().map(place).collect();
        let used = std::array::from_fn(|axis| {
            (coordinates.iter().any(|at| at[axis].is_none()), coordinates.iter().any(|at| at[axis].is_some()))
        });
        Self {
            rules,
            are_kin,
            coordinates,
            used,
            ways: ways_of_asking(rules),
            anchors: anchors(rules),
            cells: BTreeMap::new(),
        }
    }

    pub fn file(&mut self, rule: usize, role: R) {
        let keys = keys(|axis| {
            let (some_lack, some_have) = self.used[axis];
            [some_lack.then_some(Part::Any), some_have.then_some(Part::Exactly(self.coordinates[rule][axis]))]
        });
        for key in keys {
            let cell = self.cells.entry((role, key)).or_default();
            let lone = cell.lone.entry(self.ways[rule]).or_insert(Some(rule));
            match *lone {
                Some(first) if first == rule => {}
                Some(first) if !(self.are_kin)(self.rules[first], self.rules[rule]) => *lone = None,
                _ => continue,
            }
            cell.rules.entry(self.anchors[rule]).or_default().push(rule);
        }
    }

    /// A rule filed in this role that can hear a change that `rule` hears, and that is `wanted`.
    pub fn find(&self, rule: usize, role: R, wanted: impl Fn(&BeforeRule) -> bool) -> Option<usize> {
        let keys = keys(|axis| match self.coordinates[rule][axis] {
            None => [Some(Part::Any), None],
            value => [Some(Part::Exactly(value)), self.used[axis].0.then_some(Part::Exactly(None))],
        });
        let mine = &self.rules[rule].rule.filter.tags;
        let meets = |&other: &usize| wanted(self.rules[other]) && !exclude(mine, &self.rules[other].rule.filter.tags);
        let may_meet = |anchor: &Option<Clause>| Clause::all_of(mine).all(|clause| Some(clause.opposite()) != *anchor);
        let first_in = |cell: &Cell| {
            let groups = cell.rules.iter().filter(|(anchor, _)| may_meet(anchor));
            groups.flat_map(|(_, rules)| rules).copied().find(meets)
        };
        keys.into_iter().filter_map(|key| first_in(self.cells.get(&(role, key))?)).min()
    }
}

/// Every way to pick one of the parts offered for each coordinate.
fn keys(parts: impl Fn(usize) -> [Option<Part>; 2]) -> Vec<[Part; 4]> {
    let mut keys = vec![[Part::Any; 4]];
    for axis in 0..4 {
        let mut offered = parts(axis).into_iter().flatten();
        let (first, second) = (offered.next().unwrap_or(Part::Any), offered.next());
        keys.iter_mut().for_each(|key| key[axis] = first);
        if let Some(second) = second {
            let half = keys.len();
            keys.extend_from_within(..);
            keys[half..].iter_mut().for_each(|key| key[axis] = second);
        }
    }
    keys
}

/// Numbers the rules' tests of tags, leaving out each tag that isn't both asked for and refused: it excludes nothing.
fn ways_of_asking(rules: &[&BeforeRule]) -> Vec<usize> {
    let tests = || rules.iter().map(|rule| &rule.rule.filter.tags);
    let asked: BTreeSet<TagId> = tests().flat_map(|test| &test.having).copied().collect();
    let refused: BTreeSet<TagId> = tests().flat_map(|test| &test.unless).copied().collect();
    let mut numbers = BTreeMap::new();
    let number = |test: &TagTest| {
        let mut having: BTreeSet<_> = test.having.iter().copied().filter(|tag| refused.contains(tag)).collect();
        if test.any && having.len() < test.having.len() {
            having.clear();
        }
        let unless: BTreeSet<_> = test.unless.iter().copied().filter(|tag| asked.contains(tag)).collect();
        let next = numbers.len();
        *numbers.entry((test.any, having, unless)).or_insert(next)
    };
    tests().map(number).collect()
}

fn anchors(rules: &[&BeforeRule]) -> Vec<Option<Clause>> {
    let mut excluded: BTreeMap<Clause, usize> = BTreeMap::new();
    for clause in rules.iter().flat_map(|rule| Clause::all_of(&rule.rule.filter.tags)) {
        *excluded.entry(clause.opposite()).or_default() += 1;
    }
    let anchor = |rule: &&BeforeRule| {
        let clauses = Clause::all_of(&rule.rule.filter.tags).filter(|clause| excluded.contains_key(clause));
        clauses.max_by_key(|clause| excluded[clause])
    };
    rules.iter().map(anchor).collect()
}

/// Whether no tags can pass both tests.
fn exclude(first: &TagTest, second: &TagTest) -> bool {
    let refused = |tag: &TagId| first.unless.contains(tag) || second.unless.contains(tag);
    let fails =
        |test: &TagTest| if test.any { test.having.iter().all(refused) } else { test.having.iter().any(refused) };
    fails(first) || fails(second)
}
