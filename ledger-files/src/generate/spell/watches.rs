//! The rows that say what wakes what.

use super::*;

structs! {
    WorldWatches { presence keeper place busy dangling clock }
    WatchRow { effect reach wakes }
}

enums! {
    Reach { Holder Source Anyone Found }
    Wakes { Stat(stat) Aura(row) Whens Cover }
}
