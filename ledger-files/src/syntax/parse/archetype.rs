//! The lines of an archetype.

use super::{Parser, Statement};
use crate::syntax::Context;
use crate::syntax::tree::{ArchetypeLine as Line, Node, Tags};

const fn line(spelling: &'static str, meaning: &'static str, read: fn(&mut Parser) -> Line) -> Statement<Line> {
    Statement::new(Context::Archetype, spelling, meaning, read)
}

pub(super) static LINES: &[Statement<Line>] = &[
    line("tags TAG…", "Tags that its actors always have", |p| Line::Tags(Tags { also: false, tags: p.tags() })),
    line("also tags TAG…", "Tags beside its template's", |p| Line::Tags(Tags { also: true, tags: p.tags() })),
    line("base STAT N", "A stat's value before any term", |p| Line::Base { stat: p.path(), value: p.expr() }),
    line("full POOL…", "Pools that its actors have, starting at their max", |p| Line::Full(p.names())),
    line("start POOL N", "A pool that its actors have, and what it starts at", |p| Line::Start {
        pool: p.name(),
        value: p.expr(),
    }),
    line("set PROPERTY = VALUE", "A property's first value", |p| Line::Set {
        property: p.name(),
        value: p.after("=", Parser::expr),
    }),
    line("has EFFECT…", "Effects applied as an actor is made, in order", |p| Line::Has(p.names())),
    line("grants ABILITY…", "Abilities that its actors may use", |p| Line::Grants(p.names())),
    line("auto ABILITY…", "Abilities that its actors use by themselves", |p| Line::Auto(p.names())),
    line("gives EFFECT|ABILITY…", "What an item gives its keeper while in a `gives` pile", |p| {
        Line::Gives(p.names())
    }),
    line("meta KEY = \"TEXT\"|N", "Data for the game, in which each {EXPR} is filled in", |p| Line::Meta(p.meta())),
];

/// Reads one line onto `lines`, and says whether it is whole.
pub(super) fn read_line(p: &mut Parser, lines: &mut Vec<Node<Line>>) -> bool {
    let Some(statement) = p.choose_or_guess(LINES) else {
        p.refuse_statement(Context::Archetype);
        return false;
    };
    let read = p.statement(statement);
    lines.extend((!read.broken).then_some(read.node));
    !read.broken
}
