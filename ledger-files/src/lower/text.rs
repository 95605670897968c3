//! The tables of comments and `meta` lines.

use ledger_runtime::internal::tables::*;

use super::Lowering;
use super::rows::append;
use crate::model::{self, Head, Kind, Meta, MetaValue, Owner, Piece};

impl Lowering<'_> {
    pub(super) fn texts(&mut self) {
        let model = self.model;
        for (id, archetype) in model.all::<model::ArchetypeId>() {
            self.text(NameKind::Archetype, id.0, Owner::Archetype(id), &archetype.head, &archetype.metas);
        }
        for (id, ability) in model.all::<model::AbilityId>() {
            self.text(NameKind::Ability, id.0, Owner::Ability(id), &ability.head, &ability.metas);
        }
        for (id, effect) in model.all::<model::EffectId>() {
            self.text(NameKind::Effect, id.0, Owner::Effect(id), &effect.head, &effect.metas);
        }
    }

    fn text(&mut self, kind: NameKind, id: u32, owner: Owner, head: &Head, metas: &[Meta]) {
        let comment = head.doc.trim();
        if comment.is_empty() && metas.is_empty() {
            return;
        }
        (self.owner, self.is_text) = (owner, true);
        let metas: Vec<_> = metas.iter().map(|meta| self.meta(meta)).collect();
        self.is_text = false;
        let row = TextRow { kind, id, comment: self.rows.name(comment), metas: append(&mut self.rows.metas, metas) };
        self.rows.texts.push(row);
    }

    fn meta(&mut self, meta: &Meta) -> MetaRow {
        let piece = |piece: &Piece| match piece {
            Piece::Words(words) => PieceRow { text: self.rows.name(words), value: None, is_time: false },
            Piece::Value { name, formula } => PieceRow {
                text: self.rows.name(name),
                value: Some(self.amount(formula)),
                is_time: formula.expr.kind == Kind::Time,
            },
        };
        let pieces: Vec<_> = match &meta.value {
            MetaValue::Number(number) => {
                vec![PieceRow { text: Run::EMPTY, value: Some(Amount::Fixed(*number)), is_time: false }]
            }
            MetaValue::Text(pieces) => pieces.iter().map(piece).collect(),
        };
        MetaRow { key: self.rows.shared_name(&meta.key), pieces: append(&mut self.rows.pieces, pieces) }
    }
}
