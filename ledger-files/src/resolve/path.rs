//! Paths, written out as single reads.

use super::lookup::{UNKNOWN_NAME, WRONG_SORT};
use super::scope::{Aimed, Home};
use super::{Resolver, a};
use crate::diagnostic::{Diagnostic, Mistake, closest};
use crate::model::op::Op;
use crate::model::*;
use crate::source::Span;
use crate::syntax::tree::{Name, NounKind, Path};
use crate::syntax::{RESERVED, refuse_capitals};

pub(super) const NOT_HERE: Mistake = Mistake {
    id: "L0206",
    name: "not-here",
    explanation: "Some names exist only in some places. 'self' is an effect's instance, so an ability has none. 'target' \
        and 'paid' belong to an ability. 'event' exists in a rule or a filter, and 'it' in a query's 'where', 'lowest' \
        and 'highest', or in a step that acts on a query. A play has only the names it has made, and 'world'. The \
        message says what to write instead.",
    wrong: "pool Health max 100\ndamage Health\neffect Burning\n  every 1s\n    deal 1 to target\n",
    right: "pool Health max 100\ndamage Health\neffect Burning\n  every 1s\n    deal 1 to holder\n",
};

pub(super) const STARTS: [&str; 8] = ["holder", "source", "credit", "target", "self", "event", "world", "it"];

/// The start of a path, and the segments still to be read.
pub(super) type Started<'p> = Option<(Expr, &'p [Name])>;

