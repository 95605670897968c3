//! What an idle `auto` line or standing order waits for: all that its ability's checks read.
//!
//! A check that reads anything whose moves the world is not told of has no `Awaits`, and is asked in every tick.

use std::collections::{BTreeMap, BTreeSet};

use ledger_runtime::internal::tables::Awaits;

use crate::analysis::{Followed, Input, Moving, Summary};
use crate::model::op::Op;
use crate::model::*;

#[derive(Default)]
pub(super) struct Awaited {
    pub aims: BTreeMap<AbilityId, Awaits>,
    pub reaches: BTreeMap<AbilityId, Awaits>,
    /// The bit of each thing that any of them reads.
    pub bits: BTreeMap<Moving, u32>,
}

impl Awaited {
    pub fn of(model: &Model, followed: &Followed) -> Self {
        let of_effects = model.effects.iter().flat_map(|effect| &effect.autos);
        let autos: BTreeSet<_> =
            model.archetypes.iter().flat_map(|archetype| &archetype.autos).chain(of_effects).collect();
        let mut ranges: BTreeMap<TagId, Vec<_>> = BTreeMap::new();
        for (id, effect) in model.all::<EffectId>() {
            for term in effect.tunings.iter().filter(|term| term.key == NumberKey::RANGE) {
                ranges.entry(term.tag).or_default().push((id, term));
            }
        }
        let mut awaited = Self::default();
        for (id, ability) in model.all::<AbilityId>() {
            let reads = || Reads { model, followed, ability, ranges: &ranges, found: Vec::new(), places: false };
            if let Some(aim) = autos.contains(&id).then(reads).and_then(Reads::of_aim) {
                let awaits = awaited.numbered(aim);
                awaited.aims.insert(id, awaits);
            }
            if let Some(reach) = model.pace.map(|_| reads()).and_then(Reads::of_reach) {
                let awaits = awaited.numbered(reach);
                awaited.reaches.insert(id, awaits);
            }
        }
        awaited
    }

    fn numbered(&mut self, reads: Reads<'_>) -> Awaits {
        let mut awaits = Awaits { places: reads.places, ..Awaits::default() };
        for (moving, whose) in reads.found {
            let next = self.bits.len() as u32 % u64::BITS;
            let bit = 1 << *self.bits.entry(moving).or_insert(next);
            awaits.ours |= if whose == Whose::Theirs { 0 } else { bit };
            awaits.theirs |= if whose == Whose::Ours { 0 } else { bit };
        }
        awaits
    }
}

/// See `EffectRow::bars_acting`.
pub(super) fn bars_acting(effect: &Effect) -> bool {
    let mut blocks = effect.blocks.iter().filter(|block| block.event == Event::Activate).peekable();
    effect.whiles.is_empty() && blocks.peek().is_some() && blocks.all(|block| block.when.is_none())
}

/// The side of an actor that is read, as the caster sees it.
#[derive(Clone, Copy, PartialEq)]
enum Whose {
    Ours,
    Theirs,
    Anyone,
}

impl Whose {
    fn found_by(query: &ResolvedQuery) -> Self {
        match (query.side, &query.of.node) {
            (Side::Allies, Node::Holder) => Self::Ours,
            (Side::Enemies, Node::Holder) => Self::Theirs,
            _ => Self::Anyone,
        }
    }
}

/// What one check reads. Each method gives none on meeting something that is not followed.
struct Reads<'a> {
    model: &'a Model,
    followed: &'a Followed<'a>,
    ability: &'a Ability,
    /// The terms on `range`, by the tag that they reach.
    ranges: &'a BTreeMap<TagId, Vec<(EffectId, &'a Tuning)>>,
    found: Vec<(Moving, Whose)>,
    places: bool,
}

