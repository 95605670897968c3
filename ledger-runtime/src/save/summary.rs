//! A world's checksum.

use crate::{
    catalog::tables::*,
    kernel::{Fit, Kernel, Part, Walker, walk_world},
    state::rows::{Activation, Cooling, InstanceRow},
    value::{handle::Actor, spot::Spot},
};

/// It must go up whenever the checksum of any world changes. Recordings hold checksums, and older ones then go unchecked.
#[cfg(feature = "alloc")]
pub(crate) const CHECKSUM_VERSION: u32 = 1;

/// A digest of the logical state. It takes in names by their keys, so it doesn't depend on ids.
pub fn checksum<R: Fit>(kernel: &Kernel<'_, R>) -> u64 {
    let ages = if kernel.tables().hearings.iter().any(|row| row.oldest_among.is_some()) { u64::MAX } else { 0 };
    let mut summary = Summary { kernel, keys: kernel.tables().keys_by_table(), holder: Actor::NONE, ages, sum: 0 };
    walk_world(&mut summary);
    summary.in_order(0, []);
    summary.sum
}

struct Summary<'k, 'a, R> {
    kernel: &'k Kernel<'a, R>,
    keys: Keys<'a>,
    /// The actor that parts are now about.
    holder: Actor,
    /// All ones if the ages of different holders' instances are ever compared, and otherwise 0.
    ages: u64,
    sum: u64,
}

/// Odd numbers with no pattern: the first stirs the sum, and the others tell the words of a part apart.
const FACTORS: [u64; 9] = [
    0x9e37_79b9_7f4a_7c15,
    0xbf58_476d_1ce4_e5b9,
    0x94d0_49bb_1331_11eb,
    0xd6e8_feb8_6659_fd93,
    0xa076_1d64_78bd_642f,
    0xe703_7ed1_a0b4_28db,
    0x8ebc_6af0_9c88_c6e3,
    0x5899_65cc_7537_4cc3,
    0xc2b2_ae3d_27d4_eb4f,
];

/// Every bit of the word reaches every bit of the result, and 0 gives 0.
#[inline]
fn scatter(word: u64, factor: u64) -> u64 {
    let product = u128::from(word) * u128::from(factor);
    product as u64 ^ (product >> 64) as u64
}

/// A save doesn't keep the sign of a zero.
#[inline]
fn bits(number: f64) -> u64 {
    (number + 0.0).to_bits()
}

impl<R: Fit> Summary<'_, '_, R> {
    /// Takes in a part whose place in the walk matters. `what` is a name's key, or a number for the kind of part.
    #[inline]
    fn in_order<const N: usize>(&mut self, what: u64, words: [u64; N]) {
        let words = words.into_iter().zip(&FACTORS[1..=N]).map(|(word, &factor)| scatter(word, factor));
        self.sum = words.fold(scatter(self.sum ^ what, FACTORS[0]), u64::wrapping_add);
    }

    /// Takes in a named value. Those between two parts in order may come in any order, and a word of 0 adds nothing.
    #[inline]
    fn named(&mut self, key: u64, word: u64) {
        self.sum = self.sum.wrapping_add(scatter(word, key));
    }

    #[inline]
    fn party(&self, actor: Actor) -> u64 {
        if actor == self.holder { actor.0 } else { self.kernel.state.party(actor).0 }
    }

    /// The value that starts at a word, as one word that is 0 while it is unset.
    #[inline]
    fn value(&self, kind: ValueKind, at: usize) -> u64 {
        self.value_of(kind, self.kernel.state.value(kind, at))
    }

    #[inline]
    fn value_of(&self, kind: ValueKind, words: [u64; 3]) -> u64 {
        let [word, ..] = words;
        let key = |keys: &[u64]| keys.get(word as u32 as usize).copied().unwrap_or(0);
        match kind {
            ValueKind::Number | ValueKind::Time => bits(f64::from_bits(word)),
            ValueKind::Condition => (word != 0).into(),
            ValueKind::Actor => self.party(Actor(word)),
            ValueKind::Name(NameKind::Tag) => key(self.keys.tags),
            ValueKind::Name(NameKind::Archetype) => key(self.keys.archetypes),
            ValueKind::Name(NameKind::Ability) => key(self.keys.abilities),
            ValueKind::Name(NameKind::Effect) => key(self.keys.effects),
            ValueKind::Point => place(Spot::from_words(words)),
        }
    }

