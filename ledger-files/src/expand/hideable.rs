//! Deciding whether a rule's `oldest` and `repeating` are keywords.
//!
//! The catalog's own constant, pool or tag hides them where it could itself stand. The parser reads one file and can't
//! know those names, so there it reads both words as names.

use super::Expanded;
use super::templates::Writer;
use crate::source::Span;
use crate::syntax::tree::{DeclarationKind, Definition, EffectLine, Name, Order, Path, Rule};
use crate::syntax::{CLAUSE_ORDER, Form};

const REPEATING: &str = "repeating";

pub(super) fn decide(catalog: &mut Expanded, writer: &mut Writer) {
    let is_constant = catalog.constants.iter().any(|constant| constant.name.as_str() == "oldest");
    let is_named = |name: &Name| name.as_str() == REPEATING;
    let declared = || catalog.declarations.iter().map(|declaration| &declaration.kind);
    let is_pool = declared().any(|kind| matches!(kind, DeclarationKind::Pool(pool) if is_named(&pool.name)));
    let is_tag = declared()
        .any(|kind| matches!(kind, DeclarationKind::Tags { names, .. } if names.iter().any(is_named)))
        || defines(&catalog.effects)
        || defines(&catalog.abilities)
        || defines(&catalog.archetypes);
    for line in catalog.effects.iter_mut().flat_map(|effect| &mut effect.lines) {
        let EffectLine::Rule(rule) = &mut line.kind else { continue };
        if let Some(Order::Key(key)) = &rule.order
            && key.as_path().is_some_and(|path| path.is("oldest") && !is_constant)
        {
            rule.order = Some(Order::Oldest(key.span));
        }
        let filter = &mut rule.filter;
        let as_pool = filter.pool.take_if(|pool| is_named(pool) && !is_pool).map(|pool| pool.span);
        // A list's first word is a tag whatever it is.
        let last_of = |tags: &mut Vec<Path>| {
            let is_keyword = !is_tag && tags.len() > 1;
            tags.pop_if(|last| is_keyword && last.is(REPEATING)).map(|last| last.span)
        };
        if let Some(word) =
            as_pool.or_else(|| last_of(&mut filter.tags.having)).or_else(|| last_of(&mut filter.tags.unless))
        {
            refuse_later_clause(rule, line.span, word, writer);
            rule.repeating = Some(word);
        }
    }
}

fn defines<L>(definitions: &[Definition<L>]) -> bool {
    definitions.iter().any(|definition| definition.name.as_str() == REPEATING)
}

/// Only `when` may follow `repeating`.
fn refuse_later_clause(rule: &Rule, line: Span, word: Span, writer: &mut Writer) {
    if word.file != line.file || !(line.start..line.end).contains(&word.start) {
        return;
    }
    let rest = writer.sources.text(Span { start: word.end, ..line });
    let (start, next) = (line.end - rest.trim_start().len() as u32, rest.split_whitespace().next().unwrap_or("when"));
    if !next.starts_with("when") {
        let span = Span { start, end: start + next.len() as u32, ..line };
        let error = CLAUSE_ORDER.at(span, format!("unexpected '{next}': it goes before 'repeating'"));
        let error = error.with_help("move 'repeating' to the end of the line, or to just before its 'when'");
        writer.report(error.with_form(Form::rule(rule.before).spelling));
    }
}
