//! Entering every name of a catalog, and then what its declarations say of them.

use std::sync::Arc;

use super::archetype::CYCLE;
use super::constant::BAD_CONSTANT;
use super::kinds::{kind_of, name_kind};
use super::names::TAKEN_NAME;
use super::pinned::Blank;
use super::{Map, Resolver, Said, Symbol};
use crate::expand::{self, Expanded};
use crate::model::*;
use crate::syntax::tree::{self, Declaration, DeclarationKind, Definition, EffectLine, Name};

/// Each definition with the id that it got. One whose name was taken is left out.
#[derive(Default)]
pub(super) struct Declared<'t> {
    stats: Vec<(Vec<StatId>, &'t tree::Stat)>,
    pools: Vec<(PoolId, &'t tree::Pool)>,
    pile_limits: Vec<(PileId, &'t tree::Expr)>,
    pub constants: Vec<(ConstantId, &'t tree::Constant)>,
    pub tallies: Vec<([StatId; 2], &'t tree::Tally)>,
    pub effects: Vec<(EffectId, &'t tree::Effect)>,
    pub abilities: Vec<(AbilityId, &'t tree::Ability)>,
    pub archetypes: Vec<(ArchetypeId, &'t tree::Archetype)>,
    pub tables: Vec<(TableId, &'t tree::Table)>,
}

impl Resolver<'_> {
    pub(super) fn declare<'t>(&mut self, catalog: &'t Expanded) -> Declared<'t> {
        let falls = |effect: &tree::Effect| {
            effect.broken || effect.lines.iter().any(|line| matches!(line.kind, EffectLine::Falls { .. }))
        };
        self.names.has_fallen = catalog.effects.iter().any(falls);
        catalog.declarations.iter().for_each(|declaration| self.declare_tags(declaration));
        let mut declared = Declared {
            effects: self.define_tagged(&catalog.effects, |effect: &mut Effect| &mut effect.tag),
            abilities: self.define_tagged(&catalog.abilities, |ability: &mut Ability| &mut ability.tag),
            archetypes: self.define_tagged(&catalog.archetypes, |archetype: &mut Archetype| &mut archetype.tag),
            tables: self.define_each(&catalog.tables),
            ..Declared::default()
        };
        for &(id, table) in &declared.tables {
            self.model.to_mut()[id].kind = table.of.as_ref().map_or(NameKind::Archetype, |of| name_kind(of.kind));
        }
        for constant in &catalog.constants {
            declared.constants.extend(self.define(&constant.name, &constant.doc).map(|id| (id, constant)));
        }
        catalog.declarations.iter().for_each(|declaration| self.declare_one(declaration, &mut declared));
        self.rank_stages(&catalog.declarations);
        declared
    }

    fn declare_tags(&mut self, declaration: &Declaration) {
        let DeclarationKind::Tags { types, names, carried } = &declaration.kind else { return };
        for name in names {
            let fallen = name.as_str() == TagId::BUILT_IN[0] && !types;
            let Some(id) = fallen.then_some(TagId::FALLEN).or_else(|| self.define(name, &declaration.doc)) else {
                continue;
            };
            self.names.has_fallen |= fallen;
            let tag = &mut self.model.to_mut()[id];
            (tag.declared, tag.is_type) = (true, *types);
            tag.carried |= carried.is_some();
        }
    }

    fn define_each<'t, I: Id<Entry: Blank>, L>(&mut self, all: &'t [Definition<L>]) -> Vec<(I, &'t Definition<L>)> {
        all.iter()
            .filter_map(|definition| Some((self.define(&definition.name, &definition.doc)?, definition)))
            .collect()
    }

    /// Defines effects, abilities or archetypes, whose names are tags too.
    fn define_tagged<'t, I: Id<Entry: Blank>, L>(
        &mut self,
        all: &'t [Definition<L>],
        tag_of: fn(&mut I::Entry) -> &mut TagId,
    ) -> Vec<(I, &'t Definition<L>)> {
        let defined = self.define_each::<I, L>(all);
        for &(id, Definition { name, doc, .. }) in &defined {
            let tag = self.names.get::<TagId>(name.as_str());
            let tag =
                tag.unwrap_or_else(|| self.enter(name.as_str(), Some(name.span), doc.as_deref().unwrap_or_default()));
            self.note_definition(name.span, Symbol::of(tag));
            if tag == TagId::FALLEN {
                let message = format!("{name} is the tag of those who have fallen, so no {} can be named so", I::WORD);
                self.report(TAKEN_NAME.at(name.span, message).with_help("choose another name, such as 'Downed'"));
                self.names.has_fallen = true;
            }
            *tag_of(&mut self.model.to_mut()[id]) = tag;
        }
        defined
    }

    fn declare_one<'t>(&mut self, declaration: &'t Declaration, declared: &mut Declared<'t>) {
        let doc = &declaration.doc;
        match &declaration.kind {
            DeclarationKind::Stat(stat) => declared.stats.push((self.declare_stat(stat, doc), stat)),
            DeclarationKind::Pool(pool) => {
                let Some(id) = self.define(&pool.name, doc) else { return };
                declared.pools.push((id, pool));
                self.names.broken_pools.extend(declaration.broken.then_some(id));
            }
            DeclarationKind::Stages { names, .. } => {
                names.iter().for_each(|name| _ = self.define::<StageId>(name, doc))
            }
            DeclarationKind::Events(names) => names.iter().for_each(|name| _ = self.define::<EventId>(name, doc)),
            DeclarationKind::Link { name, global: None } => _ = self.define::<LinkId>(name, doc),
            DeclarationKind::Link { name, global: Some(_) } => _ = self.define::<GlobalId>(name, doc),
            DeclarationKind::Tally(tally) => {
                declared.tallies.extend(self.declare_tally(tally, doc).map(|stats| (stats, &**tally)))
            }
            DeclarationKind::Fact(name) => _ = self.define::<FactId>(name, doc),
            DeclarationKind::Command(name) => _ = self.define::<CommandId>(name, doc),
            DeclarationKind::Property { name, holds } => {
                let Some(id) = self.define::<PropertyId>(name, doc) else { return };
                self.model.to_mut()[id].kind = kind_of(*holds);
            }
            DeclarationKind::Pile { name, up_to, gives, open } => {
                let Some(id) = self.define::<PileId>(name, doc) else { return };
                let pile = &mut self.model.to_mut()[id];
                (pile.gives, pile.open) = (gives.is_some(), open.is_some());
                declared.pile_limits.extend(up_to.as_ref().map(|limit| (id, limit)));
            }
            // The tags are declared before the definitions, and the settings name nothing new.
            DeclarationKind::Tags { .. }
            | DeclarationKind::Rate(_)
            | DeclarationKind::Room(_)
            | DeclarationKind::Damage(_)
            | DeclarationKind::Allegiance(_)
            | DeclarationKind::Radius(_)
            | DeclarationKind::Sight(_)
            | DeclarationKind::Pace(_)
            | DeclarationKind::TimeExact
            | DeclarationKind::DeathsTogether
            | DeclarationKind::SummonsCredited
            | DeclarationKind::TiesDrawn => {}
        }
    }

    fn declare_stat(&mut self, stat: &tree::Stat, doc: &Option<Arc<str>>) -> Vec<StatId> {
        let name = &stat.name;
        if stat.by.is_empty() {
            return self.define(name, doc).into_iter().collect();
        }
        if self.claim(Space::Stat, name).is_none() {
            return Vec::new();
        }
        let mut said = Said::default();
        let mut members = Vec::new();
        for tag in &stat.by {
            if self.names.overfull {
                break;
            }
            if !self.once(&mut said, format!("by {tag}"), tag.span) {
                continue;
            }
            // A member whose tag is unknown is still entered, so that its uses aren't refused as well.
            let family = Family { name: name.to_string(), tag: self.tag(&tag.clone().into()).unwrap_or(TagId::FALLEN) };
            let id =
                self.enter::<StatId>(&format!("{name}.{tag}"), Some(name.span), doc.as_deref().unwrap_or_default());
            self.model.to_mut()[id].family = Some(family);
            members.push(id);
        }
        std::sync::Arc::make_mut(&mut self.names.families).insert(name.to_string(), members[0]);
        self.note_definition(name.span, Symbol::of(members[0]));
        members
    }

    /// Ranks the stages in running order. A `stages … before|after` may name a stage of a later line.
    fn rank_stages(&mut self, declarations: &[Declaration]) {
        let mut appended = Vec::new();
        // For each stage, the lines that go before it and after it. A later line goes nearer to it.
        let mut beside: Map<(StageId, bool), Vec<Vec<StageId>>> = Map::default();
        let mut anchors: Vec<(StageId, &Name)> = Vec::new();
        for declaration in declarations {
            let DeclarationKind::Stages { names, beside: anchor } = &declaration.kind else { continue };
            let defined_here = |name: &Name| {
                self.names.get::<StageId>(name.as_str()).filter(|&id| self.model.head(id).span == Some(name.span))
            };
            let stages: Vec<StageId> = names.iter().filter_map(defined_here).collect();
            match anchor.as_ref().and_then(|anchor| Some((self.lookup::<StageId>(&anchor.stage)?, anchor))) {
                Some((stage, anchor)) => {
                    anchors.push((stage, &anchor.stage));
                    beside.entry((stage, anchor.before)).or_default().push(stages);
                }
                None => appended.extend(stages),
            }
        }
        let mut order = Vec::new();
        let mut pending: Vec<(StageId, bool)> = appended.into_iter().rev().map(|stage| (stage, false)).collect();
        while let Some((stage, surrounded)) = pending.pop() {
            if surrounded {
                order.push(stage);
                continue;
            }
            let [before, after] = [true, false].map(|before| beside.remove(&(stage, before)).unwrap_or_default());
            pending.extend(after.iter().flat_map(|line| line.iter().rev()).map(|&stage| (stage, false)));
            pending.push((stage, true));
            pending.extend(before.iter().flatten().rev().map(|&stage| (stage, false)));
        }
        let unplaced = |stage: StageId| [true, false].iter().any(|&before| beside.contains_key(&(stage, before)));
        if let Some((_, name)) = anchors.iter().find(|(stage, _)| unplaced(*stage)) {
            let message =
                format!("{name} has no place among the stages: its own line puts it beside one that has none");
            let error = CYCLE.at(name.span, message);
            return self.report(error.with_help(format!("declare it plainly, with 'stages {name}'")));
        }
        for (stage, rank) in order.into_iter().zip(0..) {
            self.model.to_mut()[stage].rank = rank;
        }
    }

    /// Resolves the clauses of stats, pools and piles, which may name each other and use times.
    pub(super) fn fill_declarations(&mut self, declared: &Declared) {
        for (members, stat) in &declared.stats {
            let [default, min, max] = [&stat.default, &stat.min, &stat.max].map(|n| self.stored(n.as_ref()?));
            if let (Some(low), Some(high), Some(written)) = (min, max, &stat.max)
                && low > high
            {
                let error = BAD_CONSTANT.at(written.span, format!("{}'s max is below its min", stat.name));
                self.report(error.with_help("swap them, or drop one"));
            }
            for &id in members {
                let entry = &mut self.model.to_mut()[id];
                (entry.default, entry.min, entry.max) = (default.unwrap_or(0.0), min, max);
                (entry.whole, entry.fraction) = (stat.whole.is_some(), stat.fraction.is_some());
            }
        }
        for &(id, pool) in &declared.pools {
            // A max that is refused still counts as one, so that `full` isn't refused for the lack of it.
            let max = pool.max.as_ref().map(|max| {
                self.level(max, |this| this.not_negative(max, "a pool's max")).unwrap_or(Level::Constant(0.0))
            });
            let drift = pool.drift.as_ref().and_then(|drift| self.level(drift, |this| this.stored(drift)));
            let entry = &mut self.model.to_mut()[id];
            (entry.max, entry.drift, entry.whole) = (max, drift, pool.whole.is_some());
            entry.keeping = pool.keeping.as_ref().map(|keeping| match keeping.kind {
                tree::Keeping::Share => Keeping::Share,
                tree::Keeping::Missing => Keeping::Missing,
            });
        }
        for &(id, limit) in &declared.pile_limits {
            self.model.to_mut()[id].limit = self.whole_constant(limit, "a pile's limit", 0..=4_000_000_000);
        }
    }

    /// `STAT|N`.
    fn level(&mut self, level: &tree::Expr, constant: impl FnOnce(&mut Self) -> Option<f64>) -> Option<Level> {
        let is_constant = |name: &Name| {
            self.names.get::<ConstantId>(name.as_str()).is_some() && self.names.get::<StatId>(name.as_str()).is_none()
        };
        match level.as_path().filter(|path| !path.single().is_some_and(is_constant)) {
            Some(path) => self.stat(path).map(Level::Stat),
            None => constant(self).map(Level::Constant),
        }
    }

    pub(super) fn table(&mut self, id: TableId, table: &tree::Table) {
        for line in &table.lines {
            let row = self.whole(|this| {
                let weight = this.not_negative(&line.kind.weight, "a weight");
                let kind = this.model[id].kind;
                let name = line.kind.drawn.as_ref().and_then(|name| this.definition(name, kind)?.name_id());
                Some(TableRow { span: line.span, weight: weight?, name })
            });
            self.model.to_mut()[id].rows.extend(row);
        }
    }

    pub(super) fn dropped_tags(&mut self, dropped: &expand::DroppedTags) {
        let tags: Vec<TagId> = dropped.tags.iter().filter_map(|tag| self.names.get(&tag.to_string())).collect();
        let record = Some(DroppedTags { span: dropped.line, template: dropped.template.to_string(), tags });
        let (model, name) = (self.model.to_mut(), dropped.definition.as_str());
        let slot = match dropped.kind {
            "effect" => self.names.get::<EffectId>(name).map(|id| &mut model[id].dropped_tags),
            "ability" => self.names.get::<AbilityId>(name).map(|id| &mut model[id].dropped_tags),
            _ => self.names.get::<ArchetypeId>(name).map(|id| &mut model[id].dropped_tags),
        };
        if let Some(slot) = slot {
            *slot = record;
        }
    }
}
