//! Warns of a shield that is drained by a change which a later rule prevents.

use super::Catalog;
use super::before_rule::BeforeRule;
use super::rule_index::RuleIndex;
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::Event;

pub(super) const PREVENT_AFTER_ABSORB: Mistake = Mistake {
    id: "L0907",
    name: "prevent-after-absorb",
    explanation: "A `prevent` stops a change, but gives back nothing that an earlier rule has absorbed, so a shield \
        pays for a hit that never lands. Rules at no stage run after every stage, which is how a `prevent` usually \
        ends up late. Put it at a stage before the `absorb`'s.",
    wrong: "pool Health\npool Shield\ndamage Health\nstages Soak\n\n\
        effect Shielded\n  before Damage of holder at Soak\n    absorb from Shield\n\n\
        effect Immune\n  before Damage of holder\n    prevent\n",
    right: "pool Health\npool Shield\ndamage Health\nstages Ward Soak\n\n\
        effect Shielded\n  before Damage of holder at Soak\n    absorb from Shield\n\n\
        effect Immune\n  before Damage of holder at Ward\n    prevent\n",
};

pub(super) fn check(catalog: &Catalog, diagnostics: &mut Diagnostics) {
    let model = catalog.model;
    let matters = |rule: &&BeforeRule| {
        (Event::Change..Event::Cost).contains(&rule.rule.filter.event)
            && (rule.absorb.is_some() || rule.prevent.is_some())
    };
    let mut rules: Vec<_> = catalog.before_rules.iter().filter(matters).collect();
    rules.sort_by(|a, b| a.rule.cmp_turn(b.rule, model));

    let mut absorbers = RuleIndex::new(&rules, |a, b| a.effect == b.effect, |_| [None, None]);
    for (at, late) in rules.iter().enumerate() {
        // A rule that asks what was absorbed means to run after the absorbing.
        if let Some(prevent) = late.prevent.filter(|_| !late.reads_absorbed)
            && let Some(early) = absorbers.find(at, (), |_| true).map(|early| rules[early])
            && let Some(absorb) = early.absorb
            // Two rules in no order are refused, or warned of, which says enough.
            && (early.effect == late.effect || early.is_ordered_with(late))
            // Between two that say `order oldest`, the game decides.
            && !(early.rule.oldest && late.rule.oldest && early.effect != late.effect && early.rule.stage == late.rule.stage)
        {
            let (shield, ward) = (model.name(early.effect), model.name(late.effect));
            let message = format!(
                "{shield}'s absorb drains before {ward}'s prevent runs, so it pays for a change that is then prevented"
            );
            let help = match early.rule.stage {
                Some(stage) => format!("put the prevent's rule at a stage before {}", model.name(stage)),
                None => "order the two by stage: write 'stages Ward Soak', and put the prevent's rule 'at Ward' and \
                         the absorb's 'at Soak'"
                    .to_owned(),
            };
            let warning = PREVENT_AFTER_ABSORB.at(prevent, message).with_label("this runs second");
            diagnostics.push(warning.also(absorb, "this runs first").with_help(help));
        }
        if late.absorb.is_some() {
            absorbers.file(at, ());
        }
    }
}
