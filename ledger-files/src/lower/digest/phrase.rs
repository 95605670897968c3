//! The digest of a part of the syntax tree.
//!
//! Saves hold these digests, so the same text must give the same digest in every version. It is made from the names of
//! the tree's variants and fields, never from their order, and a clause that is left out adds nothing. So a new form or
//! clause changes no digest, and the golden saves fail if a variant or a field is renamed.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::sync::Arc;

use ledger_runtime::internal::{Hasher, name_key};

use crate::expand::Expanded;
use crate::model::Phrase;
use crate::source::Span;
use crate::syntax::RESERVED;
use crate::syntax::tree::{Expr, ExprKind, Name, Path, TimeUnit};
use crate::syntax::walk::{Visitor, Walk};

/// The fields that tell where or how something was written, and not what it says.
const UNSAID: [&str; 6] = ["span", "extent", "doc", "broken", "word", "also"];

/// Digests the parts of one catalog.
pub(super) struct Digester {
    /// The names of its constants, each of which is a number or a time.
    constants: BTreeSet<Arc<str>>,
}

impl Digester {
    pub fn of(catalog: &Expanded) -> Self {
        Self { constants: catalog.constants.iter().map(|constant| constant.name.text.clone()).collect() }
    }

    fn reading(&self, manner: Manner) -> Reading<'_> {
        let (hasher, names, fields) = (Hasher::new(), Vec::new(), Vec::new());
        Reading { digester: self, manner, hasher, names, fields, opened: 0, unsaid: 0 }
    }

    fn constant<'e>(&self, expr: &'e Expr) -> Option<&'e str> {
        expr.as_path()?.single().map(Name::as_str).filter(|&name| self.constants.contains(name))
    }

    /// Whether it is made of numbers and times alone, as `-5%` and `2 * 3s` are.
    fn is_literal(&self, expr: &Expr) -> bool {
        if let ExprKind::Unary(_, inner) = &expr.kind {
            self.is_literal(inner)
        } else if let ExprKind::Binary(_, left, right) = &expr.kind {
            self.is_literal(right) && self.is_literal(left)
        } else {
            matches!(expr.kind, ExprKind::Number(_) | ExprKind::Time(..)) || self.constant(expr).is_some()
        }
    }

    pub fn phrase(&self, part: &mut impl Walk) -> Phrase {
        let (mut exact, mut blurred) = (self.reading(Manner::Exact), self.reading(Manner::Blurred));
        part.walk(&mut exact);
        part.walk(&mut blurred);
        Phrase { exact: exact.hasher.finish(), blurred: blurred.hasher.finish(), names: exact.names }
    }

    /// A digest of a whole catalog, names included.
    pub fn whole(&self, catalog: &mut Expanded) -> u64 {
        let mut reading = self.reading(Manner::Named);
        reading.field("declarations", &mut catalog.declarations);
        reading.field("constants", &mut catalog.constants);
        reading.field("effects", &mut catalog.effects);
        reading.field("abilities", &mut catalog.abilities);
        reading.field("archetypes", &mut catalog.archetypes);
        reading.field("tables", &mut catalog.tables);
        reading.hasher.finish()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    /// Names are digested with all else.
    Named,
    /// Names are listed apart.
    Exact,
    /// Names are left out, and all numbers and times are alike.
    Blurred,
}

struct Reading<'d> {
    digester: &'d Digester,
    manner: Manner,
    hasher: Hasher,
    names: Vec<Arc<str>>,
    /// The fields that the walk is in, outermost first, and how many of them have been digested.
    fields: Vec<&'static str>,
    opened: usize,
    /// How many of those fields there are from the outermost that is `UNSAID`.
    unsaid: usize,
}

impl Reading<'_> {
    fn field(&mut self, name: &'static str, part: &mut impl Walk) {
        self.enter(name);
        part.walk(self);
        self.leave();
    }

    /// A field is digested only once something is found in it.
    fn say(&mut self, word: u64) {
        if self.unsaid == 0 {
            self.fields[self.opened..].iter().for_each(|field| self.hasher.word(name_key(field)));
            self.opened = self.fields.len();
            self.hasher.word(word);
        }
    }
}

impl Visitor for Reading<'_> {
    fn enter(&mut self, name: &'static str) {
        self.fields.push(name);
        self.unsaid += usize::from(self.unsaid != 0 || UNSAID.contains(&name));
    }

    fn leave(&mut self) {
        if self.opened == self.fields.len() {
            self.hasher.word(0);
            self.opened -= 1;
        }
        self.fields.pop();
        self.unsaid = self.unsaid.saturating_sub(1);
    }

    fn variant(&mut self, name: &'static str) {
        self.say(name_key(name));
    }

    fn leaf(&mut self, value: &dyn Debug) {
        let value = if self.unsaid == 0 { format!("{value:?}") } else { return };
        if value != "false" {
            self.say(name_key(&value));
        }
    }

    /// Outside the fields that are `UNSAID`, a span stands for an optional word.
    fn span(&mut self, _: &mut Span) {
        self.say(1);
    }

    fn name(&mut self, name: &mut Name) {
        if self.manner == Manner::Named || RESERVED.contains(&name.as_str()) {
            self.say(name_key(name.as_str()));
        } else if self.unsaid == 0 {
            self.say(2);
            self.names.push(name.text.clone());
        }
    }

    fn path(&mut self, path: &mut Path) {
        for (place, segment) in path.segments.iter_mut().enumerate() {
            if place != 0 {
                self.say(3);
            }
            self.name(segment);
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        if self.manner == Manner::Blurred && self.digester.is_literal(expr) {
            self.say(4);
        } else if let Some(constant) = self.digester.constant(expr) {
            self.say(name_key(constant));
        } else if let ExprKind::Number(number) = expr.kind {
            [5, number.to_bits()].into_iter().for_each(|word| self.say(word));
        } else if let ExprKind::Time(time, unit) = expr.kind {
            let words = match unit {
                TimeUnit::Ticks => [6, time.to_bits()],
                TimeUnit::Seconds => [7, time.to_bits()],
                TimeUnit::Milliseconds => [7, (time / 1000.0).to_bits()],
            };
            words.into_iter().for_each(|word| self.say(word));
        } else {
            expr.walk_parts(self);
        }
    }
}
