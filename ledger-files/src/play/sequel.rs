//! What the `expect`s after a step will ask of it.
//!
//! Knowing this beforehand lets a step keep only the events that will be asked about, and lets a long wait stop at the
//! first fault that nothing expects.

use ledger_runtime::FaultKind;

use crate::model::{Event, Expect, Expr, LocalId, Node, PlayStep, PlayStepKind, Reason};
use crate::source::Span;

#[derive(Clone, Default)]
pub(super) struct Sequel {
    pub refusals: Vec<Reason>,
    pub faults: Vec<FaultKind>,
    pub events: Vec<Event>,
    /// For a `patch`, the names of each `expect dropped` as far as the next `patch`.
    pub dropped: Vec<String>,
    pub amounts: bool,
    pub requests: bool,
    /// The names that are expected to be `gone`, or to equal `none`.
    pub absent: Vec<LocalId>,
    /// The first `expect done` or `expect refused`.
    pub verdict: Option<Span>,
}

impl Sequel {
    /// The sequel of `steps[at]`. Under a `repeat`, whose own is `outer`, the first steps follow the last.
    pub fn of(steps: &[PlayStep], at: usize, outer: Option<&Sequel>) -> Self {
        if matches!(steps[at].kind, PlayStepKind::Expect(_)) {
            return Self::default();
        }
        let mut sequel = Self { verdict: None, ..outer.cloned().unwrap_or_default() };
        let next_turn = if outer.is_some() { &steps[..at] } else { &[] };
        for step in steps[at + 1..].iter().chain(next_turn) {
            let PlayStepKind::Expect(expect) = &step.kind else { break };
            sequel.add(expect, step.span);
        }
        if matches!(steps[at].kind, PlayStepKind::Patch(_)) {
            sequel.add_dropped(&steps[at + 1..]);
        }
        sequel
    }

    fn add_dropped(&mut self, steps: &[PlayStep]) {
        for step in steps.iter().take_while(|step| !matches!(step.kind, PlayStepKind::Patch(_))) {
            match &step.kind {
                PlayStepKind::Expect(Expect::Dropped { name, dropped: true }) => {
                    include(&mut self.dropped, name.clone())
                }
                PlayStepKind::Repeat { steps, .. } => self.add_dropped(steps),
                _ => {}
            }
        }
    }

    fn add(&mut self, expect: &Expect, span: Span) {
        match expect {
            Expect::Done => _ = self.verdict.get_or_insert(span),
            Expect::Refused(reason) => {
                self.verdict.get_or_insert(span);
                include(&mut self.refusals, *reason);
            }
            Expect::Fault(fault) => include(&mut self.faults, *fault),
            Expect::Event(expected) => {
                include(&mut self.events, expected.event);
                self.amounts |= expected.amount.is_some();
            }
            Expect::Request(..) => self.requests = true,
            Expect::Alive { actor: Expr { node: Node::Local(name), .. }, alive: false } => {
                include(&mut self.absent, *name);
            }
            Expect::Condition { condition: Expr { node: Node::Same(left, right), .. }, .. } => {
                if let (Node::Local(name), Node::None) | (Node::None, Node::Local(name)) = (&left.node, &right.node) {
                    include(&mut self.absent, *name);
                }
            }
            _ => {}
        }
    }
}

fn include<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
