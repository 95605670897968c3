//! The code of bodies that pause.
//!
//! Such a body is written twice. The first runs from the top, and stops at a pause, handing the kernel its live names
//! and its loops. The second is what the kernel runs to go on. It is told which segment that is, which is the number of
//! the pause in the order written, and keeps it in a local. While that local is not 0 it runs no step: it only goes down
//! into the `if`s and loops that hold the pause, taking back each name and each loop on the way. At the pause the local
//! becomes 0, and the rest runs as usual. So the code grows with the body, however many pauses it has.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use ledger_runtime::internal::tables::*;

use super::code::{Expr, Local, Stmt, Type};
use super::functions::enlist;
use super::op::{Form, Op};
use super::rows::{append, value_kind};
use super::writer::*;
use super::{LineKind, Lowering};
use crate::analysis::{Summary, after_pauses};
use crate::model::{self, Body, Item, Kind, LocalId, Node, Owner, Step};

/// How far the writing of a body that pauses has come.
#[derive(Default)]
pub(super) struct Pausing {
    /// The row of its first pause, and how many pauses have been written.
    first_row: u32,
    passed: u32,
    /// The names that something after a pause reads.
    live: BTreeSet<LocalId>,
    /// What a pause here would keep, outermost first.
    frame: Vec<(String, Kind, Expr)>,
    loops: Vec<(LoopRow, Expr)>,
    /// In the second writing, the local that holds the segment.
    segment: Option<Local>,
    /// Whether the second writing has come to where steps can run, which is only after some pause.
    pub may_run: bool,
    /// Both writings give a step the same site. It is found by the step's address.
    sites: BTreeMap<usize, Site>,
}

/// How much of the frame and the loops belongs to the blocks around the one being written.
#[derive(Clone, Copy)]
pub(super) struct Outer(usize, usize);

impl Writer<'_, '_> {
    /// The first writing of a body that pauses. The second joins the catalog's code.
    pub(super) fn pausing_body(&mut self, body: &Body) -> Vec<Stmt> {
        let mut live = BTreeSet::new();
        after_pauses(self.model, &body.steps, &mut |item| {
            item.walk(|item| {
                live.extend(if let Item::Expr(model::Expr { node: Node::Local(name), .. }) = item {
                    Some(*name)
                } else {
                    None
                })
            });
        });
        let first_row = self.lowering().rows.pauses.len() as u32;
        self.pausing = Some(Pausing { first_row, live, ..Pausing::default() });
        let first = self.all_steps(body);
        let Pausing { live, sites, passed, .. } = self.pausing.take().unwrap_or_default();

        let lowering = self.lowering();
        let site = body.span.map_or(Site::NONE, |span| lowering.site(span, LineKind::Other));
        let second = lowering.function(site, |writer, function| {
            writer.enter(&body.locals);
            let segment = Some(writer.variable("segment", Type::Id, call(Op::Segment, []), &mut function.steps));
            writer.pausing = Some(Pausing { first_row, live, sites, segment, ..Pausing::default() });
            function.steps.push(Stmt::Pausing(writer.all_steps(body)));
        });
        let (effect, ability) = match lowering.owner {
            Owner::Effect(effect) => (EffectId(effect.0), AbilityId::NONE),
            Owner::Ability(ability) => (EffectId::NONE, AbilityId(ability.0)),
            Owner::Archetype(_) | Owner::Tally(_) => unreachable!("only effects and abilities have steps"),
        };
        let (resume, pauses) = (enlist(&mut lowering.program.run, second), Run::new(first_row, first_row + passed));
        lowering.rows.pausing.push(PausingRow { effect, ability, rule: None, resume, pauses, site });
        vec![Stmt::Pausing(first)]
    }

    pub(super) fn step_site(&mut self, step: &Step) -> Option<Site> {
        let catalog = self.catalog.as_mut()?;
        let mut new = || catalog.site(step.span, LineKind::Step);
        let Some(pausing) = &mut self.pausing else { return Some(new()) };
        Some(*pausing.sites.entry(std::ptr::from_ref(step).addr()).or_insert_with(new))
    }

    /// Whether this is the writing that goes on after a pause.
    pub(super) fn is_resuming(&self) -> bool {
        self.pausing.as_ref().is_some_and(|pausing| pausing.segment.is_some())
    }

    /// The condition that steps are running, and not being passed over on the way to a pause.
    pub(super) fn running(&self) -> Expr {
        match &self.pausing {
            Some(Pausing { segment: Some(_), may_run: false, .. }) => truth(false),
            _ => self.is_at(0..1, true),
        }
    }

    /// The condition that the body is on its way to a pause in these steps, which are the next to be written.
    pub(super) fn heading_into(&self, steps: &[Step]) -> Expr {
        let Some(Pausing { passed, segment: Some(_), .. }) = self.pausing else { return truth(false) };
        self.is_at(passed + 1..passed + 1 + Summary::of_steps(self.model, steps).pauses, false)
    }

    fn is_at(&self, segments: Range<u32>, in_first_writing: bool) -> Expr {
        let Some(Pausing { segment: Some(local), .. }) = self.pausing else { return truth(in_first_writing) };
        any(segments.map(|segment| equal(Expr::Local(local), index(segment))))
    }

    /// Code for when steps are running, which is not written at all where they never are.
    pub(super) fn if_running(&mut self, holds: Type, code: impl FnOnce(&mut Self) -> Expr, otherwise: Expr) -> Expr {
        let running = self.running();
        if is_false(&running) { otherwise } else { choose(holds, running, code(self), otherwise) }
    }

