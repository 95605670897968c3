//! Renaming. The renamed files are compiled first, so a rename that would break them is refused with the reason.

use std::collections::BTreeMap;
use std::path::Path;

use crate::internal::{Dialect, RESERVED, SourceFile, TokenKind, tokens};
use lsp_types::{PrepareRenameResponse, RenameParams, TextDocumentPositionParams, TextEdit, WorkspaceEdit};

use super::navigate::{Found, Place, everywhere};
use super::place::range_of;
use super::project::Project;
use super::workspace::Workspace;

pub fn prepare(
    workspace: &mut Workspace,
    at: TextDocumentPositionParams,
) -> Result<Option<PrepareRenameResponse>, String> {
    let Some((project, cursor)) = workspace.cursor(&at) else { return Ok(None) };
    let Some(name) = project.index().at(cursor).first().map(|mention| mention.span) else { return Ok(None) };
    refuse_if_fixed(&everywhere(workspace, &project, cursor))?;
    Ok(Some(PrepareRenameResponse::Range(range_of(project.file(name.file), name.range()))))
}

pub fn rename(workspace: &mut Workspace, params: RenameParams) -> Result<Option<WorkspaceEdit>, String> {
    let name = params.new_name.as_str();
    if tokens(name, Dialect::Catalog) != [(0..name.len(), TokenKind::Word)] || name.contains('{') {
        return Err(format!("'{name}' is not a name: write letters, digits and _, starting with a letter"));
    }
    if RESERVED.contains(&name) {
        return Err(format!("'{name}' is a reserved word"));
    }
    // The edit must fit files that have changed on disk since they were read.
    workspace.rescan();
    let Some((project, cursor)) = workspace.cursor(&params.text_document_position) else { return Ok(None) };
    let found = everywhere(workspace, &project, cursor);
    if found.places.is_empty() {
        return Ok(None);
    }
    refuse_if_fixed(&found)?;
    let mut by_file: BTreeMap<&Path, Vec<&Place>> = BTreeMap::new();
    found.places.iter().for_each(|((path, _), place)| by_file.entry(path).or_default().push(place));
    refuse_if_it_breaks(workspace, &found, &by_file, name)?;
    let edit = |place: &&Place| {
        TextEdit::new(range_of(place.project.file(place.span.file), place.span.range()), name.to_owned())
    };
    let changes = by_file
        .iter()
        .filter_map(|(path, places)| Some((workspace.files.uri(path)?, places.iter().map(edit).collect())));
    Ok(Some(WorkspaceEdit::new(changes.collect())))
}

fn written(place: &Place) -> &str {
    place.project.sources().text(place.span)
}

fn refuse_if_fixed(found: &Found) -> Result<(), String> {
    if let Some(pasted) = found.places.values().map(written).find(|text| text.contains('{')) {
        return Err(format!("a template makes this name from {pasted}: change the template or its argument"));
    }
    match found.places.values().any(|place| place.defines) {
        true => Ok(()),
        false => Err("this name is built in".to_owned()),
    }
}

fn refuse_if_it_breaks(
    workspace: &Workspace,
    found: &Found,
    by_file: &BTreeMap<&Path, Vec<&Place>>,
    name: &str,
) -> Result<(), String> {
    let mut texts = workspace.files.unsaved();
    for (path, places) in by_file {
        let (old, mut text, mut copied) = (places[0].project.file(places[0].span.file).text(), String::new(), 0);
        for bytes in places.iter().map(|place| place.span.range()) {
            text.extend([&old[copied..bytes.start], name]);
            copied = bytes.end;
        }
        texts.insert(path.to_path_buf(), SourceFile::of_text("", text + &old[copied..]));
    }
    let errors = |project: &Project| -> BTreeMap<_, _> {
        let errors = project.compilation.diagnostics.iter().filter(|found| found.is_error());
        let errors = errors.filter(|error| error.span().is_none_or(|span| project.covers(span)));
        errors.map(|error| ((error.file().map(str::to_owned), error.line()), error.message().to_owned())).collect()
    };
    for project in &found.projects {
        let (before, renamed) = (errors(project), Project::compile(project.members.clone(), &texts, None));
        if let Some((_, message)) = errors(&renamed).into_iter().find(|(line, _)| !before.contains_key(line)) {
            return Err(format!("after renaming it to {name}, {message}"));
        }
    }
    Ok(())
}
