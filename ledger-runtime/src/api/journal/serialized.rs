//! An entry as serde sees it.

use bytemuck::Zeroable;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Entry, MOST_TAGS};
use crate::{Actor, Number, Point, Ticks, api::few::Few, catalog::tables::*, state::rows::EntryRow, value::spot::Spot};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Entry")]
struct Fields {
    number: u64,
    parent: Option<u64>,
    tick: Ticks,
    event: EventId,
    happened: bool,
    subject: Option<Actor>,
    archetype: Option<ArchetypeId>,
    place: Option<Point>,
    credit: Option<Actor>,
    dealer: Option<Actor>,
    target: Option<Actor>,
    point: Option<Point>,
    item: Option<Actor>,
    item_archetype: Option<ArchetypeId>,
    from_pile: Option<PileId>,
    to_pile: Option<PileId>,
    pool: Option<PoolId>,
    effect: Option<EffectId>,
    ability: Option<AbilityId>,
    /// The effect whose body caused it.
    causing_effect: Option<EffectId>,
    offered: Number,
    amount: Number,
    excess: Number,
    absorbed: Number,
    tags: Few<TagId, MOST_TAGS>,
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        macro_rules! fields {
            ($($method:ident)*) => {
                Fields {
                    $($method: self.$method(),)*
                    causing_effect: Some(EffectId(self.row.effect)).filter(|&effect| effect != EffectId::NONE),
                    tags: self.tags().collect(),
                }
            };
        }
        fields!(
            number parent tick event happened subject archetype place credit dealer target point item item_archetype
            from_pile to_pile pool effect ability offered amount excess absorbed
        )
        .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = Fields::deserialize(deserializer)?;
        let given = fields.tags.all().ok_or_else(|| de::Error::custom("an entry has too many tags"))?;
        let mut tags = [TagId(0); MOST_TAGS];
        tags[..given.len()].copy_from_slice(given);
        let actor = |actor: Option<Actor>| actor.unwrap_or(Actor::NONE);
        let spot = |point: Option<Point>| point.map_or(Spot::NOWHERE, Spot::from);
        let row = EntryRow {
            parent: fields.parent.map_or(0, |parent| parent.saturating_add(1)),
            tick: fields.tick.get(),
            event: fields.event.0,
            pool: fields.pool.unwrap_or(PoolId::NONE).0,
            site: Site::NONE.0,
            happened: fields.happened.into(),
            effect: fields.causing_effect.unwrap_or(EffectId::NONE).0,
            ability: fields.ability.unwrap_or(AbilityId::NONE).0,
            subject: actor(fields.subject),
            credit: actor(fields.credit),
            dealer: actor(fields.dealer),
            target: actor(fields.target),
            offered: fields.offered.raw(),
            amount: fields.amount.raw(),
            excess: fields.excess.raw(),
            absorbed: fields.absorbed.raw(),
            about: fields.effect.unwrap_or(EffectId::NONE).0,
            archetypes: [fields.archetype, fields.item_archetype].map(|id| id.unwrap_or(ArchetypeId::NONE).0),
            piles: [fields.from_pile, fields.to_pile].map(|pile| pile.unwrap_or(PileId::NONE).0),
            item: actor(fields.item),
            place: spot(fields.place),
            aim: spot(fields.point),
            ..EntryRow::zeroed()
        };
        Ok(Self { number: fields.number, row, tags, tag_count: given.len() })
    }
}
