//! The Ledger compiler.

mod analysis;
mod check;
mod compile;
mod diagnostic;
mod doors;
#[cfg(feature = "editor")]
mod editor;
mod expand;
mod format;
#[cfg(feature = "generate")]
mod generate;
#[cfg(feature = "load")]
mod load;
mod lower;
mod model;
#[cfg(feature = "play")]
pub mod play;
#[cfg(feature = "report")]
mod report;
mod resolve;
mod source;
mod syntax;

pub use diagnostic::{Diagnostic, Severity};
#[cfg(feature = "generate")]
pub use doors::Build;
#[cfg(feature = "load")]
pub use doors::{CatalogError, Loader};
#[cfg(feature = "load")]
pub use load::Loaded;

/// For the `ledger` command, the macro and this project's tests. Nothing here is promised.
#[doc(hidden)]
pub mod internal {
    pub use crate::compile::*;
    pub use crate::diagnostic::{Allow, Diagnostics, Fix, Mistake, Place, closest};
    pub use crate::expand::{DroppedTags, Expanded, Templates, expand, expand_play};
    pub use crate::format::format;
    #[cfg(feature = "load")]
    pub use crate::load::Interpreter;
    pub use crate::lower::{Line, LineKind, LowerOptions, Lowered, code, lower, op};
    #[cfg(feature = "report")]
    pub use crate::report::Pipeline;
    pub use crate::resolve::{Pinned, Reference, Symbol};
    pub use crate::source::{
        CatalogKey, FileId, Guess, Position, Reader, SourceFile, Sources, Span, Unreadable, Use, UseId, decode,
    };

    /// Rust from a catalog.
    #[cfg(feature = "generate")]
    pub mod generate {
        pub use crate::doors::rust;
        pub use crate::generate::{bare_rust, pretty};
    }

    /// The typed, resolved form of a catalog and of a play.
    pub mod model {
        pub use crate::model::*;
    }

    /// The runner of plays.
    #[cfg(feature = "play")]
    pub mod play {
        pub use crate::play::runner::*;
    }

    /// The features of the language server.
    #[cfg(feature = "editor")]
    pub mod editor {
        pub use crate::editor::{Answer, Declined, Session, capabilities, escape, log};
    }

    /// Coverage and balance reports.
    #[cfg(feature = "report")]
    pub mod report {
        pub use crate::play::probe::{Effort, Probe};
        pub use crate::report::{
            Coverage, Design, Goal, Inspection, Keeping, Mismatch, Missed, Quantity, Range, SitesRun, Solution, Study,
            Summary, Sweep, TooLarge, Variant, solve,
        };
    }

    pub use crate::syntax::walk::{Visitor, Walk};
    pub use crate::syntax::{Context, Dialect, Form, RESERVED, forms_used, parse_catalog, parse_play, tree};
    pub use crate::syntax::{TokenKind, tokens};
}
