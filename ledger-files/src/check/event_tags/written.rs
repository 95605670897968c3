//! Which tags each event can have.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Adjust, ChangeKind, Event, Item, Line, Model, StepKind, TagId};

/// The kinds of change that a step or the game makes.
pub(super) const MADE_CHANGES: [Event; 4] = [Event::Damage, Event::Heal, Event::Gain, Event::Loss];

/// The tags that the catalog's own lines put on changes and declared events.
pub(super) struct Written {
    tags: BTreeSet<(Event, TagId)>,
    /// The kinds of change that some step tags with a value, which could be any tag.
    open: BTreeSet<Event>,
}

impl Written {
    pub fn of(model: &Model) -> Self {
        let mut written = Self { tags: BTreeSet::new(), open: BTreeSet::new() };
        model.walk(|site, item| {
            if let Item::Step(step) = item {
                written.note(site.line, &step.kind);
            }
        });
        for ability in model.abilities.iter().filter(|ability| !ability.costs.is_empty()) {
            written.add(Event::Cost, &ability.tags);
        }
        written
    }

    /// Whether an event of this kind can be given the tag.
    pub fn gives(&self, event: Event, tag: TagId) -> bool {
        self.open.contains(&event) || self.tags.contains(&(event, tag))
    }

    fn add<'t>(&mut self, event: Event, tags: impl IntoIterator<Item = &'t TagId>) {
        self.tags.extend(tags.into_iter().map(|&tag| (event, tag)));
    }

    fn note(&mut self, line: Line, step: &StepKind) {
        match (step, line) {
            (StepKind::Raise(raise), _) => self.add(Event::Declared(raise.event), &raise.tags),
            (StepKind::Change(change), _) => {
                let event = match change.kind {
                    ChangeKind::Damage => Event::Damage,
                    ChangeKind::Heal => Event::Heal,
                    ChangeKind::Gain => Event::Gain,
                    ChangeKind::Loss => Event::Loss,
                };
                self.add(event, change.tags.iter().chain(change.amounts.iter().flat_map(|amount| &amount.damage_type)));
                if change.amounts.iter().any(|amount| !amount.held_tags.is_empty()) {
                    self.open.insert(event);
                }
            }
            (StepKind::Adjust(Adjust::Convert { to: tag, .. } | Adjust::Add(_, Some(tag))), _) => {
                self.add(Event::Damage, [tag]);
            }
            (StepKind::Adjust(Adjust::Mark(tag)), Line::Rule(rule)) => {
                let heard = [rule.filter.event];
                for &event in if heard == [Event::Change] { &MADE_CHANGES[..] } else { &heard } {
                    match tag.named() {
                        Some(tag) => self.add(event, [&tag]),
                        None => _ = self.open.insert(event),
                    }
                }
            }
            _ => {}
        }
    }
}

/// For the abilities or for the effects, which have each tag.
pub(super) struct Bearers {
    /// By tag, the definitions that have it, in order.
    by_tag: BTreeMap<TagId, Vec<usize>>,
    answers: BTreeMap<Vec<TagId>, bool>,
}

impl Bearers {
    pub fn of<'m>(definitions: impl Iterator<Item = &'m Vec<TagId>>) -> Self {
        let mut by_tag: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (definition, tags) in definitions.enumerate() {
            tags.iter().for_each(|&tag| by_tag.entry(tag).or_default().push(definition));
        }
        Self { by_tag, answers: BTreeMap::new() }
    }

    pub fn any_has(&self, tag: TagId) -> bool {
        self.by_tag.contains_key(&tag)
    }

    /// Whether one definition has all these tags.
    pub fn one_has_all(&mut self, tags: Vec<TagId>) -> bool {
        *self.answers.entry(tags).or_insert_with_key(|tags| {
            let lists = || tags.iter().map(|tag| self.by_tag.get(tag).map_or(&[][..], Vec::as_slice));
            let in_all = |definition| lists().all(|list| list.binary_search(definition).is_ok());
            lists().min_by_key(|list| list.len()).is_none_or(|rarest| rarest.iter().any(in_all))
        })
    }
}
