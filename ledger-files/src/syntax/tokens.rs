//! A text's tokens and comments, for an editor.

use std::ops::Range;

use super::Dialect;
use super::lex::{Kind, lex};
use crate::diagnostic::Diagnostics;
use crate::source::{FileId, SourceFile};

/// What a piece of text is, whatever stands around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A keyword or a name.
    Word,
    /// A number or a time.
    Number,
    /// An operator or a mark.
    Symbol,
    /// A text in quotes, or a play's title, paths, label or origin, which are read as they stand.
    Text,
    /// A comment, with its mark.
    Comment,
}

/// The bytes of each token and comment, in order. None runs past the end of its line.
pub fn tokens(text: &str, dialect: Dialect) -> Vec<(Range<usize>, TokenKind)> {
    let source = SourceFile::of_text("", text);
    let lexed = lex(FileId::default(), &source, dialect, &mut Diagnostics::new());
    let mut found = Vec::new();
    for row in &lexed.rows {
        for token in &lexed.tokens[row.tokens.start as usize..row.tokens.end as usize] {
            let kind = match token.kind {
                Kind::Word => TokenKind::Word,
                Kind::Number | Kind::Time(_) => TokenKind::Number,
                Kind::Symbol(_) => TokenKind::Symbol,
                Kind::Title | Kind::Text | Kind::Raw | Kind::Origin => TokenKind::Text,
            };
            found.push((token.start as usize..token.end as usize, kind));
        }
        if !row.comment.is_empty() {
            found.push((row.comment.start as usize..row.comment.end as usize, TokenKind::Comment));
        }
    }
    found
}
