//! What the build step writes, and what it tells Cargo.

use std::fs;
use std::path::Path;

use ledger_files::Build;
use ledger_files::internal::{Mistake, Options, Reader, compile_paths};

struct Built {
    /// The lines for Cargo.
    cargo: String,
    /// The words of each `compile_error!`.
    refusals: Vec<String>,
    /// What else the file holds.
    rust: Vec<syn::Item>,
}

fn build(content: &Path, out_dir: &Path) -> Built {
    let cargo = Build::new("game").add(content).compile_into(out_dir).unwrap();
    let file = syn::parse_file(&fs::read_to_string(out_dir.join("ledger/game.rs")).unwrap()).unwrap();
    let mut built = Built { cargo, refusals: Vec::new(), rust: Vec::new() };
    for item in file.items {
        match item {
            syn::Item::Macro(call) if call.mac.path.segments.last().unwrap().ident == "compile_error" => {
                built.refusals.push(call.mac.parse_body::<syn::LitStr>().unwrap().value());
            }
            other => built.rust.push(other),
        }
    }
    built
}

#[test]
fn every_mistake_has_the_id_and_the_words_that_the_command_prints() {
    let folder = tempfile::tempdir().unwrap();
    for mistake in Mistake::all() {
        let (_, None) = Mistake::split(mistake.wrong) else { continue };
        let file = folder.path().join(mistake.id);
        fs::create_dir(&file).unwrap();
        for (name, text) in Mistake::files(mistake.wrong) {
            fs::write(file.join(name), mistake.saved(text)).unwrap();
        }
        let checked = compile_paths(&mut Reader::new(), std::slice::from_ref(&file), &Options::default()).unwrap();
        assert!(checked.diagnostics.iter().any(|found| found.id() == mistake.id), "{}", mistake.id);

        let built = build(&file, folder.path());
        let warnings: Vec<_> = built.cargo.lines().filter_map(|line| line.strip_prefix("cargo::warning=")).collect();
        for found in &checked.diagnostics {
            let words = found.to_string();
            let is_told =
                if found.is_error() { built.refusals.contains(&words) } else { warnings.join("\n").contains(&words) };
            assert!(is_told, "the build step left out:\n{words}");
        }
        assert_eq!(built.refusals.len(), checked.diagnostics.iter().filter(|found| found.is_error()).count());
        assert!(!built.rust.is_empty(), "{} left no names", mistake.id);
    }
}

#[test]
fn a_folder_is_watched_whole() {
    let out_dir = tempfile::tempdir().unwrap();
    let built = build(Path::new("tests/doors/content"), out_dir.path());
    assert_eq!(built.cargo, "cargo::rerun-if-changed=tests/doors/content\n");
    assert_eq!(built.refusals, [""; 0]);
}

#[test]
fn a_missing_path_is_refused_and_still_watched() {
    let out_dir = tempfile::tempdir().unwrap();
    let built = build(Path::new("no/such/content"), out_dir.path());
    assert!(built.cargo.starts_with("cargo::rerun-if-changed=no/such/content\n"), "{}", built.cargo);
    assert!(built.refusals[0].contains("no/such/content"), "{:?}", built.refusals);
}

#[test]
fn a_name_must_not_lead_out_of_the_folder() {
    let out_dir = tempfile::tempdir().unwrap();
    let error = Build::new("../game").add("tests/doors/content").compile_into(out_dir.path()).unwrap_err();
    assert_eq!(error.to_string(), "its name must be fit for a file's, like \"raid\"");
    assert_eq!(fs::read_dir(out_dir.path()).unwrap().count(), 0);
}

#[test]
fn a_catalog_needs_a_path() {
    let out_dir = tempfile::tempdir().unwrap();
    assert!(Build::new("game").compile_into(out_dir.path()).unwrap_err().to_string().contains("call .add("));
}

#[test]
fn a_file_as_notepad_saves_it_is_built() {
    let out_dir = tempfile::tempdir().unwrap();
    let built = build(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/doors/from notepad"), out_dir.path());
    assert!(built.refusals.is_empty() && !built.rust.is_empty(), "{:?}", built.refusals);
}

#[test]
fn a_sheet_is_watched_even_outside_the_content_and_while_it_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let (rules, sheet) = (folder.path().join("rules.ledger"), folder.path().join("beasts.csv"));
    fs::write(&rules, "template Beast(name)\n  archetype {name}\nuse Beast for each row of \"beasts.csv\"\n").unwrap();
    let watching = format!("cargo::rerun-if-changed={}\n", sheet.display()).replace('\\', "/");
    let missing = build(&rules, folder.path());
    assert!(missing.cargo.contains(&watching) && missing.refusals[0].contains("beasts.csv"), "{}", missing.cargo);
    fs::write(&sheet, "Name\nOgre\n").unwrap();
    let built = build(&rules, folder.path());
    assert!(built.cargo.contains(&watching) && built.refusals.is_empty(), "{}", built.cargo);
}
