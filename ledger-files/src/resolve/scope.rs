//! What the line at hand may read and do, and the local names it can see.

use std::sync::Arc;

use super::name_query::joined;
use super::{Map, Resolver, Symbol};
use crate::diagnostic::Mistake;
use crate::model::{AbilityId, EffectId, Event, Expr, Formula, KeptId, Kind, Local, LocalId, Node, Part};
use crate::source::Span;
use crate::syntax::tree::{self, Name};

pub(super) const DRAW_IN_A_READ: Mistake = Mistake {
    id: "L0313",
    name: "draw-in-a-read",
    explanation: "Terms, 'requires', 'blocks', costs, charges, 'before Cost' rules, auras and an ability's 'target' are \
        worked out whenever anyone looks, so a draw in one would let looking change the game. Draw in a step, keep the \
        result in a var or a stat, and read that.",
    wrong: "stat Might\neffect Wild\n  Might + random(1, 6)\n",
    right: "stat Might\neffect Wild\n  var bonus\n  start\n    set self.bonus = random(1, 6)\n  Might + self.bonus\n",
};

/// What holds the line at hand.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Home {
    /// A declaration, an archetype or a table: there is no world yet.
    #[default]
    Constant,
    Effect(EffectId),
    Ability(AbilityId),
    Tally,
    /// An archetype's `meta` line.
    Archetype,
    Play,
}

/// What `target` is.
#[derive(Clone, Copy, Default)]
pub(super) enum Aimed {
    /// The ability has no `target` line.
    #[default]
    Nothing,
    At(Kind),
    /// The `target` line is what is being read.
    BeingChosen,
    /// A cooldown's filter hears events long after the activation.
    Past,
    /// What is being read, which these words name, is the same whatever the target.
    Barred(&'static str),
    /// The `target` line may have been lost to an error.
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) enum Beats {
    OfChannel,
    OfEvery,
}

/// What a line may read and do.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub home: Home,
    pub target: Aimed,
    /// Whether there is an `event`.
    pub hears: bool,
    /// What a `before` rule hears. If its event was refused this is `Change`, which allows the most.
    pub before: Option<Event>,
    /// What the line is, if it may not draw.
    pub only_reads: Option<&'static str>,
    /// Whether it is a step, and not a line of a definition.
    pub in_steps: bool,
    /// Whether its steps may pause.
    pub pauses: bool,
    /// Whether its condition must first ask the effect's `while` lines.
    pub gated: bool,
    /// What `beat()` counts.
    pub beats: Option<Beats>,
    /// Whether it is in a `meta` text, where `self` is a new instance.
    pub shown: bool,
}

impl Context {
    pub fn of(home: Home) -> Self {
        Self { home, ..Self::default() }
    }

    pub fn hearing(self) -> Self {
        Self { hears: true, ..self }
    }

    pub fn pausing(self) -> Self {
        Self { pauses: true, ..self }
    }

    pub fn in_every(self) -> Self {
        Self { beats: Some(Beats::OfEvery), ..self }
    }

    pub fn gated(self) -> Self {
        Self { gated: true, ..self }
    }

