//! What the command tells an author about a catalog: its pipelines, its coverage, its balance and its plays step by step.

mod batch;
mod coverage;
mod inspector;
mod pipeline;

pub use batch::{Design, Goal, Keeping, Mismatch, Quantity, Range, Solution, Study, Summary, Sweep, Variant, solve};
pub use coverage::{Coverage, Missed, SitesRun};
pub use inspector::{Inspection, TooLarge};
pub use pipeline::Pipeline;
