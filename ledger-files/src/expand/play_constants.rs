//! Putting the values of a play file's own constants where its steps use them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::constants::{self, CONSTANT_TWICE};
use super::inline::Inliner;
use super::templates::Writer;
use super::{Size, TOO_BIG};
use crate::syntax::tree::{Expr, ExprKind, Name, Path, PlayFile, PlayStep, PlayStepKind};
use crate::syntax::walk::{Visitor, Walk};

/// How many parts a constant may have, with those that it uses written out. It bounds how deep one nests, too.
const MOST_PARTS: usize = 200;

/// Leaves the file's constants in order, each once, and none using another.
pub(super) fn write_out(file: &mut PlayFile, inliner: &mut Inliner) {
    if file.constants.is_empty() {
        return;
    }
    file.constants = constants::finish(std::mem::take(&mut file.constants), Vec::new(), inliner);
    let mut placing = Placing { values: BTreeMap::new(), writer: inliner.writer };
    for constant in &mut file.constants {
        constant.value.walk(&mut placing);
        let mut size = Size(0);
        constant.value.walk(&mut size);
        if size.0 > MOST_PARTS {
            let message = format!("with the constants that it uses written out, this has over {MOST_PARTS} parts");
            placing.writer.report(TOO_BIG.at(constant.span, message).with_help("move it to the catalog"));
            constant.value.kind = ExprKind::Error;
        }
        placing.values.insert(constant.name.text.clone(), (constant.value.clone(), size.0));
    }
    placing.steps(&mut file.setup);
    file.plays.iter_mut().for_each(|play| placing.steps(&mut play.steps));
}

struct Placing<'a, 'w> {
    /// Each with its size.
    values: BTreeMap<Arc<str>, (Expr, usize)>,
    writer: &'a mut Writer<'w>,
}

impl Placing<'_, '_> {
    fn steps(&mut self, steps: &mut [PlayStep]) {
        for step in steps {
            match &mut step.kind {
                // A measure's name is only a label, so it may be a constant's.
                PlayStepKind::Measure { value, .. } => value.walk(self),
                PlayStepKind::Repeat { count, body } => {
                    count.walk(self);
                    self.steps(body);
                }
                PlayStepKind::RepeatUntil { condition, at_most, body } => {
                    condition.walk(self);
                    at_most.walk(self);
                    self.steps(body);
                }
                PlayStepKind::Make { name, .. } | PlayStepKind::Find { name, .. }
                    if self.values.contains_key(&name.text) =>
                {
                    let error = CONSTANT_TWICE.at(name.span, format!("{name} is already a constant of this file"));
                    self.writer.report(error.with_help("give the actor or the constant another name"));
                }
                other => other.walk(self),
            }
        }
    }
}

impl Visitor for Placing<'_, '_> {
    fn name(&mut self, name: &mut Name) {
        if let Some(given) = self.values.get(&name.text).and_then(|(value, _)| value.as_path()?.single()) {
            *name = given.clone();
        }
    }

    /// What follows a dot is a member's name.
    fn path(&mut self, path: &mut Path) {
        path.segments.iter_mut().take(1).for_each(|first| self.name(first));
    }

    fn expr(&mut self, expr: &mut Expr) {
        match expr.as_path().and_then(Path::single).and_then(|name| self.values.get(&name.text)) {
            Some((value, size)) if self.writer.spend(0, *size, expr.span) => *expr = value.clone(),
            Some(_) => expr.kind = ExprKind::Error,
            None => expr.walk_parts(self),
        }
    }
}
