//! What a catalog holds for the game to show: comments and `meta` lines. No rule reads them.

use super::*;

/// A definition that has a comment or a `meta` line. The table is sorted by kind and id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextRow {
    pub kind: NameKind,
    pub id: u32,
    pub comment: Name,
    /// Its own. An archetype also has those of its ancestors.
    pub metas: Run<MetaRow>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MetaRow {
    pub key: Name,
    /// A number is one piece, which has no name.
    pub pieces: Run<PieceRow>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PieceRow {
    /// Its words; or, if it is a value, the name that a translation knows it by.
    pub text: Name,
    /// `{EXPR}`, worked out with the actor that it is shown for as the holder.
    pub value: Option<Amount>,
    pub is_time: bool,
}

impl Tables {
    pub fn text_of(&self, kind: NameKind, id: u32) -> Option<&TextRow> {
        self.texts.binary_search_by_key(&(kind, id), |row| (row.kind, row.id)).ok().map(|at| &self.texts[at])
    }

    /// A definition's `meta` lines, and then its ancestors', nearest first. Of those with one key, the first holds.
    pub fn metas_of(&self, kind: NameKind, id: u32) -> impl Iterator<Item = &MetaRow> + Clone {
        let archetype = self.archetypes.get(id as usize).filter(|_| kind == NameKind::Archetype);
        let ancestors = archetype.map_or(&[][..], |row| &self[row.ancestors]).iter().map(|ancestor| ancestor.0);
        [id].into_iter().chain(ancestors).filter_map(move |id| self.text_of(kind, id)).flat_map(|row| &self[row.metas])
    }

    pub fn meta(&self, kind: NameKind, id: u32, key: &str) -> Option<&MetaRow> {
        self.metas_of(kind, id).find(|row| self[row.key] == *key.as_bytes())
    }
}
