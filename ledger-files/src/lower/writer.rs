//! Writing one function: its locals, its sites, and short ways to build its code.

use std::collections::BTreeMap;

use ledger_runtime::internal::tables::{Tables, TagId, TagList, VarRow};

use super::code::{Constant, Context, Expr, Function, Local, Stmt, Type, Variable};
use super::op::{Form, Op};
use super::pauses::Pausing;
use super::rows::{push, split_tags};
use super::{Lowering, vars};
use crate::model::{self, Kind, LocalId, Model, NameKind, Owner};

pub(super) const FRAME: Expr = Expr::Context(Context::Frame);
pub(super) const EVENT: Expr = Expr::Context(Context::Event);
pub(super) const NOBODY: Expr = Expr::Constant(Constant::Nobody);
pub(super) const NOWHERE: Expr = Expr::Constant(Constant::Spot(ledger_runtime::internal::Spot::NOWHERE.0));
pub(super) const NO_TAG: Expr = Expr::Constant(Constant::Id("TagId", TagId::NONE.0));

/// A constant id of the kernel's: `id!(PoolId, pool)`.
macro_rules! id {
    ($kind:ident, $id:expr) => {
        $crate::lower::code::Expr::Constant($crate::lower::code::Constant::Id(stringify!($kind), $id.0))
    };
}
pub(super) use id;

pub(super) struct Writer<'a, 'c> {
    pub model: &'a Model,
    pub tables: &'a Tables,
    /// None for a play, which can add nothing to the tables.
    pub catalog: Option<&'c mut Lowering<'a>>,
    /// The type that the rule works on, if the event is `Damage`; and whether it may be another.
    pub portion: Option<(model::TagId, bool)>,
    /// Whether the rule hears `Apply`, whose time is what `scale` then works on.
    pub scales_time: bool,
    /// Only while a body that pauses is being written.
    pub pausing: Option<Pausing>,
    /// The locals of the formula or body being written, and those of them that have been bound.
    written: Vec<model::Local>,
    bound: BTreeMap<LocalId, Local>,
    locals: Vec<Variable>,
}

impl<'a, 'c> Writer<'a, 'c> {
    pub fn new(model: &'a Model, tables: &'a Tables, catalog: Option<&'c mut Lowering<'a>>) -> Self {
        Self {
            model,
            tables,
            catalog,
            portion: None,
            scales_time: false,
            pausing: None,
            written: Vec::new(),
            bound: BTreeMap::new(),
            locals: Vec::new(),
        }
    }

    pub fn write(mut self, write: impl FnOnce(&mut Self, &mut Function)) -> Function {
        let mut function = Function {
            codes: Vec::new(),
            owner: String::new(),
            site: ledger_runtime::internal::tables::Site::NONE,
            locals: Vec::new(),
            guard: None,
            steps: Vec::new(),
            value: None,
        };
        write(&mut self, &mut function);
        Function { locals: self.locals, ..function }
    }

    /// Starts on a formula or body that has these locals.
    pub fn enter(&mut self, locals: &[model::Local]) {
        self.written = locals.to_vec();
        self.bound.clear();
    }

    /// Makes the local for one of content's names. A play's code binds only `it`s, and enters no locals.
    pub fn bind(&mut self, id: LocalId) -> Local {
        self.bind_as(id, self.written.get(id.index()).map_or(Type::Actor, |local| Type::of(local.kind)))
    }

    pub fn bind_as(&mut self, id: LocalId, holds: Type) -> Local {
        let local = self.local(self.written.get(id.index()).map_or("it", |local| &local.name).to_owned(), holds);
        self.bound.insert(id, local);
        local
    }

    pub fn kind_of(&self, id: LocalId) -> Kind {
        self.written[id.index()].kind
    }

    pub fn name_of(&self, id: LocalId) -> &str {
        &self.written[id.index()].name
    }

    /// The tags that are asked of an event raised `as NAME`, each with its local.
    pub fn tags_asked_of(&self, name: LocalId) -> Vec<(LocalId, model::TagId)> {
        let asked = |(local, id): (&model::Local, u32)| match local.part {
            model::Part::Has(of, tag) if of == name => Some((LocalId(id), tag)),
            model::Part::Has(..) | model::Part::Answer | model::Part::Beat | model::Part::Value => None,
        };
        self.written.iter().zip(0..).filter_map(asked).collect()
    }

