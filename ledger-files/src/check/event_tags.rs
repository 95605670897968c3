//! Warns of a filter or block that asks its event for tags which that event never has.

mod written;

use std::collections::BTreeSet;

use super::Catalog;
use super::wording::{after, code_of_line, last_word, list, offer};
use crate::diagnostic::{Diagnostic, Diagnostics, Mistake};
use crate::model::{Event, Filter, Item, Line, Site, TagId, Timing};
use crate::source::Span;
use written::{Bearers, MADE_CHANGES, Written};

pub(super) const TAG_NEVER_RAISED: Mistake = Mistake {
    id: "L0902",
    name: "tag-never-raised",
    explanation: "In a filter, `having` asks about the event's tags, never its subject's. A declared event has only \
        the tags that its `raise` writes after `tagged` or a `before` rule marks, and those that are carried down its chain. A fall's event \
        has none, and nor do `Create`, `Destroy`, `Revive`, `Move`, `Transform` and `Place`. To ask about the subject, write `when \
        has(event.subject, TAG)`.",
    wrong: "event Died\nstat Grief\narchetype Hero\n\n\
        effect Mourning\n  after Died having Hero\n    set holder.Grief += 1\n",
    right: "event Died\nstat Grief\narchetype Hero\n\n\
        effect Mourning\n  after Died when has(event.subject, Hero)\n    set holder.Grief += 1\n",
};

pub(super) const TAG_NEVER_DEALT: Mistake = Mistake {
    id: "L0903",
    name: "tag-never-dealt",
    explanation: "A hit has the tags that its `deal` names, the types of its portions, its marks, and the tags that \
        are carried down its chain. It does not have its ability's other tags. No step puts this tag on a hit, so the \
        line hears only a hit that the game itself deals with it. Declare the tag `carried`, or name it in the \
        `deal`. If the game does deal it, write `allow L0903` above the line.",
    wrong: "pool Health\ndamage Health\ntags Melee\n\nability Strike\n  tags Melee\n  target one other\n  \
        deal 20 to target\n\neffect Thorns\n  after Damage of holder having Melee\n    deal 3 to event.credit\n",
    right: "pool Health\ndamage Health\ntags Melee carried\n\nability Strike\n  tags Melee\n  target one other\n  \
        deal 20 to target\n\neffect Thorns\n  after Damage of holder having Melee\n    deal 3 to event.credit\n",
};

pub(super) const TAG_NEVER_ON_CHANGE: Mistake = Mistake {
    id: "L0904",
    name: "tag-never-on-change",
    explanation: "A heal, gain or loss has the tags that its step names, its marks, and the tags that are carried \
        down its chain; a cost has its ability's tags. Nothing puts this tag on that kind of change, so the line \
        never runs. Declare the tag `carried`, or name it in the step.",
    wrong: "pool Health\ndamage Health\ntags Holy\n\nability Mend\n  tags Holy\n  heal 10 to holder\n\n\
        effect Devout\n  before Heal of holder having Holy\n    scale 2\n",
    right: "pool Health\ndamage Health\ntags Holy\n\nability Mend\n  heal 10 Holy to holder\n\n\
        effect Devout\n  before Heal of holder having Holy\n    scale 2\n",
};

pub(super) const TAGS_NEVER_TOGETHER: Mistake = Mistake {
    id: "L0905",
    name: "tags-never-together",
    explanation: "`having` asks for every tag it names. An ability's events have that ability's tags, and `Apply` and \
        `Remove` have their effect's, and no one ability or effect has all that this line asks for. To ask for either \
        of two tags, write `having any`.",
    wrong: "tags Special Super\n\nability Fireball\n  tags Special\n\nability Finisher\n  tags Super\n\n\
        effect Sealed\n  blocks Activate having Special Super\n",
    right: "tags Special Super\n\nability Fireball\n  tags Special\n\nability Finisher\n  tags Super\n\n\
        effect Sealed\n  blocks Activate having any Special Super\n",
};