    #[inline]
    fn cooling(&self, Cooling { spent, line, due, length, since }: Cooling) -> u64 {
        if spent == 0 {
            return scatter(since, FACTORS[4]);
        }
        let started_by = self.keys.abilities[self.kernel.tables().cooldowns[line as usize].ability.0 as usize];
        scatter(due, started_by)
            ^ scatter(length, FACTORS[2])
            ^ scatter(spent.into(), FACTORS[3])
            ^ scatter(since, FACTORS[4])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn instance(&mut self, instance: u32) {
        let (state, row) = (&self.kernel.state, self.kernel.state.instance(instance));
        self.in_order(self.keys.effects[usize::from(row.effect)] ^ row.serial & self.ages, []);
        let origin = row.flags & (InstanceRow::GIFT | InstanceRow::AURA);
        // Most are their holder's own, for ever, and add nothing more.
        if row.source == self.holder && row.credit == self.holder && row.ends == 0 && origin == 0 {
            return;
        }
        let flags = origin | if row.ends != 0 { row.flags & InstanceRow::TIMED } else { 0 };
        self.in_order(13, [self.party(row.source), self.party(row.credit), row.ends << 16 | u64::from(flags)]);
        if row.is(InstanceRow::AURA)
            && let Some(giver) = self.kernel.tables()[row.effect_id()].giver
        {
            self.in_order(1, [self.party(Actor(state.word(state.slot_at(instance, giver))))]);
        }
    }

    #[inline]
    fn grant(&mut self, grant: u32, cooling: Cooling) {
        let row = self.kernel.state.grant(grant);
        let source = if row.instance == 0 { self.party(row.source) } else { u64::MAX };
        self.in_order(self.keys.abilities[usize::from(row.ability)], [source]);
        self.sum = self.sum.wrapping_add(self.cooling(cooling));
    }

    fn activation(&mut self, slot: u32) {
        let row = &self.kernel.state.doing(slot).activation;
        let [source, credit, target] = [row.source, row.credit, row.target].map(|actor| self.party(actor));
        let pulse = if row.phase == Activation::CHANNEL { row.pulse << 1 | u64::from(row.redirected != 0) } else { 0 };
        let words = [source, credit, target, place(row.spot), row.began, row.ends, pulse];
        self.in_order(!self.keys.abilities[row.ability as usize], words);
    }

    fn paused(&mut self, row: u32) {
        let (state, tables, row) = (&self.kernel.state, self.kernel.tables(), self.kernel.state.paused(row));
        let pause = &tables.pauses[row.pause as usize];
        let (key, body) = match tables.body_in_saves(pause.body) {
            (Definition::Effect(effect), body) => (self.keys.effects[effect.0 as usize], body),
            (Definition::Ability(ability), body) => (self.keys.abilities[ability.0 as usize], body),
        };
        self.in_order(key, [body.into(), pause.segment.into(), state.actor(row.holder).handle.0, row.due]);
        self.in_order(14, [row.chooser.into(), row.picks.into(), row.flags.into()]);
        match row.instance {
            0 => self.in_order(place(row.spot), [row.source, row.credit, row.target].map(|actor| self.party(actor))),
            instance => self.in_order(15, [state.instance(instance).serial]),
        }
    }

    fn flight(&mut self, slot: u32) {
        let row = self.kernel.state.flight(slot);
        let parties = [row.caster, row.source, row.credit, row.side, row.target].map(|actor| self.party(actor));
        self.in_order(self.keys.abilities[row.ability as usize], parties);
        self.in_order(row.handle.0, [row.began, row.pierce, row.flags.into()]);
        self.in_order(2, [row.origin, row.spot, row.heading].map(place));
        self.in_order(3, [row.speed, row.range, row.width].map(bits));
    }
}

#[inline]
fn place(spot: Spot) -> u64 {
    let scattered = spot.0.into_iter().zip(&FACTORS[1..]).map(|(part, &factor)| scatter(bits(part), factor));
    if spot.is_somewhere() { scattered.fold(1, u64::wrapping_add) } else { 0 }
}

impl<'a, R: Fit> Walker<'a, R> for Summary<'_, 'a, R> {
    #[inline]
    fn kernel(&self) -> &Kernel<'a, R> {
        self.kernel
    }

