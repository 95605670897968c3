//! Each id's explanation is true of its examples.

use ledger_files::internal::Mistake;

use crate::{compile_example, ids};

/// The ids that reading, expanding and resolving give. The whole-catalog checks test their own.
fn ours() -> impl Iterator<Item = &'static Mistake> {
    let is_ours = |id: &str| id < "L0330" || ("L0400"..="L0502").contains(&id) || id == "L0915";
    Mistake::all().into_iter().filter(move |mistake| is_ours(mistake.id))
}

#[test]
fn ids_and_names_are_unique() {
    for mistake in Mistake::all() {
        let twins = Mistake::all().into_iter().filter(|other| other.id == mistake.id || other.name == mistake.name);
        assert_eq!(twins.count(), 1, "{} {}", mistake.id, mistake.name);
    }
}

#[test]
fn each_wrong_example_gives_its_id_alone() {
    for mistake in ours() {
        let compiled = compile_example("", mistake.wrong);
        assert_eq!(ids(&compiled), [mistake.id], "{:?}", compiled.diagnostics);
        insta::assert_snapshot!(mistake.name, format!("{}\n{}", mistake.wrong, compiled.diagnostics[0]), mistake.id);
    }
}

#[test]
fn each_right_example_is_clean() {
    for mistake in ours() {
        let compiled = compile_example("", mistake.right);
        assert!(compiled.diagnostics.is_empty(), "{}: {:?}", mistake.id, compiled.diagnostics);
    }
}
