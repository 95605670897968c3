//! The workloads. Each file has the plain side and Ledger's, which uses only the public API.

pub(crate) mod battle;
mod beats;
pub(crate) mod combat;

use ledger_runtime::{Catalog, World};

use crate::measure::{Side, Trial, Workload};

/// Every workload, in the table's order.
pub fn all() -> Vec<Workload> {
    vec![
        combat::hit(),
        combat::churn(),
        beats::tick(),
        beats::idle(),
        combat::copy(),
        #[cfg(feature = "full")]
        combat::wide(),
        battle::battle(),
    ]
}

/// The compiled catalog's side, and then that of the same file as a hot reload would load it.
fn ledger_sides<C: Catalog + Default, T: Trial + 'static>(
    #[cfg_attr(not(feature = "full"), expect(unused_variables))] file: &'static str,
    set_up: impl Fn(World<C>) -> T + Copy + 'static,
) -> Vec<Side> {
    vec![
        Side::new("compiled", move || set_up(World::new(1))),
        #[cfg(feature = "full")]
        Side::new("loaded", move || {
            let file = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
            let rules =
                ledger_files::Loader::new().add(file).load::<C::Names>().expect("the catalog was compiled already");
            let mut world = World::new(1);
            world.reload(rules, |_| ()).expect("an empty world fits any rules");
            set_up(world)
        }),
    ]
}

/// A fault means that some work was skipped.
fn assert_no_fault<C: Catalog>(world: &World<C>) {
    assert_eq!(world.fault_count(), 0, "the workload raised a fault");
}
