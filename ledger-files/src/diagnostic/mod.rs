//! Errors and warnings, as data.
//!
//! A pass makes one from its [`Mistake`] and pushes it on a [`Diagnostics`]:
//!
//! ```text
//! diagnostics.push(UNKNOWN.at(name.span, "no stat is named Mihgt").suggest(name.span, closest("Mihgt", stats)));
//! ```
//!
//! [`Diagnostics::finish`] then looks up the places, after which a diagnostic needs no sources to be shown.

mod collect;
mod mistake;
mod render;
mod suggest;

use std::fmt;
use std::sync::Arc;

pub use collect::{Allow, Diagnostics};
pub use mistake::Mistake;
pub use suggest::closest;

use crate::source::{Position, SourceFile, Sources, Span, Use};

/// Whether a [`Diagnostic`] stops the catalog from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The catalog or play is refused.
    Error,
    /// It loads, but can't mean what it says.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        })
    }
}

/// A place that a diagnostic points at.
#[derive(Clone)]
pub struct Place {
    /// The text pointed at.
    pub span: Span,
    /// What is said of it; may be empty.
    pub label: String,
    /// The file that holds it.
    pub file: Arc<SourceFile>,
    /// Where it starts.
    pub position: Position,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file.name(), self.position.line, self.position.column)
    }
}

/// An edit that cures a diagnostic, which an editor may apply unseen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// The text to replace; empty to insert.
    pub span: Span,
    /// What to write there.
    pub replacement: String,
}

/// An error or a warning about a catalog or a play.
///
/// `Display` gives it as `ledger check` prints it, source lines included, and serde as `ledger check --json` does.
#[derive(Clone)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone)]
struct Parts {
    mistake: &'static Mistake,
    message: String,
    /// The main place comes first.
    labels: Vec<(Span, String)>,
    help: Option<String>,
    form: Option<&'static str>,
    fix: Option<Fix>,
    places: Vec<Place>,
    count: usize,
}

impl Diagnostic {
    /// Its stable id, like `L0106`, which `ledger explain` explains.
    pub fn id(&self) -> &str {
        self.0.mistake.id
    }

    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.0.mistake.severity()
    }

    /// Whether it stops the catalog from loading.
    pub fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to write instead.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// How the statement at fault is spelled.
    pub fn form(&self) -> Option<&str> {
        self.0.form
    }

    /// The file of its main place, named as it was given.
    pub fn file(&self) -> Option<&str> {
        self.0.places.first().map(|place| place.file.name())
    }

    /// The line of its main place, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.0.places.first().map(|place| place.position.line)
    }

    /// The column of its main place, in characters counted from 1.
    pub fn column(&self) -> Option<u32> {
        self.0.places.first().map(|place| place.position.column)
    }
}

/// For the compiler's passes and its own front doors.
#[doc(hidden)]
impl Diagnostic {
    fn new(mistake: &'static Mistake, span: Option<Span>, message: String) -> Self {
        let labels = span.map(|span| (span, String::new())).into_iter().collect();
        Self(Box::new(Parts {
            mistake,
            message,
            labels,
            help: None,
            form: None,
            fix: None,
            places: Vec::new(),
            count: 1,
        }))
    }

    /// Says a few words under the main place.
    pub fn with_label(mut self, label: impl Into<String>) -> Self {
        if let Some((_, main)) = self.0.labels.first_mut() {
            *main = label.into();
        }
        self
    }

    /// Points at another place too.
    pub fn also(mut self, span: Span, label: impl Into<String>) -> Self {
        self.0.labels.push((span, label.into()));
        self
    }

    /// Says what to write instead.
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Gives the spelling of the statement at fault, from the table of forms.
    pub fn with_form(mut self, spelling: &'static str) -> Self {
        self.0.form = Some(spelling);
        self
    }

    /// Offers an edit that cures it.
    pub fn with_fix(mut self, span: Span, replacement: impl Into<String>) -> Self {
        self.0.fix = Some(Fix { span: span.written(), replacement: replacement.into() });
        self
    }

    /// Asks "did you mean", with its fix, if [`closest`] found anything.
    pub fn suggest(self, span: Span, meant: Option<&str>) -> Self {
        match meant {
            Some(meant) => self.with_help(format!("did you mean '{meant}'?")).with_fix(span, meant),
            None => self,
        }
    }

    /// How many it stands for: 1, unless it tells of warnings that are not shown.
    pub fn count(&self) -> usize {
        self.0.count
    }

    /// Its kind.
    pub fn mistake(&self) -> &'static Mistake {
        self.0.mistake
    }

    /// Its main place.
    pub fn span(&self) -> Option<Span> {
        self.0.labels.first().map(|(span, _)| *span)
    }

    /// The edit that cures it.
    pub fn fix(&self) -> Option<&Fix> {
        self.0.fix.as_ref()
    }

    /// Every place, the main one first, each followed by the template uses it came through. Empty until located.
    pub fn places(&self) -> &[Place] {
        &self.0.places
    }

    /// Looks up its places, so that it can be shown. [`Diagnostics::finish`] does this.
    pub fn locate(mut self, sources: &Sources) -> Self {
        let mut places: Vec<Place> = Vec::new();
        let mut add = |span: Span, label: &str| {
            let file = sources.file(span.file).clone();
            if !places.iter().any(|place| place.span.written() == span.written()) {
                places.push(Place { span, label: label.to_owned(), position: file.position(span.start), file });
            }
        };
        for (span, label) in &self.0.labels {
            add(*span, label);
            for hop in sources.uses(*span) {
                match hop {
                    Use::Template(at) if at.contains(*span) => {}
                    Use::Template(at) => add(at, "the template is used here"),
                    Use::Argument(at) => add(at, "the template puts it here"),
                }
            }
        }
        self.0.places = places;
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}
