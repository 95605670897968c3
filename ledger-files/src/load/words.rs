//! How each of the kernel's values is laid out as words: in operands, and in registers.

use std::ops::Deref;

use ledger_runtime::Actor;
use ledger_runtime::internal::tables::*;
use ledger_runtime::internal::{
    Activating, Applying, Birthplace, Draws, End, Found, NameQuery, Portion, Raising, Refusal, Removing, Setting, Spot,
    With,
};

use super::machine::Operand;
use crate::lower::code::{Constant, Type};
use crate::lower::op::Form;

/// How many registers a value takes.
pub(super) const fn width(holds: Type) -> u32 {
    let bytes = match holds {
        Type::Nothing | Type::Outcome => 0,
        Type::Spot => size_of::<Spot>(),
        Type::Tag => size_of::<Tag>(),
        Type::End => size_of::<End>(),
        Type::Found => size_of::<Found>(),
        Type::Draws => size_of::<Draws>(),
        _ => size_of::<u64>(),
    };
    (bytes / size_of::<u64>()) as u32
}

pub(super) fn constant_words(constant: &Constant) -> Vec<u64> {
    match *constant {
        Constant::Number(number) => vec![number.to_bits()],
        Constant::Bool(truth) => vec![truth.into()],
        Constant::Index(number) | Constant::Id(_, number) => vec![number.into()],
        Constant::Word(word) => vec![word],
        Constant::NameKind(kind) => vec![kind as u64],
        Constant::Nobody => vec![Actor::NONE.0],
        Constant::Spot(coordinates) => Spot(coordinates).words().into(),
        Constant::Tag(tag) => vec![tag.id.0.into(), tag.mask],
        Constant::Tags(tags) => vec![tags.mask, tags.rest.start.into(), tags.rest.end.into()],
        Constant::NoWith => vec![bytemuck::must_cast(With::NONE)],
    }
}

/// The word that comes before the parts of a built value: which variant it is, or how long.
pub(super) fn heading(form: Form, parts: usize) -> Option<u64> {
    match form {
        Form::Portion | Form::Applying | Form::Removing | Form::Activating | Form::Raising | Form::NameQuery => None,
        Form::Array => Some(parts as u64),
        Form::EndAt => Some(Actor::NONE.0),
        Form::None
        | Form::Some
        | Form::BornNowhere
        | Form::BornAt
        | Form::BornIn
        | Form::BornBeside
        | Form::BornAnywhere
        | Form::SetNumber
        | Form::SetAdd
        | Form::SetLink
        | Form::SetId
        | Form::SetSpot => Some(form as u64),
    }
}

/// The operands of an instruction that have yet to be read.
pub(super) struct Arguments<'a> {
    registers: &'a [u64],
    operands: std::slice::Iter<'a, Operand>,
}

impl<'a> Arguments<'a> {
    #[inline]
    pub fn new(registers: &'a [u64], operands: &'a [Operand]) -> Self {
        Self { registers, operands: operands.iter() }
    }

    #[inline]
    pub fn read<T: Read>(&mut self) -> T {
        T::read(self)
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        let operand = self.operands.next().expect("each call is lowered with all its arguments");
        self.registers[operand.register as usize] | operand.word
    }

    #[inline]
    fn is(word: u64, form: Form) -> bool {
        word == form as u64
    }
}

