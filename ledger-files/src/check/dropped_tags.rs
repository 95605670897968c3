//! Warns of a `tags` line that takes from its template a tag which something asks for.

use std::collections::BTreeMap;

use super::Catalog;
use super::wording::offer;
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::{Event, Item, Kind, Model, TagId, TagTest};
use crate::source::Span;

pub(super) const TEMPLATE_TAGS_DROPPED: Mistake = Mistake {
    id: "L0909",
    name: "template-tags-dropped",
    explanation: "Under `from TEMPLATE(…)`, a `tags` line takes the place of the template's. This one leaves out a \
        tag that a filter or a block asks for, which will now pass the definition over. Write `also tags` to add to \
        the template's. If the tag is meant to go, write `allow L0909` above the line.",
    wrong: "tags Attack Gun\n\ntemplate ability Strike(WAIT)\n  tags Attack\n  cooldown WAIT\n\n\
        ability Punch from Strike(1s)\n\nability Shot from Strike(2s)\n  tags Gun\n\n\
        effect Disarmed\n  blocks Activate having Attack\n",
    right: "tags Attack Gun\n\ntemplate ability Strike(WAIT)\n  tags Attack\n  cooldown WAIT\n\n\
        ability Punch from Strike(1s)\n\nability Shot from Strike(2s)\n  also tags Gun\n\n\
        effect Disarmed\n  blocks Activate having Attack\n",
};

/// Whose tags a question can be about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Bearer {
    Ability,
    Effect,
    Archetype,
}

pub(super) fn check(Catalog { model, .. }: &Catalog, diagnostics: &mut Diagnostics) {
    let asked = questions(model);
    let definitions = (model.abilities.iter().map(|it| (Bearer::Ability, &it.head, &it.dropped_tags)))
        .chain(model.effects.iter().map(|it| (Bearer::Effect, &it.head, &it.dropped_tags)))
        .chain(model.archetypes.iter().map(|it| (Bearer::Archetype, &it.head, &it.dropped_tags)));
    for (bearer, head, dropped) in definitions {
        let Some(dropped) = dropped else { continue };
        let Some((tag, question)) = dropped.tags.iter().find_map(|&tag| Some((tag, *asked.get(&(bearer, tag))?)))
        else {
            continue;
        };
        let (name, tag, template) = (&head.name, model.name(tag), &dropped.template);
        let message = format!("{name}'s tags line replaces the template's tags, so it doesn't have {template}'s {tag}");
        let warning = (TEMPLATE_TAGS_DROPPED.at(dropped.span, message).also(question, format!("this asks for {tag}")))
            .with_help("write 'also tags' to keep the template's");
        diagnostics.push(offer(warning, Some((Span { end: dropped.span.start, ..dropped.span }, "also "))));
    }
}

/// The first filter, block or query that asks each kind of definition about each tag.
fn questions(model: &Model) -> BTreeMap<(Bearer, TagId), Span> {
    let mut asked = BTreeMap::new();
    let mut note = |test: &TagTest, span: Span, asks: &dyn Fn(Bearer, TagId) -> bool| {
        for &tag in test.having.iter().chain(&test.unless) {
            for bearer in [Bearer::Ability, Bearer::Effect, Bearer::Archetype] {
                if asks(bearer, tag) {
                    asked.entry((bearer, tag)).or_insert(span);
                }
            }
        }
    };
    let of_actors = |bearer, _| bearer != Bearer::Ability;
    model.walk(|_, item| match item {
        Item::Query(query) => note(&query.tags, query.span, &|bearer, tag| match query.kind() {
            Kind::ABILITY => bearer == Bearer::Ability,
            Kind::EFFECT => bearer == Bearer::Effect,
            Kind::TAG => false,
            _ => of_actors(bearer, tag),
        }),
        Item::Filter(filter) => note(&filter.tags, filter.span, &|bearer, tag| match (bearer, filter.event) {
            (Bearer::Archetype, _) => false,
            (_, Event::Apply | Event::Remove) => bearer == Bearer::Effect,
            (_, event) if event.is_activation() => bearer == Bearer::Ability,
            (Bearer::Ability, Event::Cost | Event::Change) => true,
            _ => model[tag].carried,
        }),
        Item::Step(_) | Item::Expr(_) => {}
    });
    for flight in model.abilities.iter().flat_map(|ability| &ability.flight) {
        note(&flight.meets_tags, flight.span, &of_actors);
    }
    asked
}
