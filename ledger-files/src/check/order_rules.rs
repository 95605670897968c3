//! Refuses two `before` rules whose order could change the result, when nothing says which goes first. If they
//! are of two packages it only warns, since a player can't mend two mods.

use std::collections::{BTreeMap, BTreeSet};

use super::Catalog;
use super::before_rule::{BeforeRule, Work};
use super::rule_index::RuleIndex;
use crate::diagnostic::{Diagnostic, Diagnostics, Mistake};
use crate::model::{Event, TagId, Whom};

pub(super) const UNORDERED_RULES: Mistake = Mistake {
    id: "L0330",
    name: "unordered-rules",
    explanation: "Two `before` rules of different effects can hear one event at the same stage, and the result \
        depends on which runs first: a hit of 10, doubled and raised by 5, is 25 or 30. Put them at different stages, \
        or give both an `order` key; the lower key runs first, and the two keys must differ. `order oldest` counts as \
        a key, and rules that all say it run oldest instance first.\n\n\
        Rules need no order when their filters exclude each other, or each works on a different type's portion and \
        neither converts, absorbs or prevents, or neither touches the change. Nor do they when neither reads \
        `event.amount` or marks a tag that the other asks for, and both only scale, both only add or only cap the \
        same portion or total, one only prevents and the other doesn't absorb, or one leaves the change alone. \
        `add EXPR TYPE` counts as a conversion. A rule that sets `event.target` needs an order beside any that reads \
        or sets it.",
    wrong: "pool Health\ndamage Health\n\neffect Enraged\n  before Damage by holder\n    scale 2\n\n\
        effect Sharpened\n  before Damage by holder\n    add 5\n",
    right: "pool Health\ndamage Health\n\neffect Enraged\n  before Damage by holder order 2\n    scale 2\n\n\
        effect Sharpened\n  before Damage by holder order 1\n    add 5\n",
};

pub(super) const UNORDERED_PACKAGES: Mistake = Mistake {
    id: "L0916",
    name: "unordered-packages",
    explanation: "Two `before` rules can hear one event at the same stage, the result depends on which runs first, and \
        they are in different packages. Within one package that is refused (L0330). Between two it is not, since a \
        player can't mend two mods: they run in definition order, so the package that loads first goes first. To say \
        what you mean, put your rule at a stage of its own, with `stages NAME before STAGE` or `after STAGE`.",
    wrong: "pool Health\ndamage Health\nstages Boost\n\neffect Enraged\n  before Damage by holder at Boost\n    scale 2\n\n\
        # In whetstones.ledger:\npackage Whetstones\n\neffect Sharpened\n  before Damage by holder at Boost\n    add 5\n",
    right: "pool Health\ndamage Health\nstages Boost\n\neffect Enraged\n  before Damage by holder at Boost\n    scale 2\n\n\
        # In whetstones.ledger:\npackage Whetstones\nstages Edge before Boost\n\n\
        effect Sharpened\n  before Damage by holder at Edge\n    add 5\n",
};

/// All that decides whether two rules that meet can run in either order, marks aside.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Manner {
    work: Work,
    reads_amount: bool,
    on_portion: bool,
}

impl Manner {
    fn of(rule: &BeforeRule) -> Self {
        Self { work: rule.work, reads_amount: rule.reads_amount, on_portion: rule.rule.portion.is_some() }
    }

    fn commutes_with(self, other: Self) -> bool {
        match (self.work, other.work) {
            (Work::Nothing, Work::Nothing) => true,
            _ if self.reads_amount || other.reads_amount => false,
            (Work::Nothing, _) | (_, Work::Nothing) | (Work::Scales, Work::Scales) => true,
            // Two that work on different portions never meet.
            (Work::Adds, Work::Adds) | (Work::Caps, Work::Caps) => self.on_portion == other.on_portion,
            (Work::Prevents, work) | (work, Work::Prevents) => work != Work::Absorbs,
            _ => false,
        }
    }
}

/// Something that a rule does, which another's doing can make their order matter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Works(Manner),
    /// `None` is a tag that a path gives.
    Marks(Option<TagId>),
    Asks(Option<TagId>),
    MarksSomething,
    AsksSomething,
    SetsTarget,
    ReadsTarget,
}

/// Two of a list's rules, by their places in it, and the earlier one's part in the clash.
struct Clash {
    earlier: usize,
    later: usize,
    role: Role,
}

