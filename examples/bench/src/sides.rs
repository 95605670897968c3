//! Ledger's sides of a workload.

use ledger_runtime::{Catalog, Room, World};

use crate::measure::{Side, Trial};

/// The compiled catalog's side, and then that of the same file as a hot reload would load it.
pub fn ledger_sides<C: Catalog + Default, T: Trial + 'static>(
    file: &'static str,
    set_up: impl Fn(World<C>) -> T + Copy + 'static,
) -> Vec<Side> {
    ledger_sides_in(None, file, set_up)
}

/// The same, in a room that need not be the catalog's own. `set_up` is given an empty world.
pub fn ledger_sides_in<C: Catalog + Default, T: Trial + 'static>(
    room: impl Into<Option<Room>>,
    #[cfg_attr(not(feature = "loaded"), expect(unused_variables))] file: &'static str,
    set_up: impl Fn(World<C>) -> T + Copy + 'static,
) -> Vec<Side> {
    let room = room.into();
    let empty = move || World::with_catalog(C::default(), 1, room).expect("there is memory");
    vec![
        Side::new("compiled", move || set_up(empty())),
        #[cfg(feature = "loaded")]
        Side::new("loaded", move || {
            let file = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
            let rules =
                ledger_files::Loader::new().add(file).load::<C::Names>().expect("the catalog was compiled already");
            let mut world = empty();
            world.reload(rules, |_| ()).expect("an empty world fits any rules");
            set_up(world)
        }),
    ]
}

/// A fault means that some work was skipped.
pub fn assert_no_fault<C: Catalog>(world: &World<C>) {
    assert_eq!(world.fault_count(), 0, "the workload raised a fault");
}
