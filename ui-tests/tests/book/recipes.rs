//! Each recipe passes, and the end of its page is made from its files. `INSTA_UPDATE=always` rewrites it.

use std::path::{Path, PathBuf};

use ledger_files::internal::model::PoolId;
use ledger_files::internal::{
    Compilation, Context, Dialect, FileId, Form, Options, Pipeline, Reader, compile_play, format, forms_used,
};

use crate::copies::MARK;
use crate::page::page;
use crate::reference::Entry;
use crate::run::pass_line;
use crate::{assert_none, repository, rewrite};

const COOKBOOK: &str = "examples/cookbook";
const MARKER: &str = "<!-- The rest is made from the recipe's files, by the book's tests. -->\n";

#[test]
fn every_recipe_passes_and_its_page_shows_it() {
    let plays = Reader::new().find(&[repository().join(COOKBOOK)], "play").expect("the cookbook can be read");
    assert!(plays.len() >= 20, "only {} recipes were found", plays.len());
    let name = |play: &PathBuf| play.file_stem().expect("it is a file").to_string_lossy().into_owned();
    assert_none(plays.iter().map(name).filter_map(|name| check(&name).err().map(|why| format!("{name}: {why}"))));
}

fn check(name: &str) -> Result<(), String> {
    let listed = page("cookbook/index.md").is_some_and(|index| index.links.contains(&format!("{name}.md")));
    let page =
        page(&format!("cookbook/{name}.md")).filter(|_| listed).ok_or("cookbook/index.md lists no page for it")?;
    let (prose, _) = page.text.split_once(MARKER).ok_or(format!("its page lacks the line {MARKER}"))?;
    rewrite(page, &[prose, MARKER, &made_from_files(name)?].concat())
}

fn made_from_files(name: &str) -> Result<String, String> {
    let play = &format!("{COOKBOOK}/{name}.play");
    let mut reader = Reader::new().within(repository());
    let compiled =
        compile_play(&mut reader, Path::new(play), &Options::default()).map_err(|error| error.to_string())?;
    let (catalog, play_file) = (compiled.catalog.clone(), compiled.file);
    let passed = pass_line(compiled)?;

    let files: Vec<_> = catalog.sources.ids().filter(|&file| file != play_file).collect();
    let texts: Vec<_> = files.iter().copied().filter(|&file| !catalog.sources.is_sheet(file)).collect();
    let mut made = format!("\n[Open it in the playground](../playground/index.md#recipe={name}).\n\n## The catalog\n");
    for &file in &files {
        made += &listing(&catalog, file, Dialect::Catalog)?;
    }
    made += "\n## Its plays\n";
    made += &listing(&catalog, play_file, Dialect::Play)?;
    made += &format!("\n✓ {passed}\n");

    let paths = texts.iter().map(|&file| path(&catalog, file)).collect::<Vec<_>>().join(" ");
    let mut commands = format!("ledger check {paths}\nledger play {play}\n");
    for (pool, declared) in catalog.model.ranked::<PoolId>() {
        let (pool_name, pipeline) = (&declared.head.name, Pipeline::new(&catalog.model, &catalog.sources, pool));
        let pipeline = pipeline.to_string().replace('\\', "/");
        if pipeline.contains("\nbefore") {
            made += &format!("\n## What a change to {pool_name} meets\n\n```text\n{pipeline}```\n");
            commands += &format!("ledger pipeline {paths} {pool_name}\n");
        }
    }
    let forms = forms(&catalog, &texts)?.join(", ");
    Ok(made + &format!("\n## Run it\n\n```sh\n{commands}```\n\n## The forms it uses\n\n{forms}.\n"))
}

fn path(catalog: &Compilation, file: FileId) -> String {
    catalog.sources.file(file).name().replace('\\', "/")
}

fn listing(catalog: &Compilation, file: FileId, dialect: Dialect) -> Result<String, String> {
    let path = path(catalog, file);
    let text = catalog.sources.file(file).text().replace("\r\n", "\n");
    let fenced = |kind: &str| format!("\n`{path}`\n\n{MARK}../../../{path} -->\n```{kind}\n{text}```\n");
    if catalog.sources.is_sheet(file) {
        return Ok(fenced("text"));
    }
    if !format(&catalog.sources, file, dialect)
        .is_ok_and(|tidy| tidy.lines().eq(catalog.sources.file(file).text().lines()))
    {
        return Err(format!("{path} is not as `ledger format` would leave it"));
    }
    Ok(fenced(if dialect == Dialect::Play { "play" } else { "ledger" }))
}

/// A link into the reference for each form that the files use, in the order of the forms' first words.
fn forms(catalog: &Compilation, files: &[FileId]) -> Result<Vec<String>, String> {
    let entries = Entry::all();
    let mut links = Vec::new();
    for (_, form) in files.iter().flat_map(|&file| forms_used(&catalog.sources, file, Dialect::Catalog)) {
        let Some(label) = label(form) else { continue };
        let entry = entries.iter().find(|entry| entry.gives(form)).ok_or(format!("the reference lacks {label}"))?;
        links.push(format!("[{label}](../{})", entry.link));
    }
    links.sort();
    links.dedup_by(|later, earlier| later.split(']').next() == earlier.split(']').next());
    Ok(links)
}

fn label(form: &Form) -> Option<String> {
    let lead = form.lead().collect::<Vec<_>>().join(" ");
    match form.context {
        Context::Function => form.keywords().next().map(|name| format!("`{name}()`")),
        Context::Effect if lead.is_empty() => Some("terms".to_owned()),
        _ => (!lead.is_empty()).then(|| format!("`{lead}`")),
    }
}
