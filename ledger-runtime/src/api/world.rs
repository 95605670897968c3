//! The world.

use super::catalog::Catalog;

/// All the state of one game, and the catalog that it runs.
pub struct World<C: Catalog>(C);
