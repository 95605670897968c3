//! All that is promised to a game. It checks ids and passes calls on; the meaning is the kernel's.

/// An example for rustdoc, in a `world` where the heroes `anna` and `boris` are enemies, and stand 2 apart.
macro_rules! example {
    ($($line:literal)*) => {
        concat!(
            "\n```\n",
            "# mod rules { ledger_macros::ledger!(\"../ui-tests/tests/world/guide/arena.ledger\"); }\n",
            "# use {ledger_runtime::*, rules::{*, World, actors::*}};\n",
            "# fn main() -> Result<(), Box<dyn std::error::Error>> {\n",
            "# let mut world = World::with_room(7, World::ROOM.with_journal(64).with_reasons(64))?;\n",
            "# let (red, blue) = (world.make(Side::default())?, world.make(Side::default())?);\n",
            "# let anna = world.make_at(Hero { team: Some(red.into()), ..Hero::default() }, (0, 0))?;\n",
            "# let boris = world.make_at(Hero { team: Some(blue.into()), ..Hero::default() }, (2, 0))?;\n",
            "# world.clear_journal();\n",
            $($line, "\n",)*
            "# Ok(()) }\n```",
        )
    };
}

pub(crate) mod access;
pub(crate) mod catalog;
pub(crate) mod fault;
pub(crate) mod few;
pub(crate) mod handle;
pub(crate) mod insistent;
pub(crate) mod journal;
mod macros;
pub(crate) mod making;
pub(crate) mod orders;
#[cfg(feature = "alloc")]
pub(crate) mod preview;
pub(crate) mod reads;
#[cfg(feature = "alloc")]
pub(crate) mod replay;
mod request;
#[cfg(feature = "alloc")]
pub(crate) mod roster;
pub(crate) mod saving;
pub(crate) mod text;
#[cfg(feature = "alloc")]
pub(crate) mod untyped;
pub(crate) mod value;
pub(crate) mod world;
