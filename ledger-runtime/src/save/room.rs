//! The room that a world takes as it opens a save, if it may grow.

use super::error::LoadError;
use crate::{catalog::tables::Tables, state::room::Room};

/// What a `NoRoom` says if the scratch table is too small. That table grows with the room for actors.
pub(super) const WORKSPACE: &str = "the work of matching the save with a patch";

/// A count of a room: what a `NoRoom` calls it, and how to read it and set it.
type Count = (&'static str, fn(&Room) -> u32, fn(Room, u32) -> Room);

const COUNTS: [Count; 7] = [
    ("actors", Room::actors, Room::with_actors),
    (WORKSPACE, Room::actors, Room::with_actors),
    ("effects", Room::effects, Room::with_effects),
    ("flights", Room::flights, Room::with_flights),
    ("grants", Room::grants, Room::with_grants),
    ("marks", Room::marks, Room::with_marks),
    ("pauses", Room::pauses, Room::with_pauses),
];

/// A room that holds all that this one does, and all that a catalog asks for.
pub fn room_after(room: Room, tables: &Tables) -> Room {
    let asked = tables.room();
    COUNTS.iter().fold(room, |room, (_, count, with)| with(room, count(&room).max(count(&asked))))
}

/// The room to try next, if a load failed for want of room.
pub fn grown<E>(room: Room, error: &LoadError<E>) -> Option<Room> {
    let LoadError::NoRoom(wanted) = error else { return None };
    let (_, count, with) = COUNTS.iter().find(|(name, ..)| name == wanted)?;
    Some(with(room, count(&room).max(4).checked_mul(2)?))
}
