//! Text in quotes, and the cells of a spreadsheet.

use super::{Expr, Name, Node};
use crate::source::Span;

/// `meta KEY = "TEXT"|N`
#[derive(Clone, Debug)]
pub struct Meta {
    pub key: Name,
    pub value: MetaValue,
}

#[derive(Clone, Debug)]
pub enum MetaValue {
    Number(Expr),
    Text(Text),
}

#[derive(Clone, Debug)]
pub struct Text {
    /// With its quotes.
    pub span: Span,
    /// Two `Words` may stand side by side.
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug)]
pub enum Piece {
    /// With its escapes undone.
    Words(String),
    /// `{EXPR}`
    Value(Expr),
}

/// An argument that has not been read yet, since only its use says whether it is a text or a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unread {
    /// `"TEXT"`, whose span has the quotes. It can be only a text.
    Quoted,
    /// A cell, whose span lacks any quotes and spaces round it. An empty one stands for its parameter's default.
    Cell {
        /// It is in quotes, so a quote in it is doubled.
        in_quotes: bool,
        /// A comma between digits is a decimal point.
        decimal_comma: bool,
    },
}

/// `use NAME for each row of "FILE"`
#[derive(Clone, Debug)]
pub struct SheetUse {
    pub span: Span,
    pub name: Name,
    /// Without its quotes.
    pub file: Node<String>,
}
