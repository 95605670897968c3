//! Where `move` and `create` put an actor in a pile.

use super::Parser;
use crate::syntax::tree::{Position, StepKind};

/// The words of a position. A tag in the step's query may be spelled as any of them.
pub(super) const WORDS: &[&str] = &["before", "after", "anywhere", "copy"];

/// Whether the line ends `before|after PATH`. One that ends `to PATH.PILE` never does, whatever its tags are named.
pub(super) fn is_beside(p: &Parser) -> bool {
    let mut last = p.cursor.end - 1;
    while last > p.cursor.at + 2 && p.lexed.word(last - 1) == "." {
        last -= 2;
    }
    last > p.cursor.at + 2 && matches!(p.lexed.word(last - 1), "before" | "after") && p.lexed.word(last - 2) != "."
}

pub(super) fn move_beside(p: &mut Parser) -> StepKind {
    p.end_lists_at(&["before", "after"]);
    let (who, before) = (p.who(), p.one_of(&[("before", true), ("after", false)]));
    StepKind::Move { who, to: if before { Position::Before(p.path()) } else { Position::After(p.path()) } }
}

pub(super) fn move_to(p: &mut Parser) -> StepKind {
    let who = p.who();
    p.expect("to");
    let to = match p.flag("top of") {
        Some(_) => Position::Top(p.path()),
        None => anywhere(p).unwrap_or_else(|| Position::Bottom(p.path())),
    };
    StepKind::Move { who, to }
}

/// `[in PATH.PILE | before|after PATH | anywhere in PATH.PILE [using STREAM]]`
pub(super) fn position(p: &mut Parser) -> Option<Position> {
    (p.clause("in", Parser::path).map(Position::Bottom))
        .or_else(|| p.clause("before", Parser::path).map(Position::Before))
        .or_else(|| p.clause("after", Parser::path).map(Position::After))
        .or_else(|| anywhere(p))
}

fn anywhere(p: &mut Parser) -> Option<Position> {
    // `anywhere.Bag` is the pile of a local of that name.
    p.flag_if("anywhere in", p.ahead(1) != ".")?;
    Some(Position::Anywhere { pile: p.path(), using: p.clause("using", Parser::name) })
}
