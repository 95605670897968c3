//! The tables of the declarations that an actor doesn't store.

use ledger_runtime::internal::tables::*;
use ledger_runtime::internal::{millionths, stream_key};

use super::rows::{Rows, append};
use super::watches::Watches;
use crate::analysis::Moving;
use crate::model::{self, Head, Model};

pub(super) fn fill(model: &Model, watches: &Watches, rows: &mut Rows, tables: &mut Tables) {
    let mut events: Vec<_> =
        EventId::BUILT_IN.iter().map(|name| NameRow { name: rows.name(name), removed: false }).collect();
    events.extend(model.events.iter().map(|head| rows.name_row(head)));
    tables.events = events.into();

    let mut names = |heads: &[Head]| heads.iter().map(|head| rows.name_row(head)).collect::<Vec<_>>().into();
    tables.facts = names(&model.facts);
    tables.commands = names(&model.commands);
    tables.shared = names(&model.shared_cooldowns);
    tables.once = names(&model.onces);

    let global = |(id, head): (model::GlobalId, &Head)| GlobalRow {
        name: rows.name(&head.name),
        removed: head.removed,
        watches: watches.list(Moving::Global(id), rows),
    };
    tables.globals = model.all().map(global).collect::<Vec<_>>().into();

    let pile = |pile: &model::Pile| PileRow {
        name: rows.name(&pile.head.name),
        removed: pile.head.removed,
        limit: pile.limit.unwrap_or(u32::MAX),
        gives: pile.gives,
        open: pile.open,
    };
    tables.piles = model.piles.iter().map(pile).collect::<Vec<_>>().into();

    let stream =
        |head: &Head| StreamRow { name: rows.name(&head.name), removed: head.removed, key: stream_key(&head.name) };
    tables.streams = model.streams.iter().map(stream).collect::<Vec<_>>().into();

    let draws = |table: &model::Table| DrawTableRow { draws: append(&mut rows.draws, table.rows.iter().map(draw)) };
    tables.draw_tables = model.tables.iter().map(draws).collect::<Vec<_>>().into();
}

fn draw(row: &model::TableRow) -> DrawRow {
    DrawRow { weight: millionths::round(row.weight), name: row.name.unwrap_or(u32::MAX) }
}
