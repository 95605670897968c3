//! The values that code builds for the kernel's operations.

pub use crate::model::op::{Callee, Op};

/// How a built value is spelled. Paths are in the runtime's `internal`, but for `Option`'s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// `PATH`.
    Unit(&'static str),
    /// `PATH(…)`.
    Tuple(&'static str),
    /// `PATH { FIELD: …, … }`.
    Struct(&'static str, &'static [&'static str]),
    /// `[…]`.
    Array,
}

macro_rules! forms {
    ($($form:ident $spelling:expr,)*) => {
        /// A value that is built to be an argument.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs, reason = "its spelling says what each is")]
        pub enum Form {
            $($form,)*
        }

        impl Form {
            /// How Rust spells it.
            pub fn spelling(self) -> Spelling {
                use Spelling::{Array, Struct, Tuple, Unit};
                match self { $(Self::$form => $spelling,)* }
            }
        }
    };
}

forms! {
    None Unit("Option::None"),
    Some Tuple("Option::Some"),
    Array Array,
    EndAt Tuple("End::at"),
    Portion Struct("Portion", &["amount", "kind"]),
    Applying Struct("Applying", &["from", "time", "stacks", "with"]),
    Removing Struct("Removing", &["up_to", "stacks", "given_by"]),
    Activating Struct("Activating", &["caster", "ability", "target", "spot", "through", "free"]),
    Raising Struct("Raising", &["of", "by", "at", "amount"]),
    NameQuery Struct("NameQuery", &["kind", "of", "having", "unless", "ranked", "count", "stream"]),
    BornNowhere Unit("Birthplace::Nowhere"),
    BornAt Tuple("Birthplace::At"),
    BornIn Tuple("Birthplace::In"),
    BornBeside Tuple("Birthplace::Beside"),
    BornAnywhere Tuple("Birthplace::Anywhere"),
    SetNumber Tuple("Setting::Number"),
    SetAdd Tuple("Setting::Add"),
    SetLink Tuple("Setting::Link"),
    SetId Tuple("Setting::Id"),
    SetSpot Tuple("Setting::Spot"),
}
