//! Plays as a Rust test, run on a compiled catalog.

use std::path::Path;

use ledger_runtime::Catalog;
use ledger_runtime::internal::Rules;
use ledger_runtime::internal::tables::Tables;

use super::playables::Playables;
use super::run::Run;
use super::script::{Playable, Script};
use super::words::counted;
use crate::compile::{Catalogs, Options};
use crate::model::{self, Id, Model};
use crate::resolve::Pinned;
use crate::source::Reader;

const CURE: &str = "Make the play's `catalog` line name the files that were compiled. If a file was added to a folder \
                    that `ledger!` reads, touch the Rust file that calls the macro.";

/// Runs every play in a `.play` file, or under a folder, on the compiled catalog `C`.
///
/// Cargo runs tests in the package's folder, so that is where a relative path starts.
///
/// ```
/// # fn plays<Catalog: ledger_runtime::Catalog + Default>() {
/// ledger_files::play::test::<Catalog>("content/raid");
/// # }
/// ```
///
/// # Panics
///
/// With every failure, as `ledger play` prints them. Also if there is no play, if a file is unreadable or refused, or
/// if `C` is not the catalog that a play names.
#[track_caller]
pub fn test<C: Catalog + Default>(path: impl AsRef<Path>) {
    match run_all(path.as_ref(), &C::default()) {
        Ok(summary) => println!("{summary}"),
        Err(troubles) => panic!("\n{troubles}\n"),
    }
}

fn run_all(path: &Path, rules: &dyn Rules) -> Result<String, String> {
    let mut reader = Reader::new();
    let files = reader.find(&[path], "play").map_err(|unreadable| unreadable.to_string())?;
    let (mut plays, mut steps, mut troubles) = (0, 0, Vec::new());
    let pinned = Catalogs::new(Options { pinned: Pinned::of_tables(rules.tables()), ..Options::default() });
    let mut shared = Shared { pinned, as_written: Catalogs::default(), loaded: Playables::default() };
    for file in files {
        match prepare(&mut reader, &mut shared, &file, rules.tables()) {
            Ok((script, loaded)) => {
                for play in 0..script.plays() {
                    plays += 1;
                    steps += script.steps(play) as u64;
                    troubles.extend(judge(&script, &loaded, play, rules).err());
                }
            }
            Err(trouble) => troubles.push(trouble),
        }
    }
    if plays == 0 && troubles.is_empty() {
        troubles.push(format!("there is no play in {}", path.display()));
    }
    if !troubles.is_empty() {
        return Err(troubles.join("\n\n"));
    }
    Ok(format!("{}, {}, all passing", counted(plays, "play"), counted(steps, "step")))
}

/// Catalogs that are kept between play files, so that one which several name is compiled and loaded once.
struct Shared {
    /// With the compiled catalog's ids.
    pinned: Catalogs,
    as_written: Catalogs,
    loaded: Playables,
}

/// A file's plays, for the compiled catalog and for the one that its `catalog` line names.
fn prepare(
    reader: &mut Reader,
    shared: &mut Shared,
    file: &Path,
    tables: &Tables,
) -> Result<(Script, Playable), String> {
    let mut compile = |catalogs: &mut Catalogs| {
        let compiled = catalogs.play(reader, file).map_err(|unreadable| unreadable.to_string())?;
        let errors = compiled.catalog.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        let errors: Vec<_> = errors.map(ToString::to_string).collect();
        if errors.is_empty() { Ok(compiled) } else { Err(errors.join("\n\n")) }
    };
    let pinned = compile(&mut shared.pinned)?;
    if let Some(name) = first_uncompiled(&pinned.catalog.model, tables) {
        let file = file.display();
        return Err(format!("{file}: the compiled catalog is stale, or is another one: it has no {name}.\n{CURE}"));
    }
    Ok((Script::new(pinned, tables), shared.loaded.load(compile(&mut shared.as_written)?)))
}

/// Numbers and steps aren't in the tables, so only running a play on both catalogs shows that they differ there.
fn judge(script: &Script, loaded: &Playable, play: usize, rules: &dyn Rules) -> Result<(), String> {
    let on_compiled = Run::new(script, play, rules, None).and_then(|mut run| run.finish());
    let on_files = loaded.run(play, None).and_then(|mut run| run.finish());
    let (failure, passing) = match (on_compiled, on_files) {
        (Ok(()), Ok(())) => return Ok(()),
        (Err(failure), Err(_)) => return Err(failure.to_string()),
        (Err(failure), Ok(())) => (failure, "the files it names but not on the compiled catalog"),
        (Ok(()), Err(failure)) => (failure, "the compiled catalog but not on the files it names"),
    };
    Err(format!("{failure}\nIt passes on {passing}, so the compiled catalog is stale, or is another one.\n{CURE}"))
}

/// Something that the files define and the compiled catalog doesn't. Pinning puts such names after the compiled ones.
fn first_uncompiled(model: &Model, tables: &Tables) -> Option<String> {
    fn beyond<I: Id>(model: &Model, compiled: usize) -> Option<String> {
        I::entries(model).get(compiled).map(|entry| format!("{} {}", I::WORD, entry.as_ref().name))
    }
    let var = || {
        model.effects.iter().zip(tables.effects.iter()).find_map(|(effect, row)| {
            let is_compiled = |name: &str| tables[row.vars].iter().any(|var| tables.name(var.name) == name);
            let var = effect.vars.iter().find(|var| !is_compiled(&var.name))?;
            Some(format!("var {} in {}", var.name, effect.head.name))
        })
    };
    let declared_events = tables.events.len() - ledger_runtime::EventId::BUILT_IN.len();
    let names = [
        beyond::<model::ArchetypeId>(model, tables.archetypes.len()),
        beyond::<model::AbilityId>(model, tables.abilities.len()),
        beyond::<model::EffectId>(model, tables.effects.len()),
        beyond::<model::StatId>(model, tables.stats.len()),
        beyond::<model::PoolId>(model, tables.pools.len()),
        beyond::<model::LinkId>(model, tables.links.len()),
        beyond::<model::GlobalId>(model, tables.globals.len()),
        beyond::<model::PropertyId>(model, tables.properties.len()),
        beyond::<model::PileId>(model, tables.piles.len()),
        beyond::<model::FactId>(model, tables.facts.len()),
        beyond::<model::CommandId>(model, tables.commands.len()),
        beyond::<model::EventId>(model, declared_events),
        beyond::<model::TagId>(model, tables.tags.len()),
        beyond::<model::StreamId>(model, tables.streams.len()),
    ];
    names.into_iter().flatten().next().or_else(var)
}