pub(super) fn check(catalog: &Catalog, diagnostics: &mut Diagnostics) {
    let mut stages: BTreeMap<_, Vec<&BeforeRule>> = BTreeMap::new();
    for rule in &catalog.before_rules {
        let event = rule.rule.filter.event;
        let heard = if event.is_change() && event != Event::Cost { Event::Change } else { event };
        stages.entry((rule.rule.stage, heard)).or_default().push(rule);
    }
    for rules in stages.values() {
        let mut packages: BTreeMap<_, Vec<&BeforeRule>> = BTreeMap::new();
        rules.iter().for_each(|rule| packages.entry(rule.package).or_default().push(rule));
        for rules in packages.values() {
            for Clash { earlier, later, role } in clashes(rules, |a, b| a.effect == b.effect) {
                diagnostics.push(refusal(catalog, rules[earlier], rules[later], role));
            }
        }
        if packages.len() > 1 {
            for Clash { earlier, later, role } in clashes(rules, |a, b| a.package == b.package) {
                diagnostics.push(warning(catalog, rules[earlier], rules[later], role));
            }
        }
    }
}

/// For each of one stage's rules, at most one before it that it needs an order with, and that is not its kin.
fn clashes(rules: &[&BeforeRule], are_kin: fn(&BeforeRule, &BeforeRule) -> bool) -> Vec<Clash> {
    let mut index = RuleIndex::new(rules, are_kin, |rule| {
        let keeps_to_portion = !rule.converts && rule.absorb.is_none() && rule.prevent.is_none();
        let portion = rule.rule.portion.filter(|_| keeps_to_portion);
        [rule.key(), portion.map(|tag| tag.0.into())]
    });
    let marked: BTreeSet<_> = rules.iter().flat_map(|rule| &rule.marks).copied().collect();
    let (mut manners, mut clashes) = (BTreeSet::new(), Vec::new());
    for (later, rule) in rules.iter().enumerate() {
        let manner = Manner::of(rule);
        let roles = roles(rule, &marked);
        let others = manners.iter().copied().filter(|&other| !manner.commutes_with(other)).map(Role::Works);
        let is_rival = |other: &BeforeRule| other.effect != rule.effect && !are_kin(other, rule);
        let mut rivals = others.chain(roles.iter().flat_map(|role| role.rivals()).flatten());
        clashes
            .extend(rivals.find_map(|role| Some(Clash { earlier: index.find(later, role, is_rival)?, later, role })));

        manners.insert(manner);
        roles.into_iter().chain([Role::Works(manner)]).for_each(|role| index.file(later, role));
    }
    clashes
}

/// What a rule does to tags and to the target. Asking for a tag counts only if it could be one of those `marked`.
fn roles(rule: &BeforeRule, marked: &BTreeSet<Option<TagId>>) -> Vec<Role> {
    let asks = rule.asks.iter().filter(|&tag| marked.contains(tag) || (tag.is_none() && !marked.is_empty()));
    let broad = [
        (Role::MarksSomething, !rule.marks.is_empty()),
        (Role::AsksSomething, !rule.asks.is_empty() && marked.contains(&None)),
        (Role::SetsTarget, rule.sets_target),
        (Role::ReadsTarget, rule.reads_target),
    ];
    let broad = broad.into_iter().filter_map(|(role, has_it)| has_it.then_some(role));
    rule.marks.iter().copied().map(Role::Marks).chain(asks.copied().map(Role::Asks)).chain(broad).collect()
}

impl Role {
    /// The roles, in another rule, that make order matter beside this one. Manners are compared apart from this.
    fn rivals(self) -> [Option<Role>; 2] {
        match self {
            Self::Works(_) => [None, None],
            Self::Marks(None) => [Some(Self::AsksSomething), None],
            Self::Asks(None) => [Some(Self::MarksSomething), None],
            Self::Marks(tag) => [Some(Self::Asks(tag)), None],
            Self::Asks(tag) => [Some(Self::Marks(tag)), None],
            Self::MarksSomething => [Some(Self::Asks(None)), None],
            Self::AsksSomething => [Some(Self::Marks(None)), None],
            Self::SetsTarget => [Some(Self::SetsTarget), Some(Self::ReadsTarget)],
            Self::ReadsTarget => [Some(Self::SetsTarget), None],
        }
    }
}

fn refusal(catalog: &Catalog, first: &BeforeRule, second: &BeforeRule, role: Role) -> Diagnostic {
    let cure = "put them at different stages, or give both an order key";
    clash(catalog, &UNORDERED_RULES, [first, second], role, cure)
        .with_help("write 'order 1' on the rule that goes first and 'order 2' on the other, after any 'at STAGE'")
}