    /// Each place in the walk gives one kind of part, so once this is inlined only that arm is left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take(&mut self, part: Part) {
        let (state, tables) = (&self.kernel.state, self.kernel.tables());
        let key = |keys: &[u64], id: u32| keys[id as usize];
        match part {
            Part::World => {
                let (header, rate) = (state.header(), tables.settings.rate.into());
                let starved = (header.starved != 0).into();
                self.in_order(4, [rate, header.clock, header.seed, header.births, header.flight_births, starved]);
            }
            Part::Stream { stream, given } => self.named(key(self.keys.streams, stream.0), given),
            Part::Actor { slot } => {
                let row = state.actor(slot);
                self.in_order(
                    self.keys.archetypes[usize::from(row.archetype)] ^ place(state.spot(slot)),
                    [row.handle.0],
                );
            }
            Part::Global { link, to } => self.named(key(self.keys.globals, link.0), to.0),
            Part::Item { keeper, pile, item } => self.in_order(key(self.keys.piles, pile.0), [keeper.0, item.0]),

            Part::About { slot } => {
                self.holder = state.actor(slot).handle;
                self.in_order(5, []);
            }
            Part::Base { stat, word } => {
                self.named(key(self.keys.stats, stat.0), bits(f64::from_bits(word) - tables[stat].default));
            }
            Part::Property { property, at } => {
                self.named(key(self.keys.properties, property.0), self.value(tables[property].kind, at));
            }
            Part::Link { link, to } => self.named(key(self.keys.links, link.0), to.0),
            Part::Pool { pool, amount, carry } => {
                self.named(key(self.keys.pools, pool.0), bits(amount) ^ scatter(bits(carry), FACTORS[1]));
            }
            Part::Fallen { pool } => self.in_order(6, [key(self.keys.pools, pool.0)]),
            Part::Struck { line, until } => self.named(key(self.keys.once, line), until),
            Part::Once { line, scope, actor, until } => {
                self.named(
                    key(self.keys.once, line),
                    scatter(until, FACTORS[1]) ^ scatter(actor.0, FACTORS[2]) ^ u64::from(scope),
                );
            }
            Part::KeepsActing { ability, target } => {
                self.in_order(7, [key(self.keys.abilities, ability.0), self.party(target)]);
            }
            Part::KeepsGoing { goal } => self.in_order(8, [place(goal)]),
            Part::Patron { patron } => self.in_order(9, [self.party(patron)]),
            Part::SharedCooldown { shared, cooling } => {
                self.named(key(self.keys.shared, shared), self.cooling(cooling))
            }

            Part::Instance { instance } => self.instance(instance),
            Part::Stacks { stacks, .. } => self.named(FACTORS[4], bits(stacks)),
            Part::Var { var, at } => self.named(key(self.keys.vars, var.0), self.value(tables[var].kind, at)),
            Part::EventsLeft { left, .. } => self.named(FACTORS[5], left),
            Part::Born { tick, .. } => self.named(FACTORS[6], tick),
            Part::Applied { serial, .. } => self.named(FACTORS[7], serial),
            Part::Beat { due, .. } => self.in_order(due, []),
            Part::Beaten { count, carry, .. } => self.in_order(19, [count, carry].map(bits)),
            Part::Found { ordinal, .. } => self.in_order(10, [ordinal.into()]),
            Part::Reaches { ordinal, actor, .. } => self.in_order(11, [ordinal.into(), actor.0]),

            Part::Grant { grant, cooling } => self.grant(grant, cooling),
            Part::Activation { slot } => self.activation(slot),
            Part::Kept { row, at } => {
                self.named(key(self.keys.kept, row), self.value(tables.kept[row as usize].kind, at))
            }
            Part::Flight { slot } => self.flight(slot),
            Part::Met { actor } => self.in_order(12, [actor.0]),

            Part::Paused { row } => self.paused(row),
            Part::Live { kind, at } => self.in_order(16, [self.value(kind, at)]),
            Part::Carries { tag } => self.named(key(self.keys.tags, tag.0), 1),
            Part::Turn { depth, kind, word } => self.in_order(17, [depth.into(), self.value_of(kind, [word, 0, 0])]),
            Part::Offers { kind, word } => self.in_order(18, [self.value_of(kind, [word, 0, 0])]),
        }
    }
}