impl Resolver<'_> {
    pub(super) fn path(&mut self, path: &Path, hint: Option<Kind>) -> Option<Expr> {
        self.segments(&path.segments, path.span, hint)
    }

    pub(super) fn typed_path(&mut self, path: &Path, kind: Kind) -> Option<Expr> {
        let expr = self.path(path, Some(kind))?;
        self.fit(expr, kind)
    }

    pub(super) fn actor(&mut self, path: &Path) -> Option<Expr> {
        self.typed_path(path, Kind::Actor)
    }

    /// An optional clause's actor.
    pub(super) fn actor_clause(&mut self, path: &Option<Path>) -> Option<Expr> {
        self.actor(path.as_ref()?)
    }

    /// What a clause that is left out stands for: the holder, or in a play no one.
    pub(super) fn holder(&self, span: Span) -> Expr {
        Expr { kind: Kind::Actor, span, node: if self.scope.is_play() { Node::None } else { Node::Holder } }
    }

    /// `PATH.PILE`.
    pub(super) fn pile(&mut self, path: &Path) -> Option<PileOf> {
        let (name, keeper) = path.segments.split_last()?;
        if keeper.is_empty() && (STARTS.contains(&name.as_str()) || self.scope.get(&name.local_key()).is_some()) {
            let error = WRONG_SORT.at(name.span, format!("a pile is needed here: say which of {name}'s"));
            let pile = self.candidates(Space::Pile).next().unwrap_or("PILE");
            return self.refuse(error.with_help(format!("write it after a dot, as in '{name}.{pile}'")));
        }
        let (Some(first), Some(last)) = (keeper.first(), keeper.last()) else {
            self.lookup::<PileId>(name)?;
            return self.refuse(self.needs_an_actor(name, Space::Pile));
        };
        let keeper = self.segments(keeper, first.span.to(last.span), Some(Kind::Actor));
        let (keeper, pile) = (keeper.and_then(|keeper| self.fit(keeper, Kind::Actor)), self.lookup(name));
        Some(PileOf { keeper: keeper?, pile: pile? })
    }

    pub(super) fn segments(&mut self, segments: &[Name], span: Span, hint: Option<Kind>) -> Option<Expr> {
        let (mut expr, mut rest) = self.start(segments, span, hint)?;
        while !rest.is_empty() {
            (expr, rest) = self.member(expr, rest)?;
        }
        Some(Expr { span, ..expr })
    }

    fn start<'p>(&mut self, segments: &'p [Name], whole: Span, hint: Option<Kind>) -> Started<'p> {
        let (first, rest) = segments.split_first()?;
        let (name, span) = (first.as_str(), first.span);
        let actor = |node| Some((Expr { kind: Kind::Actor, span, node }, rest));
        if let Some(answer) = self.answer(first).filter(|_| !(rest.is_empty() && self.names_a(hint, name))) {
            return self.answer_read(first, answer, rest);
        }
        if let Some(binding) = self.scope.get(&first.local_key()) {
            // A name may be a local's and a definition's; the definition wins only where the local can't fit.
            let unfit = hint.is_some() && self.local(binding).is_some_and(|local| Some(local.kind) != hint);
            if !(unfit && rest.is_empty() && self.names_a(hint, name)) {
                return Some((self.read_local(first, binding)?, rest));
            }
        }
        match (name, self.scope.context.home) {
            ("none", _) => actor(Node::None),
            (_, Home::Constant) if STARTS.contains(&name) => self.refuse(self.not_constant(whole)),
            ("world", _) => self.global(first, rest),
            ("it", _) => self.not_here(
                first,
                "there is no 'it' here",
                "'it' is a query's candidate in 'where', 'lowest' and 'highest', or each actor that a step's query finds",
            ),
            (_, Home::Play) if STARTS.contains(&name) => self.not_here(
                first,
                &format!("a play has no '{name}'"),
                "start from a name that 'make' or 'find' has given, or from 'world'",
            ),
            ("source" | "credit" | "target" | "self", Home::Tally) => {
                self.not_here(first, &format!("a tally has no '{name}'"), "write 'holder' for the actor whose tally it is")
            }
            ("target" | "self", Home::Archetype) => {
                self.not_here(first, &format!("an archetype has no '{name}'"), "write 'holder' for the actor that the text is shown for")
            }
            ("holder", _) => actor(Node::Holder),
            ("source", _) => actor(Node::Source),
            ("credit", _) => actor(Node::Call(Op::Credit, Vec::new())),
            ("target", _) => Some((Expr { kind: self.target_kind(first)?, span, node: Node::Target }, rest)),
            ("self", _) => self.own(first, rest),
            ("event", _) => self.event_read(first, rest),
            (_, Home::Ability(ability)) if rest.is_empty() && self.is_number(first) && !self.names_a(hint, name) => {
                Some((self.read_number(ability, first)?, rest))
            }
            _ if rest.is_empty() && self.names.get::<ConstantId>(name).is_some() && !self.names_a(hint, name) => {
                Some((self.named_constant(first)?, rest))
            }
            _ => self.bare_name(segments, whole, hint),
        }
    }

    fn names_a(&self, kind: Option<Kind>, name: &str) -> bool {
        matches!(kind, Some(Kind::Name(kind)) if self.is_named(kind, name))
    }

    pub(super) fn not_here<T>(&mut self, name: &Name, message: &str, help: &str) -> Option<T> {
        self.refuse(NOT_HERE.at(name.span, message).with_help(help))
    }

    fn target_kind(&mut self, name: &Name) -> Option<Kind> {
        let Home::Ability(ability) = self.scope.context.home else {
            let help = "write 'holder' for the actor that holds it, or in a rule 'event.subject' or 'event.target'";
            return self.not_here(name, "an effect has no 'target'", help);
        };
        match self.scope.context.target {
            Aimed::At(kind) => Some(kind),
            Aimed::Unknown => self.give_up(),
            Aimed::Nothing => self.not_here(
                name,
                &format!("{} is aimed at nothing, so it has no 'target'", self.model.name(ability)),
                "give it a line such as 'target one enemy' or 'target point', or write 'holder' for the caster",
            ),
            Aimed::BeingChosen => self.not_here(
                name,
                "there is no 'target' yet in the line that chooses it",
                "write 'it' for the actor being considered",
            ),
            Aimed::Barred(what) => self.not_here(
                name,
                &format!("{what} may not read 'target': it is the same whatever the target is"),
                "read the target in a step",
            ),
            Aimed::Past => self.not_here(
                name,
                "a cooldown's filter has no 'target': the activation is over by then",
                "write 'event.subject' or 'event.target' for the event being heard",
            ),
        }
    }

    fn global<'p>(&mut self, world: &Name, rest: &'p [Name]) -> Started<'p> {
        let Some((name, rest)) = rest.split_first() else {
            let error = WRONG_SORT.at(world.span, "'world' is no actor: it only holds the global links");
            return self.refuse(error.with_help("name one of them, as in 'world.boss' after 'link boss global'"));
        };
        let node = Node::Global(self.lookup(name)?);
        Some((Expr { kind: Kind::Actor, span: world.span.to(name.span), node }, rest))
    }

    /// The effect that `self` is an instance of.
    pub(super) fn own_effect(&mut self, span: Span) -> Option<EffectId> {
        let (message, help) = match self.scope.context.home {
            Home::Effect(effect) => return Some(effect),
            Home::Play => ("a play has no 'self'", "name the effect and the actor"),
            _ => ("an ability has no 'self'", "'self' is an instance of an effect; write 'holder' for the caster"),
        };
        self.refuse(NOT_HERE.at(span, message).with_help(help))
    }

    fn own<'p>(&mut self, own: &Name, rest: &'p [Name]) -> Started<'p> {
        let effect = self.own_effect(own.span)?;
        let Some((name, rest)) = rest.split_first() else {
            let error =
                WRONG_SORT.at(own.span, "'self' is this instance of the effect, which is no actor and no value");
            return self
                .refuse(error.with_help("write 'holder' for the actor that holds it, or 'self.stacks' or a var"));
        };
        let span = own.span.to(name.span);
        let is_var = self.names.vars.get(&effect).is_some_and(|vars| vars.contains_key(name.as_str()));
        let (kind, node) = match name.as_str() {
            "stacks" => (Kind::Number, Node::Call(Op::OwnStacks, Vec::new())),
            "left" => (Kind::Time, Node::Call(Op::OwnLeft, Vec::new())),
            "age" => (Kind::Time, Node::Call(Op::OwnAge, Vec::new())),
            text if !is_var && self.names.member(text).is_some() => {
                let message = format!("'self' is this instance of the effect, and {name} belongs to an actor");
                return self.refuse(WRONG_SORT.at(span, message).suggest(span, Some(&format!("holder.{name}"))));
            }
            text if let Some(meant) = closest(text, ["stacks", "left", "age"]).filter(|_| !is_var) => {
                let error = UNKNOWN_NAME.at(name.span, format!("'self' has nothing named {name}"));
                return self.refuse(error.suggest(name.span, Some(meant)));
            }
            _ => {
                let var = self.var(effect, name)?;
                (self.model[effect].vars[var.index()].kind, Node::Var(var))
            }
        };
        let read = Expr { kind, span, node };
        Some((if self.scope.context.shown { self.as_new(effect, read)? } else { read }, rest))
    }

    /// Checks that there is an event to read.
    pub(super) fn need_event(&mut self, event: &Name) -> Option<()> {
        if self.scope.context.hears {
            return Some(());
        }
        let help = match self.scope.context.home {
            Home::Ability(_) => "in an ability, only a cooldown's filter hears an event",
            Home::Play => "ask after one with 'expect event …'",
            _ => "read it in a 'before' or 'after' rule, and keep what you need in a var",
        };
        self.not_here(event, "there is no 'event' here", help)
    }

    fn event_read<'p>(&mut self, event: &Name, rest: &'p [Name]) -> Started<'p> {
        const READS: [&str; 10] =
            ["subject", "credit", "dealer", "target", "amount", "excess", "absorbed", "grant", "ability", "effect"];
        self.need_event(event)?;
        let word = |index: usize| rest.get(index).map(Name::as_str);
        let (kind, read, used) = match (word(0), word(1)) {
            (Some("subject"), _) => (Kind::Actor, EventRead::Subject, 1),
            (Some("credit"), _) => (Kind::Actor, EventRead::Credit, 1),
            (Some("dealer"), _) => (Kind::Actor, EventRead::Dealer, 1),
            (Some("target"), _) => (Kind::Actor, EventRead::Target, 1),
            (Some("grant"), Some("source")) => (Kind::Actor, EventRead::GrantSource, 2),
            (Some("amount"), None) => (Kind::Number, EventRead::Amount, 1),
            (Some("amount"), _) => (Kind::Number, EventRead::Portion(self.damage_type(&rest[1].clone().into())?), 2),
            (Some("excess"), _) => (Kind::Number, EventRead::Excess, 1),
            (Some("absorbed"), _) => (Kind::Number, EventRead::Absorbed, 1),
            (Some("ability"), _) => (Kind::ABILITY, EventRead::Ability, 1),
            (Some("effect"), _) => (Kind::EFFECT, EventRead::Effect, 1),
            (Some("grant"), _) => {
                let error = UNKNOWN_NAME.at(rest[0].span, "all that can be read of an event's grant is its source");
                return self.refuse(error.with_help("write 'event.grant.source'"));
            }
            (unknown, _) => {
                let span = rest.first().map_or(event.span, |name| name.span);
                let error = match unknown {
                    Some(name) => UNKNOWN_NAME.at(span, format!("an event has nothing named {name}")),
                    None => WRONG_SORT.at(span, "'event' is no actor and no value by itself"),
                };
                let help = "read event.subject, .credit, .dealer, .target, .grant.source, .ability, .effect, .amount, \
                    .excess or .absorbed";
                return self.refuse(error.with_help(help).suggest(span, unknown.and_then(|name| closest(name, READS))));
            }
        };
        Some((Expr { kind, span: event.span.to(rest[used - 1].span), node: Node::Event(read) }, &rest[used..]))
    }

    /// A name written outright. It has the kind that its place needs, or else the first kind that it is.
    fn bare_name<'p>(&mut self, segments: &'p [Name], span: Span, hint: Option<Kind>) -> Started<'p> {
        let (first, rest) = segments.split_first()?;
        let name = first.as_str();
        if !rest.is_empty() {
            return match name {
                "End" => Some((self.definition(&Path { segments: segments.to_vec(), span }, NameKind::Tag)?, &[])),
                _ if self.is_named(NameKind::Archetype, name) => {
                    Some((self.definition(&first.clone().into(), NameKind::Archetype)?, rest))
                }
                _ => self.refuse_unknown(first.span, |this| this.unknown_start(first)),
            };
        }
        let is_member = self.names.member(name).is_some();
        let wanted = if let Some(Kind::Name(kind)) = hint { Some(kind) } else { None };
        let is = wanted.into_iter().chain(NameKind::ALL).find(|&kind| self.is_named(kind, name));
        match is.filter(|_| !(is_member && hint == Some(Kind::Number))).or(wanted.filter(|_| !is_member)) {
            Some(kind) => Some((self.definition(&first.clone().into(), kind)?, rest)),
            None => self.refuse_unknown(first.span, |this| this.unknown_start(first)),
        }
    }

    fn unknown_start(&self, name: &Name) -> Diagnostic {
        let (text, home) = (name.as_str(), self.scope.context.home);
        if let Home::Effect(effect) = home
            && self.names.vars.get(&effect).is_some_and(|vars| vars.contains_key(text))
        {
            let error = WRONG_SORT.at(name.span, format!("{name} is a var, which is read through 'self'"));
            return error.suggest(name.span, Some(&format!("self.{name}")));
        }
        if let Some((space, _)) = self.names.member(text) {
            return if home == Home::Constant {
                self.not_constant(name.span)
            } else {
                self.needs_an_actor(name, space)
            };
        }
        let lower = text.to_ascii_lowercase();
        if lower != text && (RESERVED.contains(&lower.as_str()) || lower == "anyone") {
            return refuse_capitals(text, name.span);
        }
        if let Some(noun) = NounKind::of(text)
            && home != Home::Constant
        {
            let error = UNKNOWN_NAME.at(name.span, format!("'{name}' alone doesn't say which actors are meant"));
            return error.with_help(noun.advice());
        }
        let (message, help, starts) = match home {
            Home::Play => {
                ("nothing in this play is named", "give the name first, with 'make' or 'find'", &STARTS[6..7])
            }
            Home::Constant => ("nothing is named", "write a number, or arithmetic on numbers", &[][..]),
            _ => ("nothing here is named", "start from 'holder', or a name that 'let' or 'as' has given", &STARTS[..]),
        };
        let known = self.scope.visible().chain(starts.iter().copied()).chain(self.candidates(Space::Tag));
        let known = known.chain(self.candidates(Space::Constant));
        let error = UNKNOWN_NAME.at(name.span, format!("{message} {name}")).with_help(help);
        error.suggest(name.span, self.closest(text, known))
    }

    pub(super) fn needs_an_actor(&self, name: &Name, space: Space) -> Diagnostic {
        let error = WRONG_SORT.at(name.span, format!("{name} is {}: say whose", a(space.word())));
        match space {
            Space::Global => error.suggest(name.span, Some(&format!("world.{name}"))),
            _ if self.scope.is_play() => error.with_help(format!("write an actor's name before it: NAME.{name}")),
            _ => error.suggest(name.span, Some(&format!("holder.{name}"))),
        }
    }
}
