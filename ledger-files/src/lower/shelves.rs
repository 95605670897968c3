//! Which effects have a word of their own in each actor's row.

use ledger_runtime::internal::tables::*;

pub(super) fn fill(tables: &mut Tables) {
    tables.shape.shelves = 0;
}
