//! A block of steps: joining each `else` to its `if`, and standing in for a step that can't be read.

use super::step::STEPS;
use super::{Parser, Read, UNEXPECTED};
use crate::syntax::Context;
use crate::syntax::layout::BAD_INDENTATION;
use crate::syntax::lex::Kind;
use crate::syntax::limits::{MOST_BRANCHES, TOO_BIG};
use crate::syntax::tree::{Branch, Name, Step, StepKind};

impl Parser<'_> {
    /// Ends this line, and reads the steps under it.
    pub(super) fn steps(&mut self) -> Vec<Step> {
        let mut steps: Vec<Step> = self.room_for_block();
        self.block(&mut |p| {
            let step = p.step(Context::Step, steps.last_mut());
            steps.extend(step);
        });
        steps
    }

    /// As [`Self::steps`], but refuses none: steps that were meant for an `if` or a loop, unindented, would always run once.
    pub(super) fn needed_steps(&mut self) -> Vec<Step> {
        let steps = self.steps();
        self.refuse_empty_block();
        steps
    }

    pub(super) fn refuse_empty_block(&mut self) {
        let next = self.cursor.line + 1;
        let next_is_faulty = self.lines.get(next).is_some_and(|line| line.reported);
        if self.lines[self.cursor.line].end == next && !next_is_faulty {
            let too_deep = self.lines[self.cursor.line].depth == crate::syntax::limits::DEEPEST;
            self.cursor.reported |= too_deep;
            let error = BAD_INDENTATION.at(self.line_span(), "this line has no steps under it");
            self.report(error.with_help("indent its steps deeper than it"));
        }
    }

    /// Reads this line as a step; `None` if it is an `else`, which joins `previous`.
    pub(super) fn step(&mut self, context: Context, previous: Option<&mut Step>) -> Option<Step> {
        let is_else = self.peek().eq_ignore_ascii_case("else");
        let Some(statement) = self.choose_or_guess(STEPS) else {
            // In `bonus = 3` a `let` was left out.
            let named = (self.at_word() && self.ahead(1) == "=").then(|| Name::new(self.peek(), self.here()));
            self.refuse_statement(context);
            return Some(self.broken_step(named.into_iter().collect()));
        };
        let Read { node, broken, declared } = self.statement(statement);
        match node.kind {
            StepKind::If { branches, otherwise } if is_else && !broken => self.join_else(previous, branches, otherwise),
            _ if broken => Some(self.broken_step(declared)),
            _ => Some(node),
        }
    }

    fn join_else(&mut self, previous: Option<&mut Step>, more: Vec<Branch>, last: Option<Vec<Step>>) -> Option<Step> {
        match previous.map(|previous| &mut previous.kind) {
            Some(StepKind::If { branches, .. }) if branches.len() + more.len() > MOST_BRANCHES => {
                self.report(TOO_BIG.at(self.line_span(), "this 'if' has more than 500 branches"));
            }
            Some(StepKind::If { branches, otherwise: otherwise @ None }) => {
                branches.extend(more);
                *otherwise = last;
                return None;
            }
            Some(StepKind::Broken { .. }) => return None,
            _ => {
                let error = UNEXPECTED.at(self.line_span(), "this 'else' follows no 'if'");
                self.report(error.with_help("put it straight after the steps of an 'if', lined up with the 'if'"));
            }
        }
        Some(self.broken_step(Vec::new()))
    }

    fn broken_step(&self, mut binds: Vec<Name>) -> Step {
        let last = self.cursor.end - 1;
        let named_last = last > 0 && self.lexed.word(last - 1) == "as" && self.lexed.tokens[last].kind == Kind::Word;
        if binds.is_empty() && named_last {
            binds.push(Name::new(self.lexed.word(last), self.lexed.span(last)));
        }
        Step { span: self.line_span(), kind: StepKind::Broken { binds } }
    }
}
