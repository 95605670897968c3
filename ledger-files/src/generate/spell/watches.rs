//! The rows that say what wakes what.

use super::*;

newtypes!(GlobalId);

structs! {
    WorldWatches { presence keeper place busy clock }
    Awaits { ours theirs places }
    WatchRow { effect reach hops wakes }
}

enums! {
    Reach { Holder Source Global(global) Anyone Found }
    Hop { None Link(link) Keeper }
    Wakes { Stat(stat) Aura(row) Whens Cover Awaited(bit) }
}