fn warning(catalog: &Catalog, first: &BeforeRule, second: &BeforeRule, role: Role) -> Diagnostic {
    let model = catalog.model;
    // Of two rules with no order between them, one that has a key still runs before one that has none.
    let winner = if first.rule.cmp_turn(second.rule, model).is_gt() { second } else { first };
    let outcome =
        format!("they are in different packages, so the catalog loads, and {}'s goes first", model.name(winner.effect));
    let help = match first.rule.stage {
        Some(stage) => format!(
            "give your rule a stage of its own, with 'stages NAME before {0}' or 'after {0}'",
            model.name(stage)
        ),
        None => "put the rule that goes first at a stage, since rules at no stage run after every stage".to_owned(),
    };
    clash(catalog, &UNORDERED_PACKAGES, [first, second], role, &outcome).with_help(help)
}

fn clash(
    catalog: &Catalog,
    mistake: &'static Mistake,
    [first, second]: [&BeforeRule; 2],
    role: Role,
    ending: &str,
) -> Diagnostic {
    let model = catalog.model;
    let (a, b) = (model.name(first.effect), model.name(second.effect));
    let stage = first.rule.stage.map_or("no stage", |stage| model.name(stage));
    let keys = match (first.key(), second.key()) {
        (Some(_), Some(_)) => ", as their keys are the same".to_owned(),
        (Some(_), None) => format!(", as only {a}'s has a key"),
        (None, Some(_)) => format!(", as only {b}'s has a key"),
        (None, None) => String::new(),
    };
    let name = |tag: Option<TagId>| tag.map_or("a tag that a path gives", |tag| model.name(tag));
    let (marks, asks) = (|tag| format!("marks it {tag}"), |tag| format!("asks for {tag}"));
    let target = |rule: &BeforeRule| format!("{} its target", if rule.sets_target { "sets" } else { "reads" });
    let (first_does, second_does) = match role {
        Role::Works(_) => (deeds(first), deeds(second)),
        Role::Marks(Some(tag)) => (marks(model.name(tag)), asks(model.name(tag))),
        Role::Asks(Some(tag)) => (asks(model.name(tag)), marks(model.name(tag))),
        Role::Marks(None) | Role::MarksSomething => (marks(name(first.marks[0])), asks(name(second.asks[0]))),
        Role::Asks(None) | Role::AsksSomething => (asks(name(first.asks[0])), marks(name(second.marks[0]))),
        Role::SetsTarget | Role::ReadsTarget => (target(first), target(second)),
    };
    let heard = heard_by_both(catalog, first, second);
    let message = format!(
        "{a} and {b} both hear {heard} before it lands, at {stage}, and nothing says which goes first{keys}: {ending}"
    );
    (mistake.at(second.rule.span, message).with_label(format!("{b} {second_does}")))
        .also(first.rule.span, format!("{a} {first_does}"))
}

/// What the two filters have in common, as a filter would say it.
fn heard_by_both(catalog: &Catalog, first: &BeforeRule, second: &BeforeRule) -> String {
    let (first, second) = (&first.rule.filter, &second.rule.filter);
    let event = if first.event == Event::Change { second.event } else { first.event };
    let mut heard = catalog.model.event_name(event).to_owned();
    if let Some(pool) = first.pool.or(second.pool) {
        heard += &format!(" {}", catalog.model.name(pool));
    }
    let spell = |whom: &Whom| match whom {
        Whom::Anyone => None,
        Whom::Holder => Some("holder"),
        Whom::Ally => Some("ally"),
        Whom::Enemy => Some("enemy"),
        Whom::Actor(path) => Some(catalog.sources.text(path.expr.span)),
    };
    for (word, mine, theirs) in [("of", &first.of, &second.of), ("by", &first.by, &second.by)] {
        if let Some(whom) = spell(mine).filter(|&whom| spell(theirs) == Some(whom)) {
            heard += &format!(" {word} {whom}");
        }
    }
    heard
}

fn deeds(rule: &BeforeRule) -> String {
    let work = match rule.work {
        Work::Nothing if rule.reads_amount => return "reads its amount".to_owned(),
        Work::Nothing => "hears it",
        Work::Scales => "scales it",
        Work::Adds if rule.rule.portion.is_some() => "adds to one portion",
        Work::Adds => "adds to it",
        Work::Caps if rule.rule.portion.is_some() => "caps one portion",
        Work::Caps => "caps it",
        Work::Prevents => "prevents it",
        Work::Absorbs => "absorbs it",
        Work::Other if rule.converts => "changes its portions",
        Work::Other => "changes its amount",
    };
    if rule.reads_amount { format!("reads its amount and {work}") } else { work.to_owned() }
}
