//! What the world has to tell, as Bevy messages.

use bevy::prelude::*;
use ledger_runtime::{Catalog, Entry, Request};

use crate::{Ledger, Mirror};

/// An entry of the journal.
#[derive(Message, Clone, Debug, Deref)]
pub struct Happened {
    /// The entry.
    #[deref]
    pub entry: Entry,
    /// Where its subject stood, in Bevy's units.
    pub place: Option<Vec3>,
}

/// What a `request` step asks of the game.
#[derive(Message, Clone, Debug, Deref)]
pub struct Requested(pub Request);

/// The world has been reset or loaded. Its old entities are despawned, and each actor gets a new one.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Restarted;

pub(crate) fn write<C: Catalog>(
    mut ledger: ResMut<Ledger<C>>,
    mirror: Res<Mirror>,
    mut happened: MessageWriter<Happened>,
    mut requested: MessageWriter<Requested>,
) {
    // Draining is no change that a game's systems should wake for.
    let ledger = ledger.bypass_change_detection();
    let placed = |entry: Entry| Happened { place: entry.place().map(|place| mirror.translation(place)), entry };
    happened.write_batch(ledger.drain_journal().map(placed));
    requested.write_batch(ledger.drain_requests().map(Requested));
    ledger.drain_faults().for_each(|fault| warn!("{fault}"));
}