pub(super) fn check(catalog: &Catalog, diagnostics: &mut Diagnostics) {
    let model = catalog.model;
    let mut tags = EventTags {
        catalog,
        written: Written::of(model),
        abilities: Bearers::of(model.abilities.iter().map(|ability| &ability.tags)),
        effects: Bearers::of(model.effects.iter().map(|effect| &effect.tags)),
        born_with: model.archetypes.iter().flat_map(|archetype| &archetype.tags).copied().collect(),
    };
    model.roots(|site, item| {
        let Item::Filter(filter) = item else { return };
        if filter.tags.having.is_empty() {
            return;
        }
        let asking = Asking {
            filter,
            line: site.line,
            span: filter.tags.having_span.unwrap_or(filter.span),
            who: format!("{}'s {}", model.owner_name(site.owner), noun(site)),
        };
        let warning = match filter.event {
            event if event.is_change() => tags.of_change(&asking),
            event if event.is_activation() || matches!(event, Event::Apply | Event::Remove) => tags.of_bearer(&asking),
            _ => tags.of_raise(&asking),
        };
        warning.into_iter().for_each(|warning| diagnostics.push(warning));
    });
}

fn noun(site: Site) -> &'static str {
    match site.line {
        Line::Block(_) => "block",
        Line::Tally => "filter",
        Line::Lasts => "lifetime",
        Line::Cooldown(_) => "cooldown",
        _ => "rule",
    }
}

/// A filter with a `having`.
struct Asking<'m> {
    filter: &'m Filter,
    line: Line<'m>,
    /// The tags it asks for.
    span: Span,
    /// Like "Thorns's rule".
    who: String,
}

struct EventTags<'c, 'm> {
    catalog: &'c Catalog<'m>,
    written: Written,
    abilities: Bearers,
    effects: Bearers,
    born_with: BTreeSet<TagId>,
}

impl EventTags<'_, '_> {
    /// The tags to blame, if no event of these kinds can pass the filter: the first missing one, or all of an `any`.
    fn missing(&self, filter: &Filter, kinds: &[Event]) -> Option<Vec<TagId>> {
        let is_missing =
            |&tag: &TagId| !kinds.iter().any(|&kind| self.catalog.model[tag].carried || self.written.gives(kind, tag));
        let having = &filter.tags.having;
        if filter.tags.any {
            return having.iter().all(is_missing).then(|| having.clone());
        }
        having.iter().copied().find(is_missing).map(|tag| vec![tag])
    }

    fn names(&self, tags: &[TagId], last: &str) -> String {
        list(tags.iter().map(|&tag| self.catalog.model.name(tag)), last)
    }

    fn of_raise(&self, asking: &Asking) -> Option<Diagnostic> {
        let Catalog { model, sources, .. } = self.catalog;
        let (filter, who) = (asking.filter, &asking.who);
        let declared =
            matches!(filter.event, Event::Declared(event) if ![model.transform, model.place].contains(&Some(event)));
        let missing = self.missing(filter, &[filter.event][..usize::from(declared)])?;
        let (names, event, tag) = (self.names(&missing, "or"), model.event_name(filter.event), missing[0]);
        let of_subject = format!("when has(event.subject, {})", model.name(tag));
        let mut help = format!("having asks the event's tags; to ask its subject, write '{of_subject}'");
        let message = if declared {
            help += &format!("; to tag the event, write 'raise {event} tagged {}'", model.name(tag));
            format!("{who} asks the event for {names}, which no raise of {event} tags it with, so it never runs")
        } else {
            format!("{who} asks the event for {names}, but {event} has no tags, so it never runs")
        };
        // A `when` goes last, so it can take the place only of a `having` that ends its line.
        let fits = filter.tags.having.len() == 1 && code_of_line(sources, asking.span).end == asking.span.end;
        let actors_have_it = self.born_with.contains(&tag) || self.effects.any_has(tag);
        let fix =
            self.having_word(asking).filter(|_| fits && actors_have_it).map(|word| (word.to(asking.span), of_subject));
        Some(offer(TAG_NEVER_RAISED.at(asking.span, message).with_help(help), fix))
    }

