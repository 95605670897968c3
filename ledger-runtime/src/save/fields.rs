//! Reading the fields of a record, as serde's derive would but for a record with none.

use core::{fmt, marker::PhantomData};

use serde::de::{Deserialize, SeqAccess, Visitor, value::SeqAccessDeserializer};

/// Reads a variant's fields, of these types, as a tuple.
macro_rules! read_fields {
    ($variant:expr,) => {
        $variant.tuple_variant(0, $crate::save::fields::NoFields)
    };
    ($variant:expr, $only:ty) => {
        $variant.newtype_variant::<$only>().map(|only| (only,))
    };
    ($variant:expr, $($type:ty),+) => {
        $variant.tuple_variant(
            [$(stringify!($type)),+].len(),
            $crate::save::fields::Fields::<($($type),+)>(core::marker::PhantomData),
        )
    };
}
pub(super) use read_fields;

pub(super) struct Fields<T>(pub PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Fields<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the fields of a record")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::deserialize(SeqAccessDeserializer::new(fields))
    }
}

/// `serde_json::Value` gives an empty list of fields as a unit, which a derived `Deserialize` refuses.
pub(super) struct NoFields;

impl<'de> Visitor<'de> for NoFields {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a record with no fields")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, _: A) -> Result<(), A::Error> {
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }
}
