//! What the command tells an author about a catalog: its pipelines, its coverage and its balance.

mod batch;
mod coverage;
mod pipeline;

pub use batch::{Batch, Mismatch, Summary};
pub use coverage::{Coverage, SitesRun};
pub use pipeline::Pipeline;
