//! Writing out `do` steps and calls of value templates, and bounding the tree that results.

use super::hygiene::Arguments;
use super::templates::{Kind, Templates, Writer, refuse_kind};
use super::unread;
use crate::syntax::limits::{DEEPEST, LARGEST_EXPRESSION, TALLEST};
use crate::syntax::tree::{
    Call, Expr, ExprKind, Noun, NounKind, Path, Piece, Quantity, Step, StepKind, TemplateBody, TemplateUse, Text,
    WrittenQuery,
};
use crate::syntax::walk::{Visitor, Walk};
use crate::syntax::{Form, TOO_BIG};

pub(super) struct Inliner<'a, 'w> {
    pub templates: &'a Templates,
    pub writer: &'a mut Writer<'w>,
    /// How many bodies the walk is in.
    bodies: usize,
    /// How many expressions the walk is in.
    height: usize,
    /// How many parts the outermost expression has so far; `None` once it has been refused as too big.
    parts: Option<usize>,
    /// How many `do` steps have been written out.
    uses: u32,
}

impl<'a, 'w> Inliner<'a, 'w> {
    pub fn new(templates: &'a Templates, writer: &'a mut Writer<'w>) -> Self {
        Self { templates, writer, bodies: 0, height: 0, parts: None, uses: 0 }
    }

    /// Gives `out` a step, or the steps that it stands for.
    pub fn write_step(&mut self, mut step: Step, out: &mut dyn FnMut(Step)) {
        step.walk(self);
        let StepKind::Do(at) = &mut step.kind else { return out(step) };
        self.uses += 1;
        let arguments = Arguments::mark(&mut at.args, self.uses);
        let template = self.templates.find(&at.name, Kind::Steps, self.writer);
        let Some(body) = template.and_then(|template| self.writer.open(template, at)) else {
            return out(broken(&step));
        };
        if let TemplateBody::Steps(steps) = body {
            let mut written = Vec::with_capacity(steps.len());
            steps.into_iter().for_each(|step| self.write_step(step, &mut |step| written.push(step)));
            arguments.protect(&mut written);
            written.into_iter().for_each(out);
        }
        self.writer.close();
    }

    /// Writes out the value templates in the arguments of a `from` or a `use`. One that is still unread stays so, since
    /// it may yet land in a text.
    pub fn arguments(&mut self, args: &mut [Expr]) {
        args.iter_mut().filter(|arg| !matches!(arg.kind, ExprKind::Unread(_))).for_each(|arg| arg.walk(self));
    }

    fn part(&mut self, expr: &mut Expr) {
        if let ExprKind::Unread(how) = expr.kind {
            *expr = unread::value(self.writer, expr.span, how).unwrap_or_else(|error| {
                self.writer.report(error);
                Expr { span: expr.span, kind: ExprKind::Error }
            });
        }
        let Some(parts) = self.parts.filter(|&parts| parts < LARGEST_EXPRESSION && self.height <= TALLEST) else {
            if self.parts.take().is_some() {
                let limit = if self.height > TALLEST {
                    "chains more than 200 operations"
                } else {
                    "has more than 10,000 parts"
                };
                let outermost = self.writer.sources.uses(expr.span).last().map_or(expr.span, |hop| hop.span());
                self.writer.report(TOO_BIG.at(outermost, format!("written out, this expression {limit}")));
            }
            expr.kind = ExprKind::Error;
            return;
        };
        self.parts = Some(parts + 1);
        self.height += 1;
        expr.walk_parts(self);
        self.height -= 1;
        let ExprKind::Call(call) = &mut expr.kind else { return };
        if Form::is_fixed_function(call.name.as_str()) {
            return count_bare_noun(call);
        }
        // A template of another kind can't be called, so it hides no function.
        let is_called = |template| Kind::of(template) == Kind::Value || Form::function(call.name.as_str()).is_none();
        if self.templates.get(&call.name).is_some_and(is_called) {
            // The arguments are counted again wherever they land.
            self.parts = self.parts.and(Some(parts));
            self.call(expr);
        }
    }

    fn call(&mut self, expr: &mut Expr) {
        let ExprKind::Call(call) = std::mem::replace(&mut expr.kind, ExprKind::Error) else { return };
        let Call { name, args, from } = *call;
        let Some(template) = self.templates.get(&name).filter(|_| self.parts.is_some()) else { return };
        if Kind::of(template) != Kind::Value && !template.broken {
            return self.writer.report(refuse_kind(&name, template, Kind::Value));
        }
        if let Some(from) = from {
            let error =
                super::substitute::BAD_ARGUMENT.at(from.span, format!("{name} is a template, which takes no 'from'"));
            return self.writer.report(error);
        }
        let Some(body) = self.writer.open(template, &TemplateUse { span: expr.span, name, args }) else { return };
        if let TemplateBody::Value(value) = body {
            *expr = value;
            self.part(expr);
        }
        self.writer.close();
    }
}

impl Visitor for Inliner<'_, '_> {
    fn expr(&mut self, expr: &mut Expr) {
        if self.height > 0 {
            return self.part(expr);
        }
        self.parts = Some(0);
        self.part(expr);
        if self.parts.is_none() {
            expr.kind = ExprKind::Error;
        }
    }

    fn text(&mut self, text: &mut Text) {
        for piece in std::mem::take(&mut text.pieces) {
            match piece {
                Piece::Value(Expr { span, kind: ExprKind::Unread(how) }) => {
                    text.pieces.extend(unread::text(self.writer, span, how))
                }
                piece => text.pieces.push(piece),
            }
        }
        text.walk_parts(self);
    }

    fn body(&mut self, steps: &mut Vec<Step>) {
        if let Some(first) = steps.first().filter(|_| self.bodies == DEEPEST) {
            self.writer.report(
                TOO_BIG.at(first.span.written(), "with templates written out, lines nest more than 64 deep here"),
            );
            *steps = vec![broken(first)];
            return;
        }
        self.bodies += 1;
        if steps.iter().any(|step| matches!(step.kind, StepKind::Do(_))) {
            std::mem::take(steps).into_iter().for_each(|step| self.write_step(step, &mut |step| steps.push(step)));
            steps.shrink_to_fit();
        } else {
            steps.iter_mut().for_each(|step| step.walk(self));
        }
        self.bodies -= 1;
    }
}

fn broken(step: &Step) -> Step {
    Step { span: step.span, kind: StepKind::Broken { binds: Vec::new() } }
}

/// Makes a query of a bare noun that an argument put first in `count` or `sum`, the only place where one is a query.
fn count_bare_noun(call: &mut Call) {
    let Some(first) = call.args.first_mut().filter(|_| matches!(call.name.as_str(), "count" | "sum")) else { return };
    let word = first.as_path().and_then(Path::single);
    if let Some(noun) = word.and_then(|word| Some(Noun { kind: NounKind::of(word.as_str())?, word: word.clone() })) {
        first.kind = ExprKind::Query(Box::new(WrittenQuery::new(first.span, Quantity::All, noun)));
    }
}
