//! Catalogs loaded from text, and worlds to start from.

use std::collections::BTreeSet;
use std::fs;

use ledger_files::{Loaded, Loader};
use ledger_runtime::{Catalog, World};
use serde_json::Value;

use crate::orders::{give, muster};
use crate::rules;

/// The kinds of record that the save format has, as it lists them on meeting another.
pub fn every_kind_of_record() -> impl Iterator<Item = String> {
    let save = serde_json::json!(["ledger save", 1, [{"?": 0}], 0]);
    let error = serde_json::from_value::<ledger_runtime::SavedWorld>(save).unwrap_err().to_string();
    error.split('`').skip(3).step_by(2).map(str::to_owned).collect::<Vec<_>>().into_iter()
}

/// The name and the text of each file of the every-form catalog.
pub fn files() -> Vec<(String, String)> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/every-form/content")).expect("it is in the crate");
    let paths: BTreeSet<_> = folder.flatten().map(|entry| entry.path()).collect();
    paths.iter().map(|path| (path.display().to_string(), fs::read_to_string(path).expect("it is text"))).collect()
}

/// The catalog that is these files, after replacing each text, which must be in one of them.
pub fn patched<C: Catalog>(mut files: Vec<(String, String)>, edits: &[(&str, &str)]) -> Loaded<C> {
    for (old, new) in edits {
        let (_, text) = files.iter_mut().find(|(_, text)| text.contains(old)).unwrap_or_else(|| panic!("no {old:?}"));
        *text = text.replace(old, new);
    }
    loader(files).load().unwrap_or_else(|refusal| panic!("{refusal}"))
}

pub fn loader(files: Vec<(String, String)>) -> Loader {
    files.into_iter().fold(Loader::new(), |loader, (name, text)| match name.ends_with(".csv") {
        true => loader.add_sheet(name, text),
        false => loader.add_text(name, text),
    })
}

/// The every-form catalog, loaded, with some edits.
pub fn loaded(edits: &[(&str, &str)]) -> Loaded<rules::Catalog> {
    patched(files(), edits)
}

/// An every-form world, after this many random orders.
pub fn fight(seed: u64, orders: u64) -> rules::World {
    let mut world = rules::World::new(seed);
    muster(&mut world).expect("an empty world has room");
    (0..orders).for_each(|order| _ = give(&mut world, seed << 32 | order));
    world
}

pub fn json(world: &World<impl Catalog>) -> Value {
    serde_json::to_value(world.save()).expect("a save is valid JSON")
}

pub fn records(world: &World<impl Catalog>) -> Vec<Value> {
    json(world)[2].as_array().cloned().unwrap_or_default()
}

pub fn kinds_of_record(world: &World<impl Catalog>) -> BTreeSet<String> {
    records(world).iter().filter_map(Value::as_object).flat_map(|record| record.keys().cloned()).collect()
}

/// The first record at which two worlds differ.
pub fn difference(left: &World<impl Catalog>, right: &World<impl Catalog>) -> String {
    let (left, right) = (records(left), records(right));
    let at = left.iter().zip(&right).take_while(|(left, right)| left == right).count();
    let around = |records: &[Value]| Value::from(records[at.saturating_sub(3)..records.len().min(at + 2)].to_vec());
    format!("the worlds differ at record {at}:\n{}\n{}", around(&left), around(&right))
}