/// A value that an instruction takes.
pub(super) trait Read {
    fn read(arguments: &mut Arguments<'_>) -> Self;
}

macro_rules! reads {
    (|$a:ident| $($kind:ty => $value:expr,)*) => {$(
        impl Read for $kind {
            #[inline]
            fn read($a: &mut Arguments<'_>) -> Self {
                $value
            }
        }
    )*};
}

reads! { |a|
    u64 => a.word(),
    u32 => a.word() as u32,
    bool => a.word() != 0,
    f64 => f64::from_bits(a.word()),
    Actor => Actor(a.word()),
    With => bytemuck::must_cast(a.word()),
    Spot => Spot([a.read(), a.read(), a.read()]),
    End => End { actor: a.read(), spot: a.read() },
    Found => bytemuck::must_cast([(); width(Type::Found) as usize].map(|()| a.word())),
    Draws => bytemuck::must_cast([(); width(Type::Draws) as usize].map(|()| a.word())),
    Tag => Tag { id: a.read(), mask: a.word() },
    TagList => TagList { mask: a.word(), rest: Run::new(a.read(), a.read()) },
    Portion => Portion { amount: a.read(), kind: a.read() },
    Applying => Applying { from: a.read(), time: a.read(), stacks: a.read(), with: a.read() },
    Removing => Removing { up_to: a.read(), stacks: a.read(), given_by: a.read() },
    Activating => Activating {
        caster: a.read(),
        ability: a.read(),
        target: a.read(),
        spot: a.read(),
        through: a.read(),
        free: a.read(),
    },
    Raising => Raising { of: a.read(), by: a.read(), at: a.read(), amount: a.read() },
    NameKind => NameKind::ALL[a.word() as usize],
    NameQuery => NameQuery {
        kind: a.read(),
        of: a.read(),
        having: a.read(),
        unless: a.read(),
        ranked: a.read(),
        count: a.read(),
        stream: a.read(),
    },
    Birthplace => match a.word() {
        form if Arguments::is(form, Form::BornAt) => Birthplace::At(a.read()),
        form if Arguments::is(form, Form::BornIn) => Birthplace::In(a.read(), a.read()),
        form if Arguments::is(form, Form::BornBeside) => Birthplace::Beside(a.read(), a.read()),
        form if Arguments::is(form, Form::BornAnywhere) => Birthplace::Anywhere(a.read(), a.read(), a.read()),
        _ => Birthplace::Nowhere,
    },
    Setting => match a.word() {
        form if Arguments::is(form, Form::SetAdd) => Setting::Add(a.read(), a.read()),
        form if Arguments::is(form, Form::SetLink) => Setting::Link(a.read(), a.read()),
        form if Arguments::is(form, Form::SetId) => Setting::Id(a.read(), a.read()),
        form if Arguments::is(form, Form::SetSpot) => Setting::Spot(a.read(), a.read()),
        _ => Setting::Number(a.read(), a.read()),
    },
}

macro_rules! ids {
    ($($id:ident)*) => { reads! { |a| $($id => $id(a.read()),)* } };
}

ids! {
    AbilityId ArchetypeId CommandId EffectId EventId FactId GlobalId LinkId PileId PoolId PropertyId QueryId Site StatId
    StreamId TagId
}

impl<T: Read> Read for Option<T> {
    #[inline]
    fn read(arguments: &mut Arguments<'_>) -> Self {
        Arguments::is(arguments.word(), Form::Some).then(|| arguments.read())
    }
}

/// A hit has no more portions than this, and a line seldom has more tags.
const FEW: usize = 8;

/// A list that needs no allocation unless it is long.
pub(super) enum Few<T> {
    Short([T; FEW], usize),
    Long(Vec<T>),
}

impl<T: Read + Copy> Read for Few<T> {
    fn read(arguments: &mut Arguments<'_>) -> Self {
        let length = arguments.word() as usize;
        if !(1..=FEW).contains(&length) {
            return Self::Long((0..length).map(|_| arguments.read()).collect());
        }
        let mut items = [arguments.read(); FEW];
        items[1..length].fill_with(|| arguments.read());
        Self::Short(items, length)
    }
}

impl<T> Deref for Few<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match self {
            Self::Short(items, length) => &items[..*length],
            Self::Long(items) => items,
        }
    }
}

/// A value that an instruction gives.
pub(super) trait Write {
    /// Puts it in the registers from `to` on. Only a condition gives true.
    fn write(self, registers: &mut [u64], to: u32) -> bool;
}

macro_rules! writes {
    (|$value:ident| $($kind:ty => $words:expr,)*) => {$(
        impl Write for $kind {
            #[inline]
            fn write(self, registers: &mut [u64], to: u32) -> bool {
                let $value = self;
                let words: &[u64] = &$words;
                registers[to as usize..to as usize + words.len()].copy_from_slice(words);
                false
            }
        }
    )*};
}

writes! { |value|
    u64 => [value],
    u32 => [value.into()],
    f64 => [value.to_bits()],
    Actor => [value.0],
    TagId => [value.0.into()],
    ArchetypeId => [value.0.into()],
    AbilityId => [value.0.into()],
    EffectId => [value.0.into()],
    Tag => [value.id.0.into(), value.mask],
    EventId => [value.0.into()],
    PoolId => [value.0.into()],
    PileId => [value.0.into()],
    With => [bytemuck::must_cast(value)],
    Spot => value.words(),
    End => bytemuck::must_cast::<_, [u64; width(Type::End) as usize]>(value),
    Found => bytemuck::must_cast::<_, [u64; width(Type::Found) as usize]>(value),
    Draws => bytemuck::must_cast::<_, [u64; width(Type::Draws) as usize]>(value),
}

impl Write for bool {
    #[inline]
    fn write(self, registers: &mut [u64], to: u32) -> bool {
        registers[to as usize] = self.into();
        self
    }
}

impl Write for () {
    #[inline]
    fn write(self, _: &mut [u64], _: u32) -> bool {
        false
    }
}

/// A step drops the refusal of its `activate`.
impl Write for Result<(), Refusal> {
    #[inline]
    fn write(self, _: &mut [u64], _: u32) -> bool {
        false
    }
}
