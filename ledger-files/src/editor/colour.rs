//! Semantic tokens, which give an editor with no grammar its colours, and tell any editor what each name is.

use std::collections::{BTreeMap, BTreeSet};

use crate::internal::model::{Event, Space};
use crate::internal::{Form, RESERVED, Symbol, TokenKind, tokens};
use lsp_types::{
    SemanticToken, SemanticTokenType, SemanticTokens, SemanticTokensLegend, SemanticTokensParams, SemanticTokensResult,
};

use super::index::Meaning;
use super::workspace::Workspace;

const COLOURS: [&str; 12] = [
    "keyword",
    "comment",
    "string",
    "number",
    "operator",
    "function",
    "variable",
    "parameter",
    "property",
    "type",
    "event",
    "enumMember",
];

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend { token_types: COLOURS.map(SemanticTokenType::new).into(), token_modifiers: Vec::new() }
}

pub fn colours(workspace: &mut Workspace, params: SemanticTokensParams) -> Option<SemanticTokensResult> {
    let parts = workspace.parts_at(&params.text_document.uri);
    parts.first().filter(|(project, file)| !project.sources().is_sheet(*file))?;
    let mentions = parts.iter().flat_map(|(project, file)| project.index_of(*file).all());
    // Of a name's meanings the first is kept, so that an effect is not coloured as its tag.
    let names: BTreeMap<_, _> = mentions.rev().map(|mention| (mention.span.start as usize, &mention.meaning)).collect();
    let (file, dialect) = parts.first().map(|(project, file)| (project.file(*file), project.dialect(*file)))?;
    let keywords: BTreeSet<_> =
        Form::all().into_iter().flat_map(Form::keywords).chain(RESERVED.iter().copied()).collect();
    let (text, mut data, mut last_line, mut last_start) = (file.text(), Vec::new(), 1, 0);
    let units = |text: &str| text.encode_utf16().count() as u32;
    for (bytes, kind) in tokens(text, dialect) {
        let word = &text[bytes.clone()];
        let colour = match (kind, names.get(&bytes.start)) {
            (TokenKind::Comment, _) => "comment",
            (TokenKind::Text, _) => "string",
            (TokenKind::Number, _) => "number",
            (TokenKind::Symbol, _) if matches!(word, "." | "," | "(" | ")") => continue,
            (TokenKind::Symbol, _) => "operator",
            (TokenKind::Word, Some(meaning)) => of_meaning(meaning),
            _ if text[..bytes.start].ends_with('.') => "property",
            _ if text[bytes.end..].starts_with('(') && Form::function(word).is_some() => "function",
            _ if keywords.contains(word) => "keyword",
            _ if Event::BUILT_IN.iter().any(|(name, _)| *name == word) => "event",
            _ => continue,
        };
        let line = file.line_of(bytes.start as u32);
        let from = if line == last_line { last_start } else { file.line_start(line) as usize };
        data.push(SemanticToken {
            delta_line: line - last_line,
            delta_start: units(&text[from..bytes.start]),
            length: units(word),
            token_type: COLOURS.iter().position(|it| *it == colour)? as u32,
            token_modifiers_bitset: 0,
        });
        (last_line, last_start) = (line, bytes.start);
    }
    Some(SemanticTokensResult::Tokens(SemanticTokens { result_id: None, data }))
}

fn of_meaning(meaning: &Meaning) -> &'static str {
    match meaning {
        Meaning::Template(_) => "function",
        Meaning::Parameter(_) => "parameter",
        Meaning::Symbol(Symbol::Local(_) | Symbol::Var(..)) | Meaning::Number(_) => "variable",
        Meaning::Symbol(Symbol::Definition(space, _)) => match space {
            Space::Effect | Space::Ability | Space::Archetype | Space::Table => "type",
            Space::Stat | Space::Pool | Space::Link | Space::Global | Space::Property | Space::Pile => "property",
            Space::Event => "event",
            _ => "enumMember",
        },
    }
}
