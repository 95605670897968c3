//! Any text, as a catalog, as a play and to the formatter.

use std::sync::LazyLock;

use ledger_files::internal::{
    Compilation, Diagnostics, Dialect, Sources, Span, Visitor, Walk, compile_play_text, compile_text, compile_texts,
    decode, format, generate, parse_catalog, parse_play,
};

/// The catalog that [`play`] checks plays against.
const CATALOG: &str = include_str!("plays.ledger");

/// A catalog's diagnostics can be shown, and Rust can be generated from it either way. Says whether it was accepted.
pub fn catalog(bytes: &[u8]) -> bool {
    let compiled = compile_text("fuzz.ledger", &String::from_utf8_lossy(bytes));
    assert_can_be_shown(&compiled);
    // The macro gives even a refused catalog its names.
    generate::rust(&compiled);
    !compiled.is_refused()
}

/// Bytes, as the spreadsheet that a catalog names, are refused in words that can be shown, or give Rust. Says which.
pub fn sheet(bytes: &[u8]) -> bool {
    const USER: &str = "stat Might\ntags Beast\ntemplate Row(name, health, armour = 0, text = \"\")\n  archetype {name}\n    \
        base Might health + armour\n    meta text = \"{text}\"\nuse Row for each row of \"fuzz.csv\"\n";
    let compiled = compile_texts(&[("fuzz.ledger", USER), ("fuzz.csv", &decode(bytes).text)]);
    assert_can_be_shown(&compiled);
    generate::rust(&compiled);
    !compiled.is_refused()
}

/// A play is refused in words that can be shown, or else loses no step. Says whether it was accepted.
pub fn play(bytes: &[u8]) -> bool {
    static COMPILED: LazyLock<Compilation> = LazyLock::new(|| compile_text("fuzz.ledger", CATALOG));
    assert!(COMPILED.diagnostics.is_empty(), "{:?}", COMPILED.diagnostics);
    let compiled = compile_play_text(COMPILED.clone(), "fuzz.play", &String::from_utf8_lossy(bytes));
    assert_can_be_shown(&compiled.catalog);
    if compiled.catalog.is_refused() {
        return false;
    }
    let written = parse_play(&compiled.catalog.sources, compiled.file, &mut Diagnostics::new());
    let steps_written: Vec<_> = written.plays.iter().map(|play| written.setup.len() + play.steps.len()).collect();
    let steps_kept: Vec<_> = compiled.plays.plays.iter().map(|play| play.steps.len()).collect();
    assert_eq!(steps_kept, steps_written, "a step was dropped with no error");
    true
}

fn assert_can_be_shown(compiled: &Compilation) {
    // Rendering is slow, and the first few are as telling as the rest.
    for diagnostic in compiled.diagnostics.iter().take(4) {
        assert!(diagnostic.to_string().contains(diagnostic.id()));
    }
    for diagnostic in &compiled.diagnostics {
        for span in diagnostic.places().iter().map(|place| place.span).chain(diagnostic.fix().map(|fix| fix.span)) {
            assert!(compiled.sources.file(span.file).text().get(span.range()).is_some(), "{span:?} is in no text");
        }
    }
}

/// The formatter takes all that parses, changes only white space and no meaning, and has nothing to do a second time.
/// Says whether the text was taken, as a catalog or as a play.
pub fn formatter(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    formats(&text, Dialect::Catalog) | formats(&text, Dialect::Play)
}

fn formats(text: &str, dialect: Dialect) -> bool {
    let (before, tidy) = (meaning(text, dialect), formatted(text, dialect));
    assert_eq!(before.is_some(), tidy.is_some(), "the parser and the formatter disagree");
    let Some(tidy) = tidy else { return false };
    assert_eq!(meaning(&tidy, dialect), before, "{text:?} became {tidy:?}");
    assert_eq!(formatted(&tidy, dialect).as_ref(), Some(&tidy), "from {text:?}");
    let visible = |text: &str| text.replace(|c: char| !c.is_alphanumeric() && !c.is_ascii_graphic(), "");
    assert_eq!(visible(&tidy), visible(text));
    true
}

fn formatted(text: &str, dialect: Dialect) -> Option<String> {
    let mut sources = Sources::new();
    let file = sources.add("fuzz", text);
    format(&sources, file, dialect).ok()
}

struct Unplace;

impl Visitor for Unplace {
    fn span(&mut self, span: &mut Span) {
        *span = Span::default();
    }
}

/// The tree with its documentation but with no places, unless the text has a syntax error.
fn meaning(text: &str, dialect: Dialect) -> Option<String> {
    let (mut sources, mut diagnostics) = (Sources::new(), Diagnostics::new());
    let file = sources.add("fuzz", text);
    let tree = match dialect {
        Dialect::Catalog => {
            let mut tree = parse_catalog(&sources, file, &mut diagnostics);
            tree.items.walk(&mut Unplace);
            let package = tree.package.iter().flat_map(|package| std::iter::once(&package.name).chain(&package.after));
            format!("{:?}", (package.map(|name| name.as_str()).collect::<Vec<_>>(), tree.items))
        }
        Dialect::Play => {
            let mut tree = parse_play(&sources, file, &mut diagnostics);
            tree.constants.walk(&mut Unplace);
            tree.setup.walk(&mut Unplace);
            tree.plays.walk(&mut Unplace);
            format!(
                "{:?}",
                (
                    tree.catalog.iter().map(|path| &path.kind).collect::<Vec<_>>(),
                    tree.constants,
                    tree.setup,
                    tree.plays
                )
            )
        }
    };
    (!diagnostics.has_errors()).then_some(tree)
}
