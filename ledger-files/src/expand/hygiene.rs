//! Keeping the locals of a template of steps from capturing the names in its arguments.
//!
//! A name that the template binds and an argument uses becomes private to that `do`. This is decided once the
//! templates that it uses have been written out too, since what they bind is bound among its steps.
//!
//! The arguments of `from` and `use` can name no local, but they can name a constant, which is kept from capture too.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::syntax::tree::{Constant, Expr, Hygiene, Name, Path, Step, StepKind};
use crate::syntax::walk::{Visitor, Walk};

/// The names that the arguments of one `do` use.
pub(super) struct Arguments {
    /// Which `do` it is. Those inside its template have higher numbers.
    number: u32,
    names: BTreeSet<Arc<str>>,
}

impl Arguments {
    /// Marks the names in `args`, so that they can be told from the template's own once they stand among them.
    pub fn mark(args: &mut Vec<Expr>, number: u32) -> Self {
        let mut arguments = Self { number, names: BTreeSet::new() };
        args.walk(&mut arguments);
        arguments
    }

    /// Makes private each local of the template's `steps` that has the spelling of one of these names.
    pub fn protect(&self, steps: &mut Vec<Step>) {
        if !self.names.is_empty() {
            Hiding { arguments: self, hidden: BTreeSet::new(), in_order: Vec::new() }.body(steps);
        }
    }
}

impl Visitor for Arguments {
    /// Only the start of a path can be a local.
    fn path(&mut self, path: &mut Path) {
        let first = &mut path.segments[0];
        if matches!(first.hygiene, Hygiene::Unmarked | Hygiene::TopLevel) {
            first.hygiene = Hygiene::Passed(self.number);
        }
        self.names.insert(first.text.clone());
    }
}

/// Follows scopes as resolving will: until the template has bound a name, a read of it is still the caller's.
struct Hiding<'a> {
    arguments: &'a Arguments,
    /// The private locals in scope.
    hidden: BTreeSet<Arc<str>>,
    /// The same, innermost last.
    in_order: Vec<Arc<str>>,
}

impl Hiding<'_> {
    /// Whether the template wrote it, and no template inside has claimed it.
    fn is_own(&self, name: &Name) -> bool {
        match name.hygiene {
            Hygiene::Unmarked | Hygiene::TopLevel => true,
            Hygiene::Passed(to) => to > self.arguments.number,
            Hygiene::Private(_) | Hygiene::Constant => false,
        }
    }

    fn bind(&mut self, name: &mut Name) {
        if self.is_own(name) && self.arguments.names.contains(&name.text) {
            name.hygiene = Hygiene::Private(self.arguments.number);
            if self.hidden.insert(name.text.clone()) {
                self.in_order.push(name.text.clone());
            }
        }
    }

    /// Goes through `steps`, under a line that binds `names` for them alone.
    fn block<'n>(&mut self, names: impl IntoIterator<Item = &'n mut Name>, steps: &mut [Step]) {
        let outer = self.in_order.len();
        names.into_iter().for_each(|name| self.bind(name));
        steps.iter_mut().for_each(|step| self.step(step));
        for name in self.in_order.drain(outer..) {
            self.hidden.remove(&name);
        }
    }
}

impl Visitor for Hiding<'_> {
    fn path(&mut self, path: &mut Path) {
        let first = &mut path.segments[0];
        if self.is_own(first) && self.hidden.contains(&first.text) {
            first.hygiene = Hygiene::Private(self.arguments.number);
        }
    }

    fn step(&mut self, step: &mut Step) {
        match &mut step.kind {
            StepKind::Let { name, value } => {
                value.walk(self);
                self.bind(name);
            }
            StepKind::Create(create) => {
                create.walk(self);
                create.name.iter_mut().for_each(|name| self.bind(name));
            }
            StepKind::ForEach { query, name, index, body } => {
                query.walk(self);
                self.block(std::iter::once(name).chain(index), body);
            }
            StepKind::ForDraws { count, name, body, .. } => {
                count.walk(self);
                self.block([name], body);
            }
            StepKind::Choose(choose) => {
                choose.count.walk(self);
                choose.query.walk(self);
                choose.by.walk(self);
                self.block([&mut choose.name], &mut choose.body);
            }
            StepKind::Broken { binds } => binds.iter_mut().for_each(|name| self.bind(name)),
            other => {
                other.walk(self);
                if let StepKind::Raise { name: Some(name), .. } = other {
                    self.bind(name);
                }
            }
        }
    }

    fn body(&mut self, steps: &mut Vec<Step>) {
        self.block([], steps);
    }
}

/// Marks the bare names in the arguments of a `from` or a `use`.
pub(super) struct TopLevel;

impl Visitor for TopLevel {
    fn path(&mut self, path: &mut Path) {
        if let [name] = &mut path.segments[..]
            && name.hygiene == Hygiene::Unmarked
        {
            name.hygiene = Hygiene::TopLevel;
        }
    }
}

/// Finds which names so marked are constants'. A `use` is written out before all the constants are known.
#[derive(Default)]
pub(super) struct Constants(BTreeSet<Arc<str>>);

impl Constants {
    pub fn new(constants: &[Constant]) -> Self {
        Self(constants.iter().map(|constant| constant.name.text.clone()).collect())
    }

    pub fn protect(&mut self, part: &mut impl Walk) {
        if !self.0.is_empty() {
            part.walk(self);
        }
    }
}

impl Visitor for Constants {
    fn name(&mut self, name: &mut Name) {
        if name.hygiene == Hygiene::TopLevel && self.0.contains(&name.text) {
            name.hygiene = Hygiene::Constant;
        }
    }
}
