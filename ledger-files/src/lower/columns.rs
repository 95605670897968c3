//! What an actor stores: the tables of stats, pools, links and properties, and the column of each.

use ledger_runtime::internal::millionths;
use ledger_runtime::internal::tables::*;

use super::rows::{Rows, append, push, value_kind};
use super::watches::Watches;
use super::writer::words;
use crate::analysis::{Followed, Moving};
use crate::model::{self, Level, Model};

/// Pools come first, then values, then the bases that only a change of terms reads: a hit touches few cache lines.
pub(super) fn fill(model: &Model, followed: &Followed, watches: &Watches, rows: &mut Rows, tables: &mut Tables) {
    let mut columns = Columns { model, watches, rows, blank: vec![ABSENT; model.pools.len()] };
    let mut stats = columns.stats(followed);
    tables.pools = columns.pools(&mut stats).into();
    tables.links = columns.links().into();
    for stat in stats.iter_mut().filter(|stat| stat.mode == StatMode::Cached) {
        stat.base = columns.number(stat.default);
    }
    tables.stats = stats.into();
    tables.properties = columns.properties().into();
    tables.blank = columns.blank.into();
}

struct Columns<'a> {
    model: &'a Model,
    watches: &'a Watches,
    rows: &'a mut Rows,
    blank: Vec<u64>,
}

impl Columns<'_> {
    fn number(&mut self, blank: f64) -> Column {
        push(&mut self.blank, blank.to_bits())
    }

    fn stats(&mut self, followed: &Followed) -> Vec<StatRow> {
        let model = self.model;
        let (mut termed, mut fixed) = (vec![false; model.stats.len()], vec![true; model.stats.len()]);
        for term in model.effects.iter().flat_map(|effect| &effect.terms) {
            termed[term.stat.index()] = true;
            let always_holds = term.when.is_none() && term.contest.is_none() && term.kind != model::TermKind::Override;
            fixed[term.stat.index()] &= always_holds && term.value.constant().is_some();
        }
        let row = |(id, stat): (model::StatId, &model::Stat)| {
            let touched = termed[id.index()] || stat.min.is_some() || stat.max.is_some() || stat.whole;
            let default = millionths::round(stat.default);
            let column = self.number(default);
            StatRow {
                name: self.rows.name(&stat.head.name),
                removed: stat.head.removed,
                mode: match (touched, followed.stat(id)) {
                    (false, _) => StatMode::Base,
                    (true, true) => StatMode::Cached,
                    (true, false) => StatMode::Live,
                },
                base: column,
                value: column,
                default,
                min: stat.min.map_or(-millionths::MAX, millionths::round),
                max: stat.max.map_or(millionths::MAX, millionths::round),
                whole: stat.whole,
                tallied: stat.tallied,
                fixed: fixed[id.index()],
                pools: Run::EMPTY,
                watches: self.watches.list(Moving::Stat(id), self.rows),
                base_watches: self.watches.list(Moving::Base(id), self.rows),
            }
        };
        model.all::<model::StatId>().map(row).collect()
    }

    fn pools(&mut self, stats: &mut [StatRow]) -> Vec<PoolRow> {
        let model = self.model;
        let mut pools_of = vec![Vec::new(); stats.len()];
        for (id, pool) in model.ranked::<model::PoolId>() {
            for level in [pool.max, pool.drift.filter(|drift| pool.max != Some(*drift))] {
                if let Some(Level::Stat(stat)) = level {
                    pools_of[stat.index()].push(PoolId(id.0));
                }
            }
        }
        for (stat, pools) in stats.iter_mut().zip(pools_of) {
            stat.pools = append(&mut self.rows.pool_ids, pools);
        }
        model.all().map(|(id, pool)| self.pool(id, pool, stats)).collect()
    }

    fn pool(&mut self, id: model::PoolId, pool: &model::Pool, stats: &[StatRow]) -> PoolRow {
        PoolRow {
            name: self.rows.name(&pool.head.name),
            removed: pool.head.removed,
            column: id.0,
            max: match pool.max {
                None => Max::Fixed(millionths::MAX),
                Some(Level::Constant(max)) => Max::Fixed(millionths::round(max)),
                Some(Level::Stat(stat)) => {
                    Max::Stat { stat: StatId(stat.0), column: stats[stat.index()].value, seen: self.number(0.0) }
                }
            },
            drift: match pool.drift {
                None => Drift::None,
                Some(Level::Constant(rate)) => Drift::Fixed { rate: millionths::round(rate), carry: self.number(0.0) },
                Some(Level::Stat(stat)) => Drift::Stat { stat: StatId(stat.0), carry: self.number(0.0) },
            },
            keeping: match pool.keeping {
                None => Keeping::Amount,
                Some(model::Keeping::Share) => Keeping::Share,
                Some(model::Keeping::Missing) => Keeping::Missing,
            },
            whole: pool.whole,
            watches: self.watches.list(Moving::Pool(id), self.rows),
        }
    }

    fn links(&mut self) -> Vec<LinkRow> {
        let row = |(id, head): (model::LinkId, &model::Head)| LinkRow {
            name: self.rows.name(&head.name),
            removed: head.removed,
            column: push(&mut self.blank, ledger_runtime::Actor::NONE.0),
            watches: self.watches.list(Moving::Link(id), self.rows),
        };
        self.model.all().map(row).collect()
    }

    fn properties(&mut self) -> Vec<PropertyRow> {
        let row = |(id, property): (model::PropertyId, &model::Property)| {
            let column = self.blank.len() as Column;
            self.blank.push(value_kind(property.kind).unset());
            self.blank.resize((column + words(property.kind)) as usize, 0);
            PropertyRow {
                name: self.rows.name(&property.head.name),
                removed: property.head.removed,
                kind: value_kind(property.kind),
                column,
                watches: self.watches.list(Moving::Property(id), self.rows),
            }
        };
        self.model.all().map(row).collect()
    }
}