    /// What the next value to be kept was when the body paused.
    pub(super) fn restored(&self, kind: Kind) -> Expr {
        let slot: u32 = self.pausing.iter().flat_map(|pausing| &pausing.frame).map(|(_, kind, _)| words(*kind)).sum();
        from_words(kind, |word| call(Op::Live, [index(slot + word)]))
    }

    /// Has the pauses in the rest of this block keep a value.
    pub(super) fn keep_through_pauses(&mut self, name: &str, kind: Kind, value: Expr) {
        self.pausing.iter_mut().for_each(|pausing| pausing.frame.push((name.to_owned(), kind, value.clone())));
    }

    /// What was left of the next loop to be kept, which had begun this many turns.
    pub(super) fn restored_loop(&self, turns_taken: Expr) -> Expr {
        let depth = self.pausing.as_ref().map_or(0, |pausing| pausing.loops.len());
        call(Op::TurnsLeft, [index(depth as u32), turns_taken])
    }

    /// Has the pauses in a loop keep its list.
    pub(super) fn keep_loop(&mut self, row: LoopRow, found: Expr) {
        self.pausing.iter_mut().for_each(|pausing| pausing.loops.push((row, found.clone())));
    }

    /// Binds a name to a value, or to what it held when the body paused.
    pub(super) fn bind_value(&mut self, name: LocalId, value: impl FnOnce(&mut Self) -> Expr, code: &mut Vec<Stmt>) {
        let (kind, is_live) =
            (self.kind_of(name), self.pausing.as_ref().is_some_and(|pausing| pausing.live.contains(&name)));
        let otherwise = if is_live { self.restored(kind) } else { nothing(kind) };
        let value = self.if_running(Type::of(kind), value, otherwise);
        self.assign(name, value, code);
        if is_live {
            let (written, value) = (self.name_of(name).to_owned(), self.read(name));
            self.keep_through_pauses(&written, kind, value);
        }
    }

    pub(super) fn outer(&self) -> Outer {
        self.pausing.as_ref().map_or(Outer(0, 0), |pausing| Outer(pausing.frame.len(), pausing.loops.len()))
    }

    /// Ends a block.
    pub(super) fn back_to(&mut self, Outer(frame, loops): Outer) {
        if let Some(pausing) = &mut self.pausing {
            pausing.frame.truncate(frame);
            pausing.loops.truncate(loops);
        }
    }

    /// Passes a pause. `stop` is given the first arguments of the kernel's call, and writes what running it does.
    pub(super) fn pause(&mut self, step: &Step, stop: impl FnOnce(&mut Self, Vec<Expr>) -> Vec<Stmt>) -> Vec<Stmt> {
        let (site, running) = (self.step_site(step).unwrap_or(Site::NONE), self.running());
        let (Some(pausing), Some(lowering)) = (&mut self.pausing, &mut self.catalog) else {
            unreachable!("only a catalog's bodies pause")
        };
        pausing.passed += 1;
        pausing.may_run = true;
        if pausing.segment.is_none() {
            lowering.add_pause(pausing, site);
        }
        let live = pausing.frame.iter().flat_map(|(_, kind, value)| {
            (0..words(*kind)).map(|word| Expr::ToWord(Type::of(*kind), Box::new(value.clone()), word as usize))
        });
        let loops = pausing.loops.iter().map(|(_, found)| found.clone());
        let [live, loops] = [live.collect::<Vec<_>>(), loops.collect()].map(|list| borrow(build(Form::Array, list)));
        let arguments = vec![FRAME, index(pausing.first_row + pausing.passed - 1), live, loops];
        let arrived = pausing.segment.map(|local| (equal(Expr::Local(local), index(pausing.passed)), local));

        let mut code = if is_false(&running) { Vec::new() } else { only_if(running, stop(self, arguments)) };
        code.extend(arrived.map(|(is_here, local)| when(is_here, vec![Stmt::Set(local, index(0))])));
        code
    }
}

impl Lowering<'_> {
    fn add_pause(&mut self, pausing: &Pausing, site: Site) {
        let mut slot = 0;
        let row = |(name, kind, _): &(String, Kind, Expr)| KeptRow {
            name: self.rows.name(name),
            kind: value_kind(*kind),
            slot: super::rows::take_words(&mut slot, *kind),
            from: Kept::Written,
        };
        let live: Vec<_> = pausing.frame.iter().map(row).collect();
        let row = PauseRow {
            body: self.rows.pausing.len() as u32,
            segment: pausing.passed,
            live: append(&mut self.rows.kept, live),
            loops: append(&mut self.rows.loops, pausing.loops.iter().map(|(row, _)| *row)),
            site,
        };
        self.rows.pauses.push(row);
    }
}

/// The row of a loop over what a query finds.
pub(super) fn loop_over(query: &model::ResolvedQuery) -> LoopRow {
    LoopRow {
        kind: value_kind(query.kind()),
        finds_fallen: query.tags.having.contains(&model::TagId::FALLEN),
        finds_destroyed: matches!(query.take, model::Take::Top(_)),
    }
}

/// Says which rule each body that pauses is, once the rules have their numbers.
pub(super) fn name_rules(tables: &mut Tables, lines: &[super::Line]) {
    if tables.pausing.is_empty() {
        return;
    }
    let line = |site: Site, effect: EffectId| lines.get(site.0 as usize).map(|line| (effect, line.span));
    let rules: BTreeMap<_, _> = tables.hearings.iter().map(|row| (line(row.site, row.effect), row.rule)).collect();
    let named = |row: &PausingRow| PausingRow { rule: rules.get(&line(row.site, row.effect)).copied(), ..*row };
    tables.pausing = tables.pausing.iter().map(named).collect::<Vec<_>>().into();
}
