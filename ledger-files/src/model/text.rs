//! `meta` lines: data for the game, which no rule reads. So no walk over a model comes to them.

use super::Formula;
use crate::source::Span;

/// `meta KEY = "TEXT"|N`.
#[derive(Clone, Debug)]
pub struct Meta {
    /// The line.
    pub span: Span,
    /// No other of its definition has the same.
    pub key: String,
    /// What it says.
    pub value: MetaValue,
}

/// What a `meta` line says.
#[derive(Clone, Debug)]
pub enum MetaValue {
    /// In millionths.
    Number(f64),
    /// No two pieces in a row are words.
    Text(Vec<Piece>),
}

/// A part of a text.
#[derive(Clone, Debug)]
pub enum Piece {
    /// As they are to be shown.
    Words(String),
    /// `{EXPR}`.
    Value {
        /// What a translation knows it by. Two pieces of a text have one name only if they are written alike.
        name: String,
        /// A number or a time.
        formula: Formula,
    },
}
