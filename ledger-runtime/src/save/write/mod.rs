//! The walk that turns a world's logical state into records.

mod ability;
mod actor;
mod effect;

use super::record::{Datum, Place, Record};
use crate::{
    catalog::{
        names::{Row, defined},
        tables::*,
    },
    kernel::Kernel,
    state::{State, rows::ActorRow},
    value::{handle::Actor, spot::Spot},
};

/// Gives every record of a world, in order.
pub(super) fn walk<'t>(kernel: &Kernel<'t>, out: &mut dyn FnMut(&Record<&'t str>)) {
    let (state, tables) = (&kernel.state, kernel.tables());
    let mut writer = Writer { kernel, state, tables, out };
    writer.world();
    for slot in state.rows(state.made()) {
        writer.about(slot);
    }
    if tables.shape.flies {
        state.rows(state.loosed()).for_each(|flight| writer.flight(flight));
    }
}

struct Writer<'w, 't> {
    kernel: &'w Kernel<'t>,
    state: &'w State<'t>,
    tables: &'t Tables,
    out: &'w mut dyn FnMut(&Record<&'t str>),
}

impl<'t> Writer<'_, 't> {
    fn put(&mut self, record: Record<&'t str>) {
        (self.out)(&record);
    }

    fn name(&self, id: impl Row) -> &'t str {
        id.name(self.tables).unwrap_or_default()
    }

    /// An actor that may have gone. A handle that this world never gave out is no one.
    fn party(&self, actor: Actor) -> Actor {
        if actor.is_among(self.state.header().births) { actor } else { Actor::NONE }
    }

    fn world(&mut self) {
        let (state, tables, header) = (self.state, self.tables, self.state.header());
        self.put(Record::World(tables.settings.rate, header.clock, header.seed, header.births, header.flight_births));
        if header.starved != 0 {
            self.put(Record::Starved());
        }
        for stream in defined::<StreamId>(tables) {
            match state.word(state.stream_at(stream.0)) {
                0 => {}
                given => self.put(Record::Stream(self.name(stream), given)),
            }
        }
        for slot in state.rows(state.made()) {
            let row = state.actor(slot);
            let spot = if row.is(ActorRow::PLACED) { state.place(slot).spot } else { Spot::NOWHERE };
            self.put(Record::Actor(row.handle, self.name(ArchetypeId(row.archetype.into())), place(spot)));
        }
        for global in defined::<GlobalId>(tables) {
            let to = Actor(state.word(state.global_at(global.0)));
            if state.find(to).is_some() {
                self.put(Record::Global(self.name(global), to));
            }
        }
        // Going by each pile's top item gives an order that doesn't depend on the piles' ids.
        for slot in state.rows(state.made()).filter(|&slot| state.actor(slot).is(ActorRow::PILED)) {
            let top = state.item(slot);
            if top.pile_links.previous == 0 {
                let (keeper, pile) = (state.actor(top.keeper).handle, self.name(PileId(top.pile)));
                for item in state.rows(state.pile_of(top.keeper, top.pile)) {
                    self.put(Record::Piled(keeper, pile, state.actor(item).handle));
                }
            }
        }
    }

    /// The stored value that starts at a word.
    fn datum(&self, kind: ValueKind, at: usize) -> Datum<&'t str> {
        let word = self.state.word(at);
        match kind {
            ValueKind::Number => Datum::Number(stored(f64::from_bits(word))),
            ValueKind::Time => Datum::Time(word),
            ValueKind::Condition => Datum::Condition(word != 0),
            ValueKind::Actor => Datum::Actor(self.party(Actor(word))),
            ValueKind::Tag => Datum::Tag(TagId(word as u32).name(self.tables)),
            ValueKind::Archetype => Datum::Archetype(ArchetypeId(word as u32).name(self.tables)),
            ValueKind::Point => Datum::Point(place(Spot::from_words(*self.state.chunk(at)))),
        }
    }
}

fn stored(number: f64) -> i64 {
    debug_assert!(number as i64 as f64 == number, "a stored number is a whole count of millionths");
    number as i64
}

fn place(spot: Spot) -> Place {
    spot.is_somewhere().then(|| spot.0.map(stored))
}
