//! Going to a definition, and finding a name's uses.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use crate::internal::Span;
use lsp_types::{
    DocumentHighlight, DocumentHighlightKind, DocumentHighlightParams, GotoDefinitionParams, GotoDefinitionResponse,
    Location, ReferenceParams,
};

use super::place::range_of;
use super::project::Project;
use super::workspace::Workspace;

pub fn definition(workspace: &mut Workspace, params: GotoDefinitionParams) -> Option<GotoDefinitionResponse> {
    let (project, cursor) = workspace.cursor(&params.text_document_position_params)?;
    let definitions = project.index().definitions(cursor).into_iter();
    let locations: Vec<_> = definitions.filter_map(|mention| workspace.location(&project, mention.span)).collect();
    (!locations.is_empty()).then_some(GotoDefinitionResponse::Array(locations))
}

pub fn references(workspace: &mut Workspace, params: ReferenceParams) -> Option<Vec<Location>> {
    let (project, cursor) = workspace.cursor(&params.text_document_position)?;
    let found = everywhere(workspace, &project, cursor).places.into_values();
    let wanted = found.filter(|place| params.context.include_declaration || !place.defines);
    Some(wanted.filter_map(|place| workspace.location(&place.project, place.span)).collect())
}

pub fn highlights(workspace: &mut Workspace, params: DocumentHighlightParams) -> Option<Vec<DocumentHighlight>> {
    let (project, cursor) = workspace.cursor(&params.text_document_position_params)?;
    let mut mentions = project.index_of(cursor.file).linked(cursor);
    mentions.dedup_by_key(|mention| mention.span);
    let ranges = mentions.into_iter().map(|mention| range_of(project.file(cursor.file), mention.span.range()));
    Some(ranges.map(|range| DocumentHighlight { range, kind: Some(DocumentHighlightKind::TEXT) }).collect())
}

/// One place where a name is written.
pub struct Place {
    pub project: Rc<Project>,
    pub span: Span,
    pub defines: bool,
}

#[derive(Default)]
pub struct Found {
    /// By file and first byte.
    pub places: BTreeMap<(PathBuf, u32), Place>,
    /// Those that were searched.
    pub projects: Vec<Rc<Project>>,
}

/// Every mention of the name at the cursor, in each catalog that shares its file or the file that defines it: a base
/// game and each of its mods, with all their plays.
pub fn everywhere(workspace: &mut Workspace, project: &Project, cursor: Span) -> Found {
    let mut found = Found::default();
    let mut waiting = vec![(project.path(cursor.file).to_owned(), cursor.range())];
    while let Some((path, bytes)) = waiting.pop() {
        for project in workspace.projects(&path) {
            let is_searched = found.projects.iter().any(|searched| searched.members == project.members);
            let Some(file) = project.file_at(&path).filter(|_| !is_searched) else { continue };
            for mention in project.index().linked(Span::new(file, bytes.clone())) {
                let (span, path) = (mention.span, project.path(mention.span.file));
                let new = || Place { project: project.clone(), span, defines: false };
                let place = found.places.entry((path.to_owned(), span.start)).or_insert_with(new);
                if mention.defines && !std::mem::replace(&mut place.defines, true) {
                    waiting.push((path.to_owned(), span.range()));
                }
            }
            found.projects.push(project);
        }
    }
    found
}