    /// The catalog, for what no play can say.
    pub fn lowering(&mut self) -> &mut Lowering<'a> {
        self.catalog.as_mut().expect("a play has no such step")
    }

    /// A local that changes, with its first value.
    pub fn variable(&mut self, name: &str, holds: Type, value: Expr, steps: &mut Vec<Stmt>) -> Local {
        let local = Local(push(&mut self.locals, Variable { name: name.to_owned(), holds, read: true, changes: true }));
        steps.push(Stmt::Let(local, value));
        local
    }

    /// Binds a name to a value, and keeps it if the ability's later bodies read it.
    pub fn assign(&mut self, id: LocalId, value: Expr, steps: &mut Vec<Stmt>) {
        steps.push(Stmt::Let(self.bind(id), value));
        let model::Local { kind, kept: Some(kept), .. } = self.written[id.index()] else { return };
        let first = self.catalog.as_ref().map_or(0, |catalog| catalog.keeps.named(kept));
        for at in 0..words(kind) {
            let word = Expr::ToWord(Type::of(kind), Box::new(self.read(id)), at as usize);
            steps.push(Stmt::Do(call(Op::Keep, [FRAME, index(first + at), word])));
        }
    }

    /// What is not bound is one of a play's names.
    pub fn read(&mut self, id: LocalId) -> Expr {
        let Some(&local) = self.bound.get(&id) else { return Expr::Name(id.0) };
        self.locals[local.0 as usize].read = true;
        Expr::Local(local)
    }

    /// Works a value out now, and gives what reads it as often as need be.
    pub fn hold(&mut self, name: &str, holds: Type, value: Expr, steps: &mut Vec<Stmt>) -> Expr {
        if matches!(value, Expr::Constant(_) | Expr::Local(_) | Expr::Name(_) | Expr::Holder) {
            return value;
        }
        let local = self.local(name.to_owned(), holds);
        self.locals[local.0 as usize].read = true;
        steps.push(Stmt::Let(local, value));
        Expr::Local(local)
    }

    /// [`hold`](Self::hold), of one of content's expressions.
    pub fn held(&mut self, name: &str, expr: &model::Expr, steps: &mut Vec<Stmt>) -> Expr {
        let value = self.expr(expr);
        self.hold(name, Type::of(expr.kind), value, steps)
    }

    fn local(&mut self, name: String, holds: Type) -> Local {
        Local(push(&mut self.locals, Variable { name, holds, read: false, changes: false }))
    }

    pub fn tag(&self, tag: model::TagId) -> Expr {
        Expr::Constant(Constant::Tag(self.tables.tag(TagId(tag.0))))
    }

    /// A tag with its bit, whether or not it is known now.
    pub fn tag_value(&mut self, tag: &model::Expr) -> Expr {
        match tag.named() {
            Some(tag) => self.tag(tag),
            None => call(Op::WithBit, [self.expr(tag)]),
        }
    }

    /// Works out a name now. Gives what reads it, and the condition that it is not none.
    pub fn held_name(&mut self, name: &model::Expr, steps: &mut Vec<Stmt>) -> (Expr, Expr) {
        let held = self.held("name", name, steps);
        let is_outright = matches!(name.node, model::Node::Name(..));
        (held.clone(), if is_outright { truth(true) } else { not(equal(held, nothing(name.kind))) })
    }

    /// Tags as a list, and those that it can't hold: in a play, the ones with no bit.
    pub fn tag_list(&mut self, tags: &[model::TagId]) -> (TagList, Vec<TagId>) {
        if let Some(catalog) = &mut self.catalog {
            return (catalog.rows.tag_list(self.tables, tags), Vec::new());
        }
        let (mask, rest) = split_tags(self.tables, tags);
        (TagList { mask, ..TagList::EMPTY }, rest)
    }

    /// The slot of one of an effect's vars. A play's tables may be of a catalog that lists them in another order.
    pub fn var_slot(&self, effect: model::EffectId, var: model::VarId) -> u32 {
        let rows: &[VarRow] = &self.tables[self.tables.effects[effect.index()].vars];
        let name = &self.model[effect].vars[var.index()].name;
        let is_it = |at: usize| self.catalog.is_some() || self.tables.name(rows[at].name) == name;
        vars::position(var.index(), rows.len(), is_it).map_or(0, |at| rows[at].slot)
    }

    /// The slot of `self.VAR`.
    pub fn own_slot(&self, var: model::VarId) -> u32 {
        match self.catalog.as_ref().map(|catalog| catalog.owner) {
            Some(Owner::Effect(effect)) => self.var_slot(effect, var),
            _ => unreachable!("only an effect has a `self`"),
        }
    }
}