    pub fn reading(self, what: &'static str) -> Self {
        Self { only_reads: Some(what), ..self }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Binding {
    Local(LocalId),
    /// A local of the ability's `start`, seen from another of its bodies.
    Start(LocalId),
    /// The line that gives it was refused.
    Broken,
}

impl Binding {
    pub fn id(self) -> Option<LocalId> {
        match self {
            Self::Local(local) | Self::Start(local) => Some(local),
            Self::Broken => None,
        }
    }

    /// Another local of the same body.
    pub fn with(self, local: LocalId) -> Self {
        match self {
            Self::Local(_) => Self::Local(local),
            Self::Start(_) => Self::Start(local),
            Self::Broken => Self::Broken,
        }
    }
}

/// The locals of one body, formula or play.
#[derive(Clone, Default)]
pub(super) struct Scope {
    pub context: Context,
    pub locals: Vec<Local>,
    /// For each name, what it stands for, innermost last.
    bindings: Map<Arc<str>, Vec<Binding>>,
    /// The visible names in the order they were bound.
    visible: Vec<Arc<str>>,
}

impl Scope {
    pub fn is_play(&self) -> bool {
        self.context.home == Home::Play
    }

    pub fn get(&self, name: &str) -> Option<Binding> {
        self.bindings.get(name)?.last().copied()
    }

    /// The names that a line could write, which leaves out the keys of templates' private locals.
    pub fn visible(&self) -> impl Iterator<Item = &str> {
        self.visible.iter().map(|name| &**name).filter(|name| !name.contains(' '))
    }

    pub fn bind(&mut self, name: Arc<str>, binding: Binding) {
        self.bindings.entry(name.clone()).or_default().push(binding);
        self.visible.push(name);
    }

    /// Adds a local that no name stands for yet.
    pub fn add(&mut self, name: &str, span: Span, kind: Kind) -> LocalId {
        self.locals.push(Local { name: name.to_owned(), span, kind, kept: None, part: Part::Value });
        LocalId(self.locals.len() as u32 - 1)
    }

    /// The scope that an ability's other bodies start with, if this is its `start`'s.
    pub fn after_start(&self) -> Scope {
        let mut after = Scope::default();
        for name in &self.visible {
            let binding = match self.get(name) {
                Some(Binding::Local(local)) => Binding::Start(local),
                _ => Binding::Broken,
            };
            after.bind(name.clone(), binding);
        }
        after
    }
}

impl Resolver<'_> {
    /// Resolves something in a scope of its own, and gives that back too.
    pub(super) fn in_scope<T>(&mut self, scope: Scope, resolve: impl FnOnce(&mut Self) -> T) -> (T, Scope) {
        let outer = std::mem::replace(&mut self.scope, scope);
        let resolved = resolve(self);
        (resolved, std::mem::replace(&mut self.scope, outer))
    }

    /// Resolves something that has locals of its own.
    pub(super) fn with_locals<T>(&mut self, context: Context, resolve: impl FnOnce(&mut Self) -> T) -> (T, Vec<Local>) {
        let (resolved, scope) = self.in_scope(Scope { context, ..Scope::default() }, resolve);
        (resolved, scope.locals)
    }

    pub(super) fn formula(&mut self, context: Context, expr: &tree::Expr, kind: Kind) -> Option<Formula> {
        self.formula_with(context, |this| this.typed(expr, kind))
    }

    /// Like [`with_locals`](Self::with_locals), but `resolve` is also given the `while` lines that its line must ask.
    pub(super) fn behind_gate<T>(
        &mut self,
        context: Context,
        resolve: impl FnOnce(&mut Self, Option<Expr>) -> T,
    ) -> (T, Vec<Local>) {
        let (gate, locals) = self.gate.clone().filter(|_| context.gated).map(|gate| (gate.expr, gate.locals)).unzip();
        let scope = Scope { context, locals: locals.unwrap_or_default(), ..Scope::default() };
        let (resolved, scope) = self.in_scope(scope, |this| resolve(this, gate));
        (resolved, scope.locals)
    }

    /// A line's `when`, if it has one or must ask the effect's `while` lines.
    pub(super) fn when(&mut self, context: Context, when: &Option<tree::Expr>) -> Option<Formula> {
        let (expr, locals) = self.behind_gate(context, |this, gate| {
            joined(Node::And, gate.into_iter().chain(this.clause(when, Kind::Condition)))
        });
        Some(Formula { expr: expr?, locals })
    }

    pub(super) fn formula_with(
        &mut self,
        context: Context,
        resolve: impl FnOnce(&mut Self) -> Option<Expr>,
    ) -> Option<Formula> {
        let (expr, locals) = self.with_locals(context, resolve);
        Some(Formula { expr: expr?, locals })
    }

    /// The names that `resolve` binds are forgotten after it.
    pub(super) fn nested<T>(&mut self, resolve: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.visible.len();
        let resolved = resolve(self);
        for name in self.scope.visible.drain(outer..) {
            self.scope.bindings.get_mut(&name).and_then(Vec::pop);
        }
        resolved
    }

    /// Resolves something in which `it` is this local.
    pub(super) fn with_it<T>(&mut self, it: LocalId, resolve: impl FnOnce(&mut Self) -> T) -> T {
        self.nested(|this| {
            this.scope.bind("it".into(), Binding::Local(it));
            resolve(this)
        })
    }

    /// Gives a name to a new local.
    pub(super) fn bind(&mut self, name: &Name, kind: Kind) -> LocalId {
        let local = self.scope.add(name.as_str(), name.span, kind);
        self.scope.bind(name.local_key(), Binding::Local(local));
        self.note_definition(name.span, Symbol::Local(name.span));
        local
    }

    /// As `bind`, unless what would have said its kind was refused.
    pub(super) fn bind_if_known(&mut self, name: &Name, kind: Option<Kind>) -> Option<LocalId> {
        if kind.is_none() {
            self.bind_broken(name);
        }
        Some(self.bind(name, kind?))
    }

    /// Gives a name to something refused, so that its uses aren't refused as well.
    pub(super) fn bind_broken(&mut self, name: &Name) {
        self.scope.bind(name.local_key(), Binding::Broken);
    }

    /// What a binding holds, without reading it.
    pub(super) fn local(&self, binding: Binding) -> Option<&Local> {
        match (binding, self.scope.context.home) {
            (Binding::Local(local), _) => Some(&self.scope.locals[local.index()]),
            (Binding::Start(local), Home::Ability(id)) => Some(&self.model[id].start.as_ref()?.locals[local.index()]),
            _ => None,
        }
    }

    pub(super) fn read_local(&mut self, name: &Name, binding: Binding) -> Option<Expr> {
        let Some(&Local { kind, span: defined, .. }) = self.local(binding) else { return self.give_up() };
        if name.as_str() != "it" {
            self.note_use(name.span, Symbol::Local(defined));
        }
        let node = match (binding, self.scope.context.home) {
            (Binding::Start(local), Home::Ability(ability)) => Node::Kept(self.keep(ability, local)?),
            (Binding::Local(local), _) => Node::Local(local),
            _ => return self.give_up(),
        };
        Some(Expr { kind, span: name.span, node })
    }

    /// Only the lets that another body reads are kept, since each takes room in every flight.
    fn keep(&mut self, ability: AbilityId, local: LocalId) -> Option<KeptId> {
        let ability = &mut self.model.to_mut()[ability];
        let local = &mut ability.start.as_mut()?.locals[local.index()];
        if local.kept.is_none() {
            local.kept = Some(KeptId(ability.kept.len() as u32));
            ability.kept.push(local.clone());
        }
        local.kept
    }

    /// Checks that the line at hand may draw.
    pub(super) fn may_draw(&mut self, span: Span) -> Option<()> {
        let Some(what) = self.scope.context.only_reads else { return Some(()) };
        let error = DRAW_IN_A_READ.at(span, format!("{what} may not draw: it is worked out whenever anyone looks"));
        let help = "draw in a step, keep the result in a var or a stat, and read that here";
        self.refuse(error.with_label("this is drawn").with_help(help))
    }
}
