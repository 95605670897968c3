//! A `{PARAM}` in a text whose argument is a bare name.
//!
//! If that names a constant or one of the ability's numbers, its value is meant. Otherwise its spelling is, as when it is
//! pasted into a name.

use std::collections::BTreeSet;

use super::Expanded;
use crate::source::{Sources, Use};
use crate::syntax::RESERVED;
use crate::syntax::tree::{AbilityLine, ArchetypeLine, EffectLine, Meta, MetaValue, Path, Piece};

pub(super) fn paste_names(catalog: &mut Expanded, sources: &Sources) {
    let constants: BTreeSet<_> = catalog.constants.iter().map(|constant| constant.name.as_str()).collect();
    let is_shared = |name: &str| constants.contains(name) || RESERVED.contains(&name);
    for line in catalog.effects.iter_mut().flat_map(|effect| &mut effect.lines) {
        if let EffectLine::Meta(meta) = &mut line.kind {
            paste(meta, sources, &is_shared);
        }
    }
    for line in catalog.archetypes.iter_mut().flat_map(|archetype| &mut archetype.lines) {
        if let ArchetypeLine::Meta(meta) = &mut line.kind {
            paste(meta, sources, &is_shared);
        }
    }
    for ability in &mut catalog.abilities {
        let number = |line: &AbilityLine| {
            if let AbilityLine::Number { name, .. } = line { Some(name.text.clone()) } else { None }
        };
        let numbers: BTreeSet<_> = ability.lines.iter().filter_map(|line| number(&line.kind)).collect();
        for line in &mut ability.lines {
            if let AbilityLine::Meta(meta) = &mut line.kind {
                paste(meta, sources, &|name| is_shared(name) || numbers.contains(name));
            }
        }
    }
}

fn paste(meta: &mut Meta, sources: &Sources, is_value: &dyn Fn(&str) -> bool) {
    let MetaValue::Text(text) = &mut meta.value else { return };
    for piece in &mut text.pieces {
        let Piece::Value(value) = piece else { continue };
        let Some(name) = value.as_path().and_then(Path::single).filter(|name| !is_value(name.as_str())) else {
            continue;
        };
        // A name in a cell's own braces came through an argument too, but a misspelt one there must be refused.
        let file = sources.file(name.span.file).text();
        let is_braced = file[..name.span.range().start].trim_end().ends_with('{');
        if !is_braced && matches!(sources.uses(name.span).next(), Some(Use::Argument(_))) {
            *piece = Piece::Words(name.to_string());
        }
    }
}