    fn of_change(&self, asking: &Asking) -> Option<Diagnostic> {
        let model = self.catalog.model;
        let (filter, who) = (asking.filter, &asking.who);
        let mut kinds = vec![filter.event];
        if filter.event == Event::Change {
            kinds = MADE_CHANGES.to_vec();
            if !matches!(asking.line, Line::Rule(rule) if rule.timing == Timing::Before) {
                kinds.push(Event::Cost);
            }
        }
        let missing = self.missing(filter, &kinds)?;
        let (names, tag) = (self.names(&missing, "or"), missing[0]);
        let name = model.name(tag);
        let warning = if kinds.contains(&Event::Damage) && filter.pool.is_none_or(|pool| Some(pool) == model.damage) {
            let message = format!(
                "{who} asks the change for {names}, which no step deals and no chain carries, so only a host's deal \
                 tagged {names} runs it"
            );
            TAG_NEVER_DEALT.at(asking.span, message)
        } else {
            let writer = match filter.event {
                Event::Cost => "no ability with a cost has".to_owned(),
                event => format!("no step puts on a {}", model.event_name(event)),
            };
            let message =
                format!("{who} asks the change for {names}, which {writer} and no chain carries, so it never runs");
            TAG_NEVER_ON_CHANGE.at(asking.span, message)
        };
        if filter.event == Event::Cost {
            return Some(warning.with_help(format!("write 'tags {name}' in each ability whose cost it should hear")));
        }
        let declaration = if model[tag].is_type { "types" } else { "tags" };
        let help = format!(
            "an ability's or an effect's tag reaches its changes only if it is carried: write '{declaration} {name} \
             carried', or name {name} in the step"
        );
        let is_borne = self.abilities.any_has(tag) || self.effects.any_has(tag);
        Some(offer(warning.with_help(help), self.carrying(tag).filter(|_| is_borne)))
    }

    /// The edit that declares a tag `carried`, and no other with it.
    fn carrying(&self, tag: TagId) -> Option<(Span, String)> {
        let Catalog { model, sources, .. } = self.catalog;
        let name = model.name(tag);
        let line = code_of_line(sources, model[tag].head.span?);
        let others: Vec<_> = sources.text(line).split_whitespace().filter(|&word| word != name).collect();
        match others[..] {
            ["tags" | "types"] => Some((after(line), " carried".to_owned())),
            ["tags", ..] => Some((line, format!("{}\ntags {name} carried", others.join(" ")))),
            _ => None,
        }
    }

    fn of_bearer(&mut self, asking: &Asking) -> Option<Diagnostic> {
        let (test, event, who) = (&asking.filter.tags, asking.filter.event, &asking.who);
        let (bearers, kind) = match event.is_activation() {
            true => (&mut self.abilities, "ability"),
            false => (&mut self.effects, "effect"),
        };
        let is_reason = |tag: TagId| match event {
            Event::Remove => tag.is_end(),
            Event::Stopped => matches!(tag, TagId::END_EXPIRED | TagId::END_REMOVED),
            _ => false,
        };
        let any_would_pass = test.having.iter().any(|&tag| is_reason(tag) || bearers.any_has(tag));
        let (reasons, own): (Vec<_>, Vec<_>) = test.having.iter().partition(|&&tag| is_reason(tag));
        if if test.any { any_would_pass } else { reasons.len() <= 1 && bearers.one_has_all(own) } {
            return None;
        }
        let (last, carries) = match test.having.len() {
            1 => ("and", "it"),
            _ if test.any => ("or", "any of them"),
            _ => ("and", "them all"),
        };
        let names = self.names(&test.having, last);
        let message = format!("{who} asks the event for {names}, and no {kind} carries {carries}, so it never runs");
        let warning = TAGS_NEVER_TOGETHER.at(asking.span, message);
        if !any_would_pass {
            let name = self.catalog.model.name(test.having[0]);
            return Some(warning.with_help(format!(
                "having asks the {kind}'s tags: write 'tags {name}' in each {kind} that it should hear, or ask an \
                 actor with 'when has(event.subject, {name})'"
            )));
        }
        let spelled: Vec<_> = test.having.iter().map(|&tag| self.catalog.model.name(tag)).collect();
        let help = format!(
            "having asks for every tag it names and unless refuses any; to ask for either, write 'having any {}'",
            spelled.join(" ")
        );
        Some(offer(warning.with_help(help), self.having_word(asking).map(|word| (after(word), " any"))))
    }

    fn having_word(&self, asking: &Asking) -> Option<Span> {
        let filter = asking.filter.span;
        let before = Span { end: asking.span.start, ..filter };
        last_word(self.catalog.sources, before, "having").filter(|_| filter.contains(asking.span))
    }
}