impl Reads<'_> {
    fn of_aim(mut self) -> Option<Self> {
        let ability = self.ability;
        let query = if let Target::Actor { query, .. } = &ability.target { Some(query) } else { None };
        // A search with no code is quick already, and watching its inputs would slow every game that has one.
        if ability.requires.is_empty() && query.is_none_or(|query| query.condition.is_none()) {
            return None;
        }
        if let Some(query) = query {
            self.model.sight.is_none().then_some(())?;
            self.candidates(query)?;
            let mut children = Vec::new();
            Item::Query(query).children(&mut |child| children.push(child));
            children.into_iter().try_for_each(|child| self.item(child, Some(query)))?;
        }
        ability.requires.iter().try_for_each(|line| self.item(Item::Expr(&line.condition.expr), None))?;
        Some(self)
    }

    fn of_reach(mut self) -> Option<Self> {
        let within = match &self.ability.target {
            Target::None => None,
            Target::Actor { query, .. } => query.within.as_ref(),
            Target::Point { within } => within.as_ref().map(|within| &within.expr),
        };
        if let Some(within) = within {
            self.note_places()?;
            self.item(Item::Expr(within), None)?;
        }
        Some(self)
    }

    /// `outer` is the query whose `it` the item may read.
    fn item(&mut self, item: Item<'_>, outer: Option<&ResolvedQuery>) -> Option<()> {
        if let Item::Expr(Expr { node: Node::Call(Op::Tuned, arguments), .. }) = item {
            self.range_terms()?;
            return self.item(Item::Expr(arguments.last()?.value()?), outer);
        }
        let summary = Summary::of(self.model, item);
        (!summary.draws).then_some(())?;
        let mut queries = Vec::from_iter(outer);
        for read in &summary.reads {
            let whose = self.whose(read.whose, &queries)?;
            match read.input {
                Input::Sampled(_) | Input::AnyTag | Input::AnyInstances => return None,
                Input::Searched(_) => {}
                Input::Moving(_) if self.followed.unfollowed(read).is_some() => return None,
                Input::Moving(Moving::Place) => self.places = true,
                Input::Moving(moving) => self.note(moving, whose),
                Input::Candidates(query) => {
                    self.candidates(query)?;
                    queries.push(query);
                }
            }
        }
        Some(())
    }

    fn whose(&self, actor: Option<&Expr>, queries: &[&ResolvedQuery]) -> Option<Whose> {
        Some(match (actor.map(|actor| &actor.node), &self.ability.target) {
            // It differs from grant to grant, and changes unseen when an effect is applied again.
            (Some(Node::Source), _) => return None,
            (Some(Node::Holder), _) => Whose::Ours,
            (Some(Node::Target), Target::Actor { query, .. }) => Whose::found_by(query),
            (Some(Node::Local(local)), _) => {
                queries.iter().rfind(|query| query.it == *local).map_or(Whose::Anyone, |query| Whose::found_by(query))
            }
            _ => Whose::Anyone,
        })
    }

    fn candidates(&mut self, query: &ResolvedQuery) -> Option<()> {
        let whose = Whose::found_by(query);
        for &tag in query.tags.having.iter().chain(&query.tags.unless).filter(|&&tag| tag != TagId::FALLEN) {
            self.note(Moving::Tag(tag), whose);
        }
        if query.pile.is_some() {
            self.note(Moving::Keeper, Whose::Anyone);
        }
        if query.looks_at_places() { self.note_places() } else { Some(()) }
    }

    fn range_terms(&mut self) -> Option<()> {
        let ranges = self.ranges;
        for &(effect, term) in self.ability.tags.iter().filter_map(|tag| ranges.get(tag)).flatten() {
            term.value.constant().filter(|_| term.when.is_none())?;
            self.note(Moving::Instances(effect), Whose::Ours);
        }
        Some(())
    }

    /// A change of radius counts as a change of place, if the stat is followed.
    fn note_places(&mut self) -> Option<()> {
        self.places = true;
        self.model.radius.is_none_or(|radius| self.followed.stat(radius)).then_some(())
    }

    fn note(&mut self, moving: Moving, whose: Whose) {
        if !moving.is_casting(self.model) {
            self.found.push((moving, whose));
        }
    }
}
