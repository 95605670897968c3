//! Completion: the forms that may start a line, and the keywords and names that may come next in one.

mod names;
mod spelling;

use crate::internal::model::{NumberKey, Space};
use crate::internal::tree::RenamedKind;
use crate::internal::{Context, Dialect, Form, TokenKind, tokens};
use lsp_types::{CompletionItem, CompletionItemKind, CompletionParams, CompletionResponse, Documentation};

use super::index::spaces_of;
use super::statement::{Statement, statements_before};
use super::workspace::Workspace;
use names::Names;

pub fn complete(workspace: &mut Workspace, params: CompletionParams) -> Option<CompletionResponse> {
    let (project, cursor) = workspace.cursor(&params.text_document_position)?;
    if project.sources().is_sheet(cursor.file) {
        return None;
    }
    let (file, dialect) = (project.file(cursor.file), project.dialect(cursor.file));
    let line_start = file.line_start(file.line_of(cursor.start)) as usize;
    let typed = &file.text()[line_start..cursor.start as usize];
    let word_start = match tokens(typed, dialect).pop() {
        Some((_, TokenKind::Comment | TokenKind::Text)) => return None,
        Some((bytes, TokenKind::Number)) if bytes.end == typed.len() => return None,
        Some((bytes, TokenKind::Word)) if bytes.end == typed.len() => line_start + bytes.start,
        _ => cursor.start as usize,
    };
    let mut above = statements_before(file, dialect, word_start);
    let statement = above.pop()?;
    let outer = enclosing(&above, &statement, dialect);
    let mut contexts = contexts(&outer, dialect);
    contexts.retain(|&context| context != Context::PlayFile || !typed.starts_with(char::is_whitespace));
    let forms = Form::all().into_iter().filter(|form| contexts.contains(&form.context));
    let mut names = Names::new(&project, cursor, &outer);
    match statement.words[..] {
        [] => {
            names.items.extend(forms.filter_map(opening));
            if contexts.contains(&Context::Effect) {
                names.offer("STAT");
                names.numbers();
                NumberKey::BUILT_IN.into_iter().for_each(|line| names.offer(line));
            }
        }
        [.., owner, "."] => names.members(owner),
        ["catalog" | "patch" | "replay", ..] if dialect == Dialect::Play => {}
        ["renamed", word, .., "to"] => {
            let kinds = RenamedKind::ALL.into_iter().filter(|(known, _)| *known == word);
            kinds.flat_map(|(_, kind)| spaces_of(kind)).for_each(|&space| names.space(space));
        }
        [_, .., "tag" | "tags", "of"] => names.offer("FAMILY"),
        ["replace", "let"] => names.space(Space::Constant),
        ["expect", "dropped"] => ["no", "DEFINITION"].into_iter().for_each(|next| names.offer(next)),
        ["expect", "dropped", "no"] | ["expect", "meta", _, "of"] => names.offer("DEFINITION"),
        [_, ..] if contexts.contains(&Context::Table) => names.table_line(),
        _ => spelling::what_follows(&statement.words, forms).into_iter().for_each(|next| names.offer(next)),
    }
    let mut items = names.items;
    items.sort_by(|a, b| (&a.label, &a.detail).cmp(&(&b.label, &b.detail)));
    items.dedup_by(|a, b| a.label == b.label);
    Some(CompletionResponse::Array(items))
}

/// The statements that this one is under, innermost first.
fn enclosing<'s, 't>(above: &'s [Statement<'t>], statement: &Statement, dialect: Dialect) -> Vec<&'s Statement<'t>> {
    if dialect == Dialect::Play {
        // A play's steps are under it whether or not they are indented.
        return Vec::from_iter(above.iter().rfind(|it| matches!(it.words[..], ["play" | "setup", ..])));
    }
    let mut indent = statement.indent;
    let is_outer = |other: &&Statement| {
        let is_outer = other.indent < indent;
        indent = indent.min(other.indent);
        is_outer
    };
    above.iter().rev().filter(is_outer).collect()
}

fn contexts(outer: &[&Statement], dialect: Dialect) -> Vec<Context> {
    let heading = outer.first().map_or(&[][..], |statement| &statement.words);
    let own: &[Context] = match (dialect, heading) {
        (Dialect::Play, []) => &[Context::PlayFile],
        (Dialect::Play, _) => &[Context::Play, Context::PlayFile],
        (_, [] | ["template", _, "(", ..]) => &[Context::Catalog],
        _ => match heading.iter().find(|word| !matches!(**word, "extend" | "replace" | "template")).copied() {
            Some("effect") => &[Context::Effect],
            Some("ability") => &[Context::Ability, Context::Step],
            Some("archetype") => &[Context::Archetype],
            Some("table") => &[Context::Table],
            _ => &[Context::Step],
        },
    };
    [own, &[Context::Anywhere]].concat()
}

/// The keywords that start a form, if it starts with any.
fn opening(form: &Form) -> Option<CompletionItem> {
    let lead = form.lead().collect::<Vec<_>>().join(" ");
    (!lead.is_empty()).then(|| item(&lead, CompletionItemKind::KEYWORD, form.spelling, form.meaning))
}

fn item(label: &str, kind: CompletionItemKind, detail: &str, comment: &str) -> CompletionItem {
    CompletionItem {
        label: label.to_owned(),
        kind: Some(kind),
        detail: (!detail.is_empty()).then(|| detail.to_owned()),
        documentation: (!comment.is_empty()).then(|| Documentation::String(comment.to_owned())),
        ..CompletionItem::default()
    }
}
