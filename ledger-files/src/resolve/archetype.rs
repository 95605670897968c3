//! Archetypes: their own lines, and then their parents'.

use std::collections::{BTreeMap, BTreeSet};

use ledger_runtime::internal::millionths;

use super::lookup::UNKNOWN_NAME;
use super::scope::{Context, Home};
use super::settings::UNDECLARED;
use super::step::CANT_SET;
use super::{Resolver, Said, Symbol, distinct};
use crate::diagnostic::Mistake;
use crate::model::*;
use crate::source::Span;
use crate::syntax::TOO_BIG;
use crate::syntax::tree::{self, ArchetypeLine, Name};

pub(super) const CYCLE: Mistake = Mistake {
    id: "L0314",
    name: "defined-in-a-circle",
    explanation: "An archetype takes the lines of the one it is 'from', so following 'from' must come to an end. If two \
        archetypes share lines, put those in a third and make both 'from' it. In the same way, stages that are placed \
        'before' or 'after' each other must lead to one that is declared plainly.",
    wrong: "archetype Hen from Egg\narchetype Egg from Hen\n",
    right: "archetype Bird\narchetype Hen from Bird\narchetype Egg from Bird\n",
};

/// How many entries all archetypes together may take from their ancestors. A chain's total grows with its square.
const MOST_INHERITED: usize = 16_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    /// Its ancestors are being followed.
    Open,
    Flat,
}

