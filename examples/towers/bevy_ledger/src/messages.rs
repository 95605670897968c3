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
    /// Where its subject stands, or last stood if it has gone, in Bevy's units.
    pub place: Option<Vec3>,
}

/// What a `request` step asks of the game.
#[derive(Message, Clone, Debug, Deref)]
pub struct Requested(pub Request);

/// It runs before the mirror forgets those who have gone, so that a killing blow still has a place.
pub(crate) fn write<C: Catalog>(
    mut ledger: ResMut<Ledger<C>>,
    mirror: Res<Mirror>,
    mut happened: MessageWriter<Happened>,
    mut requested: MessageWriter<Requested>,
) {
    for entry in ledger.journal() {
        let place = entry.subject().and_then(|subject| match ledger.view(subject) {
            Some(view) => view.place().map(|place| mirror.translation(place)),
            None => mirror.last_place(subject),
        });
        happened.write(Happened { entry, place });
    }
    ledger.clear_journal();
    requested.write_batch(ledger.drain_requests().map(Requested));
    ledger.drain_faults().for_each(|fault| warn!("{fault}"));
}
