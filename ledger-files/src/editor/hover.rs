//! What is shown under the pointer: a definition with its comment, or a form's spelling.

use crate::internal::{Form, Mistake, Span, Symbol, TokenKind, forms_used, tokens};
use lsp_types::{Hover, HoverContents, HoverParams, MarkupContent, MarkupKind};

use super::index::{Meaning, Mention};
use super::place::range_of;
use super::project::Project;
use super::statement::statement_start;
use super::workspace::Workspace;

/// Hundreds of abilities may each define a number of one name.
const MOST_CARDS: usize = 5;

pub fn hover(workspace: &mut Workspace, params: HoverParams) -> Option<Hover> {
    let (project, cursor) = workspace.cursor(&params.text_document_position_params)?;
    let (span, value) = of_name(&project, cursor).or_else(|| of_keyword(&project, cursor))?;
    let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value });
    Some(Hover { contents, range: Some(range_of(project.file(span.file), span.range())) })
}

fn of_name(project: &Project, cursor: Span) -> Option<(Span, String)> {
    let index = project.index();
    let describe = |definition: &Mention| {
        let line = project.file(definition.span.file).line(project.sources().line(definition.span));
        card(line.trim(), comment(project, &definition.meaning))
    };
    let cards: Vec<_> = index.definitions(cursor).into_iter().take(MOST_CARDS).map(describe).collect();
    let name = index.at(cursor).first()?.span;
    (!cards.is_empty()).then(|| (name, cards.join("\n\n---\n\n")))
}

/// The comment above what is meant; empty if there is none.
fn comment<'p>(project: &'p Project, meaning: &Meaning) -> &'p str {
    match meaning {
        Meaning::Symbol(Symbol::Definition(space, index)) => &project.compilation.model.head_at(*space, *index).doc,
        Meaning::Template(name) => project.index().templates.get(name).and_then(|it| it.doc.as_deref()).unwrap_or(""),
        Meaning::Symbol(_) | Meaning::Parameter(_) | Meaning::Number(_) => "",
    }
}

fn of_keyword(project: &Project, cursor: Span) -> Option<(Span, String)> {
    let (file, dialect) = (project.file(cursor.file), project.dialect(cursor.file));
    let words = tokens(file.text(), dialect).into_iter().filter(|(_, kind)| *kind == TokenKind::Word);
    let span = words.map(|(bytes, _)| Span::new(cursor.file, bytes)).find(|word| word.contains(cursor))?;
    let (word, after) = (project.sources().text(span), &file.text()[span.end as usize..]);
    if let Some(warning) = Mistake::find(word).filter(|mistake| mistake.id == word) {
        return Some((span, format!("**{word}** {}\n\n{}", warning.name, warning.explanation)));
    }
    let start = statement_start(file, dialect, span.start as usize) as u32;
    let mut forms = forms_used(project.sources(), cursor.file, dialect);
    forms.retain(|(at, form)| (start..=span.start).contains(&at.start) && form.keywords().any(|it| it == word));
    let function = Form::function(word).filter(|_| after.starts_with('('));
    let form = function.or(forms.last().map(|(_, form)| *form))?;
    Some((span, card(form.spelling, form.meaning)))
}

fn card(code: &str, words: &str) -> String {
    format!("```ledger\n{}\n```\n\n{words}", code.replace("```", "'''")).trim_end().to_owned()
}
