//! Whether a world with the catalog's room can be held. That depends on how wide its rows are, so on lowering.

use ledger_runtime::Room;
use ledger_runtime::internal::Layout;

use crate::diagnostic::Diagnostics;
use crate::lower::{LowerOptions, lower};
use crate::model::Model;
use crate::source::Sources;
use crate::syntax::TOO_BIG;

const MOST_BYTES: u64 = 4 << 30;
/// A room this small fits whatever its catalog, so most checks lower nothing.
const SURELY_FITS: u32 = 8192;

/// Takes a model that was not refused.
pub(super) fn check(model: &Model, sources: &Sources, diagnostics: &mut Diagnostics) {
    let room = model.room;
    let counts = [room.actors, room.effects, room.flights, room.grants, room.marks];
    let Some(span) = room.span.filter(|_| counts.iter().any(|&count| count > SURELY_FITS)) else { return };
    let shape = lower(model, sources, LowerOptions::default()).tables.shape;
    if Layout::new(&shape, Room::from_counts(counts)).is_none_or(|layout| layout.words() as u64 * 8 > MOST_BYTES) {
        let error = TOO_BIG.at(span, "this room is too large: a world with it would take more than 4 GiB");
        let help = "lower its numbers; each is the most there are at once, and those left out grow with 'actors'";
        diagnostics.push(error.with_help(help));
    }
}
