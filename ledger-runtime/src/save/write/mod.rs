//! Turning the parts of a world's logical state into records.

mod ability;
mod actor;
mod lines;
mod pause;

use super::record::{Datum, Place, Record};
use crate::{
    catalog::{
        names::{OnceId, Row, SharedId},
        tables::*,
    },
    kernel::{Kernel, Part, Walker, walk_world},
    state::{Any, State, rows::MarkRow},
    value::{handle::Actor, spot::Spot},
};

/// Gives every record of a world, in order.
pub(super) fn records<'t>(kernel: &Kernel<'t>, out: &mut dyn FnMut(&Record<&'t str>)) {
    walk_world(&mut Writer { kernel, state: &kernel.state, tables: kernel.tables(), presets: Default::default(), out });
}

struct Writer<'w, 't> {
    kernel: &'w Kernel<'t>,
    state: &'w State<'t>,
    tables: &'t Tables,
    /// Those of the actor that is being written.
    presets: actor::Presets<'t>,
    out: &'w mut dyn FnMut(&Record<&'t str>),
}

impl<'t> Walker<'t, Any> for Writer<'_, 't> {
    fn kernel(&self) -> &Kernel<'t> {
        self.kernel
    }

    #[inline(never)]
    fn take(&mut self, part: Part) {
        let (state, tables) = (self.state, self.tables);
        self.put(match part {
            Part::World => return self.world(),
            Part::Stream { stream, given } => Record::Stream(self.name(stream), given),
            Part::Actor { slot } => {
                let row = state.actor(slot);
                Record::Actor(row.handle, self.name(row.archetype_id()), place(state.spot(slot)))
            }
            Part::Global { link, to } => Record::Global(self.name(link), to),
            Part::Item { keeper, pile, item } => Record::Piled(keeper, self.name(pile), item),

            Part::About { slot } => return self.about(slot),
            Part::Base { stat, word } => return self.base(stat, word),
            Part::Property { property, at } => return self.property(property, at),
            Part::Link { link, to } => Record::Link(self.name(link), to),
            Part::Pool { pool, amount, carry } => Record::Pool(self.name(pool), stored(amount), stored(carry)),
            Part::Fallen { pool } => Record::Fallen(self.name(pool)),
            Part::Struck { line, until } => Record::Struck(self.name(OnceId(line)), until),
            Part::Once { line, scope, actor, until } => {
                Record::Once(self.name(OnceId(line)), scope, actor, (until != MarkRow::FOR_EVER).then_some(until))
            }
            Part::KeepsActing { ability, target } => Record::KeepsActing(self.name(ability), state.party(target)),
            Part::KeepsGoing { goal } => Record::KeepsGoing(goal.0.map(stored)),
            Part::Patron { patron } => Record::Patron(state.party(patron)),
            Part::SharedCooldown { shared, cooling } => return self.shared_cooldown(SharedId(shared), cooling),

            Part::Instance { instance } => return self.instance(instance),
            Part::Stacks { stacks, .. } => Record::Stacks(stored(stacks)),
            Part::Var { var, at } => Record::Var(self.name(var), self.datum(tables[var].kind, at)),
            Part::EventsLeft { left, .. } => Record::EventsLeft(left),
            Part::Born { tick, .. } => Record::Born(tick),
            Part::Applied { serial, .. } => Record::LastApplied(serial),
            Part::Beat { ordinal, due, .. } => Record::Beat(ordinal, due),
            Part::Beaten { ordinal, count, carry } => Record::Beaten(ordinal, stored(count), carry.to_bits()),
            Part::Found { ordinal, .. } => Record::Found(ordinal),
            Part::Reaches { ordinal, effect, actor } => Record::Reaches(ordinal, self.name(effect), actor),

            Part::Grant { grant, cooling } => return self.grant(grant, cooling),
            Part::Activation { slot } => return self.activation(slot),
            Part::Kept { row, at } => self.kept(&tables.kept[row as usize], at),
            Part::Flight { slot } => return self.flight(slot),
            Part::Met { actor } => Record::Met(actor),

            Part::Paused { row } => return self.paused(row),
            Part::Live { kind, at } => Record::Live(self.unrounded_datum(kind, at)),
            Part::Carries { tag } => Record::Carries(self.name(tag)),
            Part::Turn { depth, kind, word } => Record::Turn(depth, self.datum_of(kind, [word, 0, 0])),
            Part::Offers { kind, word } => Record::Offers(self.datum_of(kind, [word, 0, 0])),
        });
    }
}

impl<'t> Writer<'_, 't> {
    fn put(&mut self, record: Record<&'t str>) {
        (self.out)(&record);
    }

    fn name(&self, id: impl Row) -> &'t str {
        id.name(self.tables).unwrap_or_default()
    }

    fn world(&mut self) {
        let (settings, header) = (&self.tables.settings, self.state.header());
        self.put(Record::World(settings.rate, header.clock, header.seed, header.births, header.flight_births));
        if header.starved != 0 {
            self.put(Record::Starved());
        }
        self.put(Record::Serials(header.serial));
        self.put(Record::Content(settings.digest));
        self.lines();
    }

    /// The stored value that starts at a word.
    fn datum(&self, kind: ValueKind, at: usize) -> Datum<&'t str> {
        self.datum_of(kind, self.state.value(kind, at))
    }

    fn datum_of(&self, kind: ValueKind, words: [u64; 3]) -> Datum<&'t str> {
        let [word, ..] = words;
        match kind {
            ValueKind::Number => Datum::Number(stored(f64::from_bits(word))),
            ValueKind::Time => Datum::Time(word),
            ValueKind::Condition => Datum::Condition(word != 0),
            ValueKind::Actor => Datum::Actor(self.state.party(Actor(word))),
            ValueKind::Name(kind) => {
                let name = self.tables.name_of(kind, word as u32);
                match kind {
                    NameKind::Archetype => Datum::Archetype(name),
                    NameKind::Ability => Datum::Ability(name),
                    NameKind::Effect => Datum::Effect(name),
                    NameKind::Tag => Datum::Tag(name),
                }
            }
            ValueKind::Point => Datum::Point(place(Spot::from_words(words))),
        }
    }
}

fn stored(number: f64) -> i64 {
    debug_assert!(number as i64 as f64 == number, "{number:e} is no whole count of millionths");
    number as i64
}

fn place(spot: Spot) -> Place {
    spot.is_somewhere().then(|| spot.0.map(stored))
}