/// How many words store a value of this kind.
pub(super) fn words(kind: Kind) -> u32 {
    if kind == Kind::Point { 3 } else { 1 }
}

/// No actor, place or name; or 0, or false.
pub(super) fn nothing(kind: Kind) -> Expr {
    match kind {
        Kind::Number | Kind::Time => number(0.0),
        Kind::Condition => truth(false),
        Kind::Actor | Kind::Flight => NOBODY,
        Kind::Point => NOWHERE,
        Kind::Name(kind) => name(kind, TagId::NONE.0),
    }
}

/// A name written outright.
pub(super) fn name(kind: NameKind, id: u32) -> Expr {
    Expr::Constant(Constant::Id(model::Space::of(kind).id_type(), id))
}

/// A value of this kind, given what reads each of its words.
pub(super) fn from_words(kind: Kind, word: impl FnMut(u32) -> Expr) -> Expr {
    Expr::FromWords(Type::of(kind), (0..words(kind)).map(word).collect())
}

pub(super) fn word(kind: Kind, value: Expr) -> Expr {
    Expr::ToWord(Type::of(kind), Box::new(value), 0)
}

pub(super) fn call(op: Op, arguments: impl Into<Vec<Expr>>) -> Expr {
    Expr::Call(op, arguments.into())
}

pub(super) fn build(form: Form, parts: impl Into<Vec<Expr>>) -> Expr {
    Expr::Build(form, parts.into())
}

pub(super) fn borrow(value: Expr) -> Expr {
    Expr::Borrow(Box::new(value))
}

pub(super) fn option(value: Option<Expr>) -> Expr {
    value.map_or_else(|| build(Form::None, []), |value| build(Form::Some, [value]))
}

pub(super) fn number(value: f64) -> Expr {
    Expr::Constant(Constant::Number(value))
}

pub(super) fn truth(value: bool) -> Expr {
    Expr::Constant(Constant::Bool(value))
}

pub(super) fn index(value: u32) -> Expr {
    Expr::Constant(Constant::Index(value))
}

pub(super) fn equal(left: Expr, right: Expr) -> Expr {
    Expr::Equal(Box::new(left), Box::new(right))
}

pub(super) fn is_false(condition: &Expr) -> bool {
    matches!(condition, Expr::Constant(Constant::Bool(false)))
}

pub(super) fn not(condition: Expr) -> Expr {
    match condition {
        Expr::Constant(Constant::Bool(value)) => truth(!value),
        Expr::Not(inner) => *inner,
        _ => Expr::Not(Box::new(condition)),
    }
}

pub(super) fn choose(holds: Type, condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    match condition {
        Expr::Constant(Constant::Bool(true)) => then,
        Expr::Constant(Constant::Bool(false)) => otherwise,
        _ => Expr::If(holds, Box::new([condition, then, otherwise])),
    }
}

pub(super) fn all(conditions: impl IntoIterator<Item = Expr>) -> Expr {
    joined(true, conditions)
}

pub(super) fn any(conditions: impl IntoIterator<Item = Expr>) -> Expr {
    joined(false, conditions)
}

/// `and` of the conditions if `neutral` is true, else `or`.
fn joined(neutral: bool, conditions: impl IntoIterator<Item = Expr>) -> Expr {
    let mut parts = Vec::new();
    for condition in conditions {
        match (condition, neutral) {
            (Expr::Constant(Constant::Bool(value)), _) if value == neutral => {}
            (Expr::And(inner), true) | (Expr::Or(inner), false) => parts.extend(inner),
            (condition, _) => parts.push(condition),
        }
    }
    match (parts.len(), neutral) {
        (0 | 1, _) => parts.pop().unwrap_or(truth(neutral)),
        (_, true) => Expr::And(parts),
        (_, false) => Expr::Or(parts),
    }
}

/// A value that needs some steps first.
pub(super) fn after(steps: Vec<Stmt>, value: Expr) -> Expr {
    if steps.is_empty() { value } else { Expr::Block(steps, Box::new(value)) }
}

pub(super) fn when(condition: Expr, steps: Vec<Stmt>) -> Stmt {
    Stmt::If(vec![(condition, steps)], Vec::new())
}

/// As [`when`], but with no test of a condition that is known now.
pub(super) fn only_if(condition: Expr, steps: Vec<Stmt>) -> Vec<Stmt> {
    match condition {
        Expr::Constant(Constant::Bool(holds)) => {
            if holds {
                steps
            } else {
                Vec::new()
            }
        }
        _ => vec![when(condition, steps)],
    }
}
