//! Warns of a gift that reads a stat from `source`, which is the item, when the item doesn't have it.

use std::collections::BTreeSet;

use super::Catalog;
use super::aura_cycles::auras;
use super::wording::offer;
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::{
    ArchetypeId, EffectId, Expr, Field, Gift, Initial, Item, Model, Node, Owner, Slot, StatId, StepKind,
};

/// How many effects, and so how long a chain of auras, the search for one effect's items goes through.
const MOST_CARRIERS: usize = 64;

pub(super) const GIFT_SOURCE: Mistake = Mistake {
    id: "L0906",
    name: "gift-source",
    explanation: "An effect that an item gives has the item as its source, and so has whatever that effect's aura \
        puts on others. `source.STAT` therefore reads the item, and this item has no base for the stat. To read the \
        keeper, write `holder.STAT` in the gift itself and `credit.STAT` in what its aura puts on. To read the item, \
        give its archetype a `base`.",
    wrong: "stat Might\nstat Power\npile Kit gives\n\neffect Empowered\n  Power + source.Might\n\n\
        archetype Charm\n  gives Empowered\n",
    right: "stat Might\nstat Power\npile Kit gives\n\neffect Empowered\n  Power + holder.Might\n\n\
        archetype Charm\n  gives Empowered\n",
};

pub(super) fn check(Catalog { model, sources, .. }: &Catalog, diagnostics: &mut Diagnostics) {
    let gifts = Gifts::of(model);
    for (effect, _) in model.ranked::<EffectId>() {
        if !gifts.only_items_give(effect) {
            continue;
        }
        let mut checked = BTreeSet::new();
        model.walk_owner(Owner::Effect(effect), |_, item| {
            let Item::Expr(read) = item else { return };
            let (Node::Stat(actor, stat) | Node::Base(actor, stat)) = &read.node else { return };
            if !matches!(actor.node, Node::Source) || !checked.insert(*stat) {
                return;
            }
            let Some(item) = gifts.items(effect).find(|&item| !gifts.has_stat(item, *stat)) else { return };
            let (name, item_name, stat) = (model.name(effect), model.name(item), model.name(*stat));
            let keeper = if gifts.auras_of[effect.index()].is_empty() { "holder" } else { "credit" };
            let message = format!(
                "{name} reads source.{stat}, but {item_name} has no base for {stat}, and an item's gift has the item \
                 as its source"
            );
            let help = format!("to read the keeper, write {keeper}.{stat}; or give {item_name} a 'base {stat} N'");
            let mut warning = GIFT_SOURCE.at(read.span, message).with_help(help);
            if let Some(span) = model.head(item).span {
                warning = warning.also(span, format!("this item has no {stat}"));
            }
            diagnostics.push(offer(warning, (sources.text(actor.span) == "source").then_some((actor.span, keeper))));
        });
    }
}

/// The bases that a `with` sets, each with the archetype if that is named outright.
fn bases_of<'m>(archetype: &'m Expr, with: &'m [Initial]) -> impl Iterator<Item = (Option<ArchetypeId>, StatId)> + 'm {
    with.iter().filter_map(
        |initial| if let Field::Base(stat) = initial.field { Some((archetype.named(), stat)) } else { None },
    )
}

/// How each effect comes to be held, and how items come by their stats.
struct Gifts<'m> {
    model: &'m Model,
    /// By effect, the items that give it.
    givers: Vec<Vec<ArchetypeId>>,
    /// By effect, those whose auras put it on.
    auras_of: Vec<Vec<usize>>,
    /// By effect, whether it can have a source that is no item.
    otherwise: Vec<bool>,
    /// The bases that an archetype is made with, or that a step may set on any.
    bases: BTreeSet<(Option<ArchetypeId>, StatId)>,
}

impl<'m> Gifts<'m> {
    fn of(model: &'m Model) -> Self {
        let count = model.effects.len();
        let (mut givers, mut auras_of) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        let (mut otherwise, mut bases) = (vec![false; count], BTreeSet::new());
        for (id, archetype) in model.ranked::<ArchetypeId>() {
            archetype.has.iter().for_each(|effect| otherwise[effect.index()] = true);
            for gift in &archetype.gives {
                if let Gift::Effect(effect) = gift {
                    givers[effect.index()].push(id);
                }
            }
        }
        model.walk(|_, item| {
            let Item::Step(step) = item else { return };
            match &step.kind {
                StepKind::Apply(apply) => match apply.effect.named::<EffectId>() {
                    Some(effect) => otherwise[effect.index()] = true,
                    None => otherwise.fill(true),
                },
                StepKind::Create(create) => bases.extend(bases_of(&create.what, &create.with)),
                StepKind::Turn(turn) => bases.extend(bases_of(&turn.into, &turn.with)),
                StepKind::Set { slot: Slot::Member { actor, stats, .. }, .. } if matches!(actor.node, Node::Source) => {
                    bases.extend(stats.iter().map(|&stat| (None, stat)));
                }
                // An effect that counts on its own item.
                StepKind::Set { slot: Slot::Field(actor, Field::Base(stat)), .. }
                    if matches!(actor.node, Node::Source) =>
                {
                    bases.insert((None, *stat));
                }
                _ => {}
            }
        });
        let graph = auras(model);
        for from in graph.components().into_iter().flatten().rev() {
            // What nothing in the catalog gives, the game applies.
            otherwise[from] |= givers[from].is_empty() && auras_of[from].is_empty();
            for &(to, _) in graph.edges(from) {
                auras_of[to].push(from);
                otherwise[to] |= otherwise[from];
            }
        }
        Self { model, givers, auras_of, otherwise, bases }
    }

    fn only_items_give(&self, effect: EffectId) -> bool {
        !self.otherwise[effect.index()]
    }

    /// The items that can be the effect's source.
    fn items(&self, effect: EffectId) -> impl Iterator<Item = ArchetypeId> {
        let mut carriers = vec![effect.index()];
        let mut next = 0;
        while let Some(&carrier) = carriers.get(next) {
            carriers.extend(self.auras_of[carrier].iter().take(MOST_CARRIERS - carriers.len()));
            next += 1;
        }
        carriers.into_iter().flat_map(|carrier| self.givers[carrier].iter().copied())
    }

    fn has_stat(&self, item: ArchetypeId, stat: StatId) -> bool {
        let archetype = &self.model[item];
        archetype.bases.iter().any(|base| base.stat == stat)
            || [Some(item), None].into_iter().any(|made| self.bases.contains(&(made, stat)))
            || archetype.has.iter().flat_map(|&effect| &self.model[effect].terms).any(|term| term.stat == stat)
    }
}