impl Resolver<'_> {
    pub(super) fn archetypes(&mut self, all: &[(ArchetypeId, &tree::Archetype)]) {
        let mut parents: Vec<Option<(ArchetypeId, Span)>> = vec![None; self.model.archetypes.len()];
        for &(id, written) in all {
            self.own_lines(id, written);
            parents[id.index()] = written.parent.as_ref().and_then(|name| Some((self.lookup(name)?, name.span)));
        }
        let mut progress = vec![Progress::Waiting; parents.len()];
        let mut inherited = 0;
        for &(first, _) in all {
            let mut line = Vec::new();
            let mut next = Some(first);
            while let Some(id) = next.filter(|id| progress[id.index()] == Progress::Waiting) {
                progress[id.index()] = Progress::Open;
                line.push(id);
                next = parents[id.index()].map(|(parent, _)| parent);
            }
            if let Some(again) = next.filter(|id| progress[id.index()] == Progress::Open) {
                let cycle = &line[line.iter().position(|&id| id == again).unwrap_or(0)..];
                self.refuse_cycle(cycle, &parents);
                parents[line[line.len() - 1].index()] = None;
            }
            for &id in line.iter().rev() {
                progress[id.index()] = Progress::Flat;
                let Some((parent, span)) = parents[id.index()] else { continue };
                inherited += size(&self.model[parent]);
                if inherited > MOST_INHERITED {
                    let error = TOO_BIG.at(span, "archetypes take too many lines from each other");
                    return self.report(error.with_help("shorten the chains of 'from'"));
                }
                self.inherit(id, parent);
            }
        }
    }

    fn refuse_cycle(&mut self, cycle: &[ArchetypeId], parents: &[Option<(ArchetypeId, Span)>]) {
        const SHOWN: usize = 8;
        let mut names: Vec<&str> = cycle.iter().take(SHOWN).map(|&id| self.model.name(id)).collect();
        names.extend((cycle.len() > SHOWN).then_some("…"));
        let mut spans = cycle.iter().take(SHOWN).filter_map(|id| Some(parents[id.index()]?.1));
        let Some(first) = spans.next() else { return };
        let message = format!("{0} is made from itself: {1} from {0}", names[0], names.join(" from "));
        let error = spans.fold(CYCLE.at(first, message), |error, span| error.also(span, "and so on round"));
        self.report(error.with_help("drop one 'from', or move the lines they share to an archetype of their own"));
    }

    fn own_lines(&mut self, id: ArchetypeId, written: &tree::Archetype) {
        let mut archetype = self.model[id].clone();
        archetype.tags.push(archetype.tag);
        let mut said = Said::default();
        for line in &written.lines {
            self.archetype_line(line, &mut archetype, &mut said);
        }
        let metas = written
            .lines
            .iter()
            .filter_map(|line| if let ArchetypeLine::Meta(meta) = &line.kind { Some((line.span, meta)) } else { None });
        archetype.metas = self.metas(Context::of(Home::Archetype), metas, None);
        distinct(&mut archetype.tags);
        distinct(&mut archetype.has);
        distinct(&mut archetype.grants);
        distinct(&mut archetype.autos);
        distinct(&mut archetype.gives);
        // `full` may be said again, or beside a template's `start`: the last word on a pool holds.
        let mut filled = BTreeSet::new();
        archetype.pools.reverse();
        archetype.pools.retain(|fill| filled.insert(fill.pool));
        archetype.pools.reverse();
        self.model.to_mut()[id] = archetype;
    }

    fn archetype_line(&mut self, line: &tree::Node<ArchetypeLine>, archetype: &mut Archetype, said: &mut Said) {
        let span = line.span;
        match &line.kind {
            ArchetypeLine::Tags(tags) => archetype.tags.extend(self.tags(&tags.tags)),
            ArchetypeLine::Base { stat, value } => archetype.bases.extend(self.whole(|this| {
                this.once(said, format!("base {stat}"), span);
                let (stat, value) = (this.stat(stat).and_then(|id| this.untallied(id, stat.span)), this.stored(value));
                Some(Base { span, stat: stat?, value: value? })
            })),
            ArchetypeLine::Full(pools) => {
                let pools = pools.iter().filter_map(|name| self.pool_with_max(name));
                archetype.pools.extend(pools.map(|pool| Fill { span, pool, start: None }));
            }
            ArchetypeLine::Start { pool, value } => {
                self.once(said, format!("start {pool}"), span);
                // It has the pool even if the amount is refused, so that a game's read of it isn't a second error.
                let (pool, start) = (self.lookup(pool), self.stored(value).or(Some(0.0)));
                archetype.pools.extend(pool.map(|pool| Fill { span, pool, start }));
            }
            ArchetypeLine::Set { property, value } => archetype.properties.extend(self.whole(|this| {
                this.once(said, format!("set {property}"), span);
                this.preset(property, value, span)
            })),
            ArchetypeLine::Meta(_) => {}
            ArchetypeLine::Has(names) => archetype.has.extend(self.lookup_all::<EffectId>(names)),
            ArchetypeLine::Grants(names) => archetype.grants.extend(self.lookup_all::<AbilityId>(names)),
            ArchetypeLine::Auto(names) => {
                let autos = self.autos(names);
                archetype.grants.extend(&autos);
                archetype.autos.extend(autos);
            }
            ArchetypeLine::Gives(names) => names.iter().for_each(|name| self.gifts(name, &mut archetype.gives)),
        }
    }

    fn pool_with_max(&mut self, name: &Name) -> Option<PoolId> {
        let pool: PoolId = self.lookup(name)?;
        if self.model[pool].max.is_none() && !self.names.broken_pools.contains(&pool) {
            let error = UNDECLARED.at(name.span, format!("{name} has no max, so it is never full"));
            self.report(error.with_help(format!("declare it as 'pool {name} max …', or write 'start {name} N' here")));
        }
        Some(pool)
    }

    fn preset(&mut self, name: &Name, value: &tree::Expr, span: Span) -> Option<Preset> {
        if self.names.get::<StatId>(name.as_str()).is_some() {
            let error = CANT_SET.at(name.span, format!("{name} is a stat, and an archetype's 'set' is for properties"));
            return self.refuse(error.with_help(format!("write 'base {name} N'")));
        }
        let property: PropertyId = self.lookup(name)?;
        let kind = self.model[property].kind;
        if kind == Kind::Point {
            let error = CANT_SET.at(name.span, format!("{name} holds a point, and there are none until the game runs"));
            return self.refuse(error.with_help(format!("set it in a step, as in 'set holder.{name} = holder'")));
        }
        let value = match self.constant(value, kind)? {
            Constant::Number(number) => Constant::Number(millionths::round(number)),
            other => other,
        };
        Some(Preset { span, property, value })
    }

    fn gifts(&mut self, name: &Name, gifts: &mut Vec<Gift>) {
        let (effect, ability) = (self.names.get::<EffectId>(name.as_str()), self.names.get::<AbilityId>(name.as_str()));
        gifts.extend(effect.map(Gift::Effect).into_iter().chain(ability.map(Gift::Ability)));
        for symbol in effect.map(Symbol::of).into_iter().chain(ability.map(Symbol::of)) {
            self.note_use(name.span, symbol);
        }
        if effect.is_none() && ability.is_none() {
            self.refuse_unknown::<()>(name.span, |this| {
                let known = this.candidates(Space::Effect).chain(this.candidates(Space::Ability));
                let error = UNKNOWN_NAME.at(name.span, format!("no effect or ability is named {name}"));
                let error = error.with_help(format!("declare it with 'effect {name}' or 'ability {name}'"));
                error.suggest(name.span, this.closest(name.as_str(), known))
            });
        }
    }

    /// Puts the lines of a parent, which is already flat, before an archetype's own.
    fn inherit(&mut self, id: ArchetypeId, parent_id: ArchetypeId) {
        let archetypes = &mut self.model.to_mut().archetypes;
        let Ok([child, parent]) = archetypes.get_disjoint_mut([id.index(), parent_id.index()]) else { return };
        child.ancestors = [&[parent_id], &parent.ancestors[..]].concat();
        merge(&mut child.tags, &parent.tags, |tag| *tag);
        merge(&mut child.bases, &parent.bases, |base| base.stat);
        merge(&mut child.pools, &parent.pools, |fill| fill.pool);
        merge(&mut child.properties, &parent.properties, |preset| preset.property);
        merge(&mut child.has, &parent.has, |effect| *effect);
        merge(&mut child.grants, &parent.grants, |ability| *ability);
        merge(&mut child.autos, &parent.autos, |ability| *ability);
        merge(&mut child.gives, &parent.gives, |gift| *gift);
    }
}

/// Makes `own` the parent's list and then its own; one of its own with the key of a parent's takes that one's place.
fn merge<T: Copy, K: Ord>(own: &mut Vec<T>, parent: &[T], key: fn(&T) -> K) {
    let mut merged = parent.to_vec();
    if !own.is_empty() {
        let mut unmet: BTreeMap<K, T> = own.iter().map(|item| (key(item), *item)).collect();
        for item in &mut merged {
            *item = unmet.remove(&key(item)).unwrap_or(*item);
        }
        merged.extend(own.iter().filter(|item| unmet.contains_key(&key(item))));
    }
    *own = merged;
}

fn size(archetype: &Archetype) -> usize {
    let Archetype { ancestors, tags, bases, pools, properties, has, grants, autos, gives, .. } = archetype;
    let lists = [tags.len(), bases.len(), pools.len(), properties.len(), has.len(), grants.len(), autos.len()];
    ancestors.len() + gives.len() + lists.iter().sum::<usize>()
}
