//! Diagnostics as the editor shows them, and the edits that mend a file: quick fixes and formatting.

use std::rc::Rc;

use crate::internal::{FileId, Fix, Span, format};
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, Diagnostic, DiagnosticRelatedInformation,
    DiagnosticSeverity, DocumentFormattingParams, NumberOrString, TextDocumentPositionParams, TextEdit, WorkspaceEdit,
};

use super::place::range_of;
use super::project::Project;
use super::statement::statement_start;
use super::workspace::Workspace;

/// `parts` are as [`Workspace::parts`] gives them.
pub fn of_file(workspace: &Workspace, parts: &[(Rc<Project>, FileId)]) -> Vec<Diagnostic> {
    let mut all = Vec::new();
    for (project, file) in parts {
        if let Err(why) = &project.members.catalog {
            all.extend(project.named_at.iter().filter(|span| span.file == *file).map(|span| Diagnostic {
                severity: Some(DiagnosticSeverity::ERROR),
                source: Some("ledger".to_owned()),
                ..Diagnostic::new_simple(range_of(project.file(*file), span.range()), why.clone())
            }));
        }
        all.extend(project.diagnostics_in(*file).map(|(found, span)| shown(workspace, project, found, span)));
    }
    all.sort_by_key(|diagnostic| diagnostic.range.start);
    all
}

fn shown(workspace: &Workspace, project: &Project, found: &crate::Diagnostic, span: Span) -> Diagnostic {
    let notes = [("form", found.form()), ("help", found.help())];
    let notes = notes.into_iter().filter_map(|(word, note)| Some(format!("\n{word}: {}", note?)));
    let related = found.places().iter().skip(1).filter_map(|place| {
        Some(DiagnosticRelatedInformation {
            location: workspace.location(project, place.span)?,
            message: place.label.clone(),
        })
    });
    Diagnostic {
        range: range_of(project.file(span.file), span.range()),
        severity: Some(if found.is_error() { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
        code: Some(NumberOrString::String(found.id().to_owned())),
        source: Some("ledger".to_owned()),
        message: found.message().to_owned() + &notes.collect::<String>(),
        related_information: Some(related.collect()).filter(|related: &Vec<_>| !related.is_empty()),
        ..Diagnostic::default()
    }
}

/// The cures of the diagnostics on the lines asked about, and then an `allow` for each warning.
pub fn quick_fixes(workspace: &mut Workspace, params: CodeActionParams) -> Option<Vec<CodeActionOrCommand>> {
    let at = TextDocumentPositionParams::new(params.text_document, params.range.start);
    let (project, text) = workspace.cursor(&at)?;
    let mut actions = Vec::new();
    for (found, span) in project.diagnostics_in(text.file) {
        let diagnostic = shown(workspace, &project, found, span);
        if diagnostic.range.end.line < params.range.start.line || params.range.end.line < diagnostic.range.start.line {
            continue;
        }
        let cure = found.fix().map(|fix| (title(&project, fix), fix.clone(), true));
        let silence = (!found.is_error() && !project.sources().is_sheet(span.file))
            .then(|| (format!("Allow {} here", found.id()), allow(&project, found.id(), span), false));
        for (title, fix, is_cure) in cure.into_iter().chain(silence) {
            let Some(location) = workspace.location(&project, fix.span) else { continue };
            let replacement = fix.replacement.replace("\r\n", "\n").replace('\n', newline(&project, fix.span.file));
            actions.push(CodeAction {
                title,
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![diagnostic.clone()]),
                edit: Some(WorkspaceEdit::new(
                    [(location.uri, vec![TextEdit::new(location.range, replacement)])].into(),
                )),
                is_preferred: Some(is_cure),
                ..CodeAction::default()
            });
        }
    }
    actions.sort_by_key(|action| action.is_preferred != Some(true));
    actions.dedup_by(|a, b| a.edit == b.edit);
    Some(actions.into_iter().map(CodeActionOrCommand::CodeAction).collect())
}

fn title(project: &Project, fix: &Fix) -> String {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    match (words(project.sources().text(fix.span)), words(&fix.replacement)) {
        (old, new) if new.is_empty() => format!("Delete '{old}'"),
        (old, new) if old.is_empty() => format!("Add '{new}'"),
        (_, new) => format!("Write '{new}'"),
    }
}

fn newline(project: &Project, file: FileId) -> &'static str {
    if project.file(file).text().contains("\r\n") { "\r\n" } else { "\n" }
}

/// An `allow` line above the statement that holds `span`.
fn allow(project: &Project, id: &str, span: Span) -> Fix {
    let file = project.file(span.file);
    let start = statement_start(file, project.dialect(span.file), span.start as usize);
    let line = file.line(file.line_of(start as u32));
    let indent = &line[..line.len() - line.trim_start().len()];
    Fix { span: Span::new(span.file, start..start), replacement: format!("{indent}allow {id}\n") }
}

/// Nothing for a file with syntax errors, which are on show already.
pub fn formatting(workspace: &mut Workspace, params: DocumentFormattingParams) -> Option<Vec<TextEdit>> {
    let (project, text) = workspace.whole(&params.text_document.uri)?;
    let formatted = format(project.sources(), text.file, project.dialect(text.file)).ok()?;
    let file = project.file(text.file);
    Some(Vec::from_iter((formatted != file.text()).then(|| TextEdit::new(range_of(file, text.range()), formatted))))
}
