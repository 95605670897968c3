//! Checking the numbers, places, handles and names that records hold.

use super::{Read, Reader, require};
use crate::{
    catalog::tables::*,
    save::{
        error::DroppedKind,
        former::Renamable,
        label::Spelt,
        record::{Datum, Exact, Place},
    },
    value::{handle::Actor, millionths, spot::Spot},
};

const OUT_OF_RANGE: &str = "a number is out of range";

pub(super) fn number(value: i64) -> Read<f64> {
    unrounded((value as f64).to_bits())
}

pub(super) fn unrounded(bits: Exact) -> Read<f64> {
    require(millionths::in_range(f64::from_bits(bits)), OUT_OF_RANGE)?;
    Ok(f64::from_bits(bits))
}

pub(super) fn spot(place: Place) -> Read<Spot> {
    let Some([x, y, z]) = place else { return Ok(Spot::NOWHERE) };
    Ok(Spot([number(x)?, number(y)?, number(z)?]))
}

impl Reader<'_, '_> {
    /// No one, or an actor that may have gone.
    pub(super) fn party(&self, actor: Actor) -> Read<Actor> {
        let known = actor == Actor::NONE || actor.is_among(self.kernel.state.header().births);
        require(known, "it names an actor that was never made")?;
        Ok(actor)
    }

    pub(super) fn parties<const N: usize>(&self, actors: [Actor; N]) -> Read<[Actor; N]> {
        actors.iter().try_for_each(|&actor| self.party(actor).map(drop))?;
        Ok(actors)
    }

    /// The slot of an actor that was in the world that was saved, unless it has been dropped.
    pub(super) fn present(&self, actor: Actor) -> Read<Option<u32>> {
        let slot = self.kernel.state.find(self.party(actor)?);
        require(slot.is_some() || self.dropped_an_actor, "it names an actor that isn't in it")?;
        Ok(slot)
    }

    /// Sets what starts at a word to 0, none or no place.
    pub(super) fn blank(&mut self, kind: ValueKind, at: usize) {
        let state = &mut self.kernel.state;
        match kind {
            ValueKind::Point => *state.chunk_mut(at) = Spot::NOWHERE.words(),
            _ => state.set_word(at, kind.unset()),
        }
    }

    /// Stores a value at a word, and says whether it is still of the kind that is kept there.
    pub(super) fn store(&mut self, kind: ValueKind, at: usize, value: &Datum<impl Spelt>) -> Read<bool> {
        if let (ValueKind::Point, &Datum::Point(place)) = (kind, value) {
            *self.kernel.state.chunk_mut(at) = spot(place)?.words();
            return Ok(true);
        }
        Ok(self.word_of(kind, value)?.map(|word| self.kernel.state.set_word(at, word)).is_some())
    }

    /// The same, of a value that a body has worked out.
    pub(super) fn store_unrounded(&mut self, kind: ValueKind, at: usize, value: &Datum<impl Spelt>) -> Read<bool> {
        let (ValueKind::Number, &Datum::Unrounded(bits)) = (kind, value) else { return self.store(kind, at, value) };
        self.kernel.state.set_number(at, unrounded(bits)?);
        Ok(true)
    }

    /// The word of a value, if it is of this kind and is no point.
    pub(super) fn word_of(&mut self, kind: ValueKind, value: &Datum<impl Spelt>) -> Read<Option<u64>> {
        Ok(Some(match (kind, value) {
            (ValueKind::Number, &Datum::Number(value)) => number(value)?.to_bits(),
            (ValueKind::Time, &Datum::Time(time)) => millionths::saturate(self.time.scaled(unrounded(time)?)).to_bits(),
            (ValueKind::Condition, &Datum::Condition(holds)) => holds.into(),
            (ValueKind::Actor, &Datum::Actor(actor)) => self.party(actor)?.0,
            (ValueKind::Name(NameKind::Tag), Datum::Tag(name)) => {
                self.named::<TagId>(name)?.unwrap_or(TagId::NONE).0.into()
            }
            (ValueKind::Name(NameKind::Archetype), Datum::Archetype(name)) => {
                self.named::<ArchetypeId>(name)?.unwrap_or(ArchetypeId::NONE).0.into()
            }
            // In the first format, a `let` that named an ability or an effect held it as a tag.
            (ValueKind::Name(NameKind::Ability), Datum::Ability(name) | Datum::Tag(name)) => {
                self.named::<AbilityId>(name)?.unwrap_or(AbilityId::NONE).0.into()
            }
            (ValueKind::Name(NameKind::Effect), Datum::Effect(name) | Datum::Tag(name)) => {
                self.named::<EffectId>(name)?.unwrap_or(EffectId::NONE).0.into()
            }
            _ => return Ok(None),
        }))
    }

    fn named<I: Renamable>(&mut self, name: &Option<impl Spelt>) -> Read<Option<I>> {
        let Some(name) = name else { return Ok(None) };
        let id = self.find(name);
        if id.is_none() {
            self.drop_as(DroppedKind::Value, name.text())?;
        }
        Ok(id)
    }
}
