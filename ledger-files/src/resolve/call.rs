//! Functions. Most are a row of the table of operations, which says how their arguments are read.

use ledger_runtime::internal::millionths;

use super::expr::{condition, number};
use super::kinds::a_kind;
use super::lookup::UNKNOWN_NAME;
use super::name_value::called;
use super::scope::{Beats, Binding, Home};
use super::{Resolver, fold};
use crate::diagnostic::{Mistake, closest};
use crate::model::op::{Does, Op, Type, Watched};
use crate::model::*;
use crate::source::Span;
use crate::syntax::tree::{self, Call, ExprKind, Name, Path};
use crate::syntax::{Form, refuse_capitals};

pub(super) const WRONG_ARGUMENTS: Mistake = Mistake {
    id: "L0208",
    name: "wrong-arguments",
    explanation: "A function was given too many values, too few, or a calculation where it needs a name. The message \
        shows how the function is written.",
    wrong: "stat Might\nstat Wit\neffect Clever\n  Might + clamp(holder.Wit, 10)\n",
    right: "stat Might\nstat Wit\neffect Clever\n  Might + clamp(holder.Wit, 0, 10)\n",
};

type Resolve = fn(&mut Resolver<'_>, &Known<'_>) -> Option<Expr>;

/// The functions that are no single row. The first four read only their arguments.
const COMPOUND: [(&str, Resolve); 13] = [
    ("if", |resolver, known| resolver.choice(known)),
    ("pick", |resolver, known| resolver.pick(known)),
    ("min", |resolver, known| extreme(Op::Min, resolver.quantities(&known.call.args)?, known.span)),
    ("max", |resolver, known| extreme(Op::Max, resolver.quantities(&known.call.args)?, known.span)),
    ("has", |resolver, known| resolver.has_call(known)),
    ("base", |resolver, known| resolver.base(known)),
    ("previous", |resolver, known| resolver.previous_call(known)),
    ("seen", |resolver, known| resolver.about_places([Op::Seen, Op::SeenAt], known)),
    ("fact", |resolver, known| resolver.about_places([Op::Fact, Op::FactAt], known)),
    ("beat", |resolver, known| resolver.beat(known)),
    ("paid", |resolver, known| Some(known.giving(Kind::Number, Node::Paid(resolver.paid(known)?)))),
    ("count", |resolver, known| Some(known.giving(Kind::Number, Node::Count(resolver.query_at(known)?)))),
    ("sum", |resolver, known| resolver.total(known)),
];

/// The fewest and the most arguments that a function's spelling allows.
fn arity(spelling: &str) -> (usize, usize) {
    let written = spelling.matches(',').count() + usize::from(!spelling.ends_with("()"));
    match spelling.contains('…') {
        true => (written - 1, usize::MAX),
        false => (written - spelling.matches("[,").count(), written),
    }
}

/// A call whose function is known and has the right number of arguments.
struct Known<'t> {
    call: &'t Call,
    spelling: &'static str,
    hint: Option<Kind>,
    span: Span,
}

impl Known<'_> {
    fn giving(&self, kind: Kind, node: Node) -> Expr {
        Expr { kind, span: self.span, node }
    }
}

impl Resolver<'_> {
    pub(super) fn call(&mut self, call: &Call, hint: Option<Kind>, span: Span) -> Option<Expr> {
        let name = &call.name;
        let Some(&Form { spelling, .. }) = Form::function(name.as_str()) else { return self.unknown_function(name) };
        let (fewest, most) = arity(spelling);
        let known = Known { call, spelling, hint, span };
        let given = call.args.len();
        if given < fewest || given > most {
            let (bound, limit) = if given < fewest { ("at least ", fewest) } else { ("at most ", most) };
            let (bound, plural) = (if fewest == most { "" } else { bound }, if limit == 1 { "" } else { "s" });
            return self.misused(&known, span, &format!("takes {bound}{limit} value{plural}, but is given {given}"));
        }
        if let Some(from) = call.from.as_ref().filter(|_| !spelling.contains("from")) {
            return self.misused(&known, from.span, "takes no 'from'");
        }
        let (row, compound) =
            (Op::function(name.as_str()), COMPOUND.iter().position(|(word, _)| *word == name.as_str()));
        let reads_only_arguments = row.map_or(compound < Some(4), |op| op.folder().is_some());
        match (row, compound) {
            _ if self.scope.context.home == Home::Constant && !reads_only_arguments => {
                self.refuse(self.not_constant(span))
            }
            (Some(op), _) => self.operation(op, &known),
            (None, Some(at)) => COMPOUND[at].1(self, &known),
            (None, None) => self.unknown_function(name),
        }
    }

    fn unknown_function(&mut self, name: &Name) -> Option<Expr> {
        let lower = name.as_str().to_ascii_lowercase();
        if lower != name.as_str() && Form::function(&lower).is_some() {
            return self.refuse_unknown(name.span, |_| refuse_capitals(name.as_str(), name.span));
        }
        let error = UNKNOWN_NAME.at(name.span, format!("no function or value template is named {name}"));
        let error = error.with_help(format!("define it with 'template value {name}(…) = …'"));
        let meant = closest(name.as_str(), Form::function_names());
        self.refuse_unknown(name.span, |_| error.suggest(name.span, meant))
    }

    fn misused<T>(&mut self, known: &Known, span: Span, problem: &str) -> Option<T> {
        let error = WRONG_ARGUMENTS.at(span, format!("'{}' {problem}", known.call.name));
        self.refuse(error.with_help(format!("write {}", known.spelling)))
    }

    /// A function that is one row.
    fn operation(&mut self, op: Op, known: &Known) -> Option<Expr> {
        let (row, written) = (op.row(), &known.call.args);
        if row.does.iter().any(|does| matches!(does, Does::Draws)) {
            self.may_draw(known.span)?;
        }
        // The quantities come first, and are read together since they must be alike.
        let alike = row.takes.iter().take_while(|&&takes| takes == Type::Quantity).count();
        let mut arguments = Vec::new();
        let mut kind = row.gives.kind();
        self.whole(|this| {
            let quantities = this.quantities(&written[..alike]).unwrap_or_default();
            kind = kind.or(quantities.first().map(|first| first.kind));
            arguments.extend(quantities.into_iter().map(Argument::Value));
            for (at, &takes) in row.takes.iter().enumerate().skip(alike) {
                this.argument(known, at, takes, &mut arguments);
            }
            let sees = row.does.iter().any(|does| matches!(does, Does::Reads(Watched::Sight)));
            if sees { this.need_sight(known.span) } else { Some(()) }
        })?;
        Some(fold::call(op, arguments, kind?, known.span))
    }

    /// Adds the argument that is written at one place.
    fn argument(&mut self, known: &Known, at: usize, takes: Type, arguments: &mut Vec<Argument>) -> Option<()> {
        let written = known.call.args.get(at);
        let argument = match takes {
            Type::OptionalNumber if written.is_none() => Argument::Value(number(0.0, known.span)),
            Type::Number | Type::OptionalNumber | Type::Time | Type::Bool | Type::Actor | Type::Spot | Type::End => {
                Argument::Value(self.typed(written?, takes.kind()?)?)
            }
            Type::OptionalTag if written.is_none() => Argument::Unsaid,
            Type::Tag | Type::OptionalTag => Argument::Value(self.name_value_at(known, at, NameKind::Tag)?),
            Type::Name(kind) => Argument::Value(self.name_value_at(known, at, kind)?),
            Type::Fact => Argument::of(self.named::<FactId>(known, at)?),
            Type::Pile => Argument::of(self.named::<PileId>(known, at)?),
            Type::Stream if written.is_none() => Argument::of(StreamId::UNNAMED),
            Type::Stream => Argument::of(self.name_at(known, at).and_then(|stream| self.stream(Some(stream)))?),
            Type::Giver if let Some(from) = &known.call.from => Argument::Value(self.actor(from)?),
            Type::Giver => Argument::Unsaid,
            Type::VarOwner => {
                let (effect, var) = self.number_var(known, at)?;
                arguments.push(Argument::of(effect));
                Argument::Var(effect, var)
            }
            Type::Var => return Some(()),
            Type::Nothing
            | Type::Quantity
            | Type::Word
            | Type::Found
            | Type::Draws
            | Type::With
            | Type::Outcome
            | Type::Frame
            | Type::Event
            | Type::Code
            | Type::KindOfNext
            | Type::AnyName
            | Type::Id
            | Type::Built
            | Type::Borrowed
            | Type::List => {
                unreachable!("the row of '{}' takes a {takes:?}, which content can't write", known.call.name)
            }
        };
        arguments.push(argument);
        Some(())
    }

    /// A function with one row for actors, and another for when it is given a point.
    fn about_places(&mut self, [of_actors, of_points]: [Op; 2], known: &Known) -> Option<Expr> {
        let mut asked = self.operation(of_points, known)?;
        let Node::Call(op, arguments) = &mut asked.node else { return Some(asked) };
        let actor = |point: &Expr| {
            if let Node::None = point.node {
                Some(Expr { kind: Kind::Actor, ..point.clone() })
            } else {
                point.placed_actor().cloned()
            }
        };
        let as_actor = |argument: &Argument| match argument.value().filter(|value| value.kind == Kind::Point) {
            Some(point) => actor(point).map(Argument::Value),
            None => Some(argument.clone()),
        };
        if let Some(actors) = arguments.iter().map(as_actor).collect() {
            (*op, *arguments) = (of_actors, actors);
        }
        Some(asked)
    }

    fn choice(&mut self, known: &Known) -> Option<Expr> {
        let args = &known.call.args;
        let test = self.typed(&args[0], Kind::Condition);
        let [then, otherwise] = self.alike(&[&args[1], &args[2]], known.hint)?.try_into().ok()?;
        let test = test?;
        Some(match fold::truth(&test) {
            Some(truth) => Expr { span: known.span, ..if truth { then } else { otherwise } },
            None => known.giving(then.kind, Node::If(Box::new(test), Box::new(then), Box::new(otherwise))),
        })
    }

    fn pick(&mut self, known: &Known) -> Option<Expr> {
        let (which, choices) = known.call.args.split_first()?;
        let which = self.number(which);
        let (mut choices, which) = (self.alike(&choices.iter().collect::<Vec<_>>(), known.hint)?, which?);
        Some(match which.constant() {
            Some(number) => {
                let at = millionths::count(number).clamp(1, choices.len() as u64) - 1;
                Expr { span: known.span, ..choices.swap_remove(at as usize) }
            }
            None => known.giving(choices[0].kind, Node::Pick(Box::new(which), choices)),
        })
    }

    fn has_call(&mut self, known: &Known) -> Option<Expr> {
        let (owner, span) = (&known.call.args[0], known.span);
        let tag = self.name_value_at(known, 1, NameKind::Tag);
        if let Some(event) = owner.as_path().filter(|path| path.is("event")) {
            self.need_event(&event.segments[0])?;
            return tag.map(|tag| match tag.named() {
                Some(tag) => condition(Node::Event(EventRead::Has(tag)), span),
                None => called(Op::EventHas, [Argument::Value(tag)], Kind::Condition, span),
            });
        }
        if let Some(name) = owner.as_path().and_then(Path::single)
            && let Some(answer) = self.answer(name)
        {
            return self.answer_has(name, answer, tag?, span);
        }
        let owner = match self.expr(owner, Some(Kind::Actor))? {
            name @ Expr { kind: Kind::ARCHETYPE | Kind::ABILITY | Kind::EFFECT, .. } => name,
            actor => self.fit(actor, Kind::Actor)?,
        };
        Some(self.has_tag(owner, tag?, span))
    }

    fn base(&mut self, known: &Known) -> Option<Expr> {
        let written = &known.call.args[0];
        let mut read = self.expr(written, Some(Kind::Number))?;
        let reads = match (&mut read.node, &written.kind) {
            // A family's member by value, whose last choice is the default.
            (Node::Pick(_, members), ExprKind::Member(..)) => members.split_last_mut()?.1,
            _ => std::slice::from_mut(&mut read),
        };
        for read in reads {
            let Node::Stat(actor, stat) = std::mem::replace(&mut read.node, Node::None) else {
                return self.misused(known, written.span, "needs an actor's stat, such as holder.Armor");
            };
            read.node = Node::Base(actor, stat);
        }
        Some(Expr { span: known.span, ..read })
    }

    fn previous_call(&mut self, known: &Known) -> Option<Expr> {
        let written = &known.call.args[0];
        match self.expr(written, Some(Kind::Number))?.node {
            Node::Stat(actor, tally) if let Some(stat) = self.previous(tally) => {
                Some(known.giving(Kind::Number, Node::Stat(actor, stat)))
            }
            _ => self.misused(known, written.span, "needs an actor's tally, such as holder.Hits"),
        }
    }

    fn beat(&mut self, known: &Known) -> Option<Expr> {
        let node = match self.scope.context.beats {
            Some(Beats::OfChannel) => Node::Beat,
            Some(Beats::OfEvery) => {
                let earlier = self.scope.locals.iter().position(|local| local.part == Part::Beat);
                let local =
                    earlier.map_or_else(|| self.scope.add("beat()", known.span, Kind::Number), |at| LocalId(at as u32));
                self.scope.locals[local.index()].part = Part::Beat;
                Node::Local(local)
            }
            None => {
                let help = "'beat()' counts in the steps of a channel or an 'every', and in a cost for 'each beat'";
                return self.not_here(&known.call.name, "there is no beat here", help);
            }
        };
        Some(known.giving(Kind::Number, node))
    }

    /// `sum`.
    fn total(&mut self, known: &Known) -> Option<Expr> {
        let query = self.query_at(known);
        let each = self.nested(|this| {
            this.scope.bind("it".into(), query.as_ref().map_or(Binding::Broken, |query| Binding::Local(query.it)));
            this.quantity(&known.call.args[1])
        })?;
        Some(known.giving(each.kind, Node::Sum(query?, Box::new(each))))
    }

    /// `EFFECT.VAR`.
    fn number_var(&mut self, known: &Known, at: usize) -> Option<(EffectId, VarId)> {
        let path = self.path_at(known, at)?;
        let [effect, var] = &path.segments[..] else {
            return self.misused(known, path.span, "needs an effect and one of its vars, joined by a dot");
        };
        let effect: EffectId = self.lookup(effect)?;
        let var = self.var(effect, var)?;
        match self.model[effect].vars[var.index()].kind {
            Kind::Number => Some((effect, var)),
            kind => self.misused(known, path.span, &format!("adds numbers up, but {path} holds {}", a_kind(kind))),
        }
    }

    fn paid(&mut self, known: &Known) -> Option<PoolId> {
        let name = &known.call.name;
        let (Home::Ability(ability), true) = (self.scope.context.home, self.scope.context.in_steps) else {
            return self.not_here(name, "nothing has been paid here", "only an ability's steps can read 'paid'");
        };
        let pool: PoolId = self.named(known, 0)?;
        if self.model[ability].costs.iter().any(|cost| cost.pool == pool) {
            return Some(pool);
        }
        if self.names.costs_lost {
            return self.give_up();
        }
        let (ability, pool) = (self.model.name(ability), self.model.name(pool));
        let (message, help) = (format!("{ability} has no cost in {pool}"), format!("give it a line 'cost … {pool}'"));
        self.not_here(name, &message, &help)
    }

    fn name_value_at(&mut self, known: &Known, at: usize, kind: NameKind) -> Option<Expr> {
        match &known.call.args[at] {
            given @ tree::Expr { kind: ExprKind::Call(_), .. } => self.typed(given, Kind::Name(kind)),
            _ => self.path_at(known, at).and_then(|path| self.name_value(path, kind)),
        }
    }

    fn path_at<'t>(&mut self, known: &Known<'t>, index: usize) -> Option<&'t Path> {
        let argument = &known.call.args[index];
        match &argument.kind {
            ExprKind::Path(path) => Some(path),
            ExprKind::Error => self.give_up(),
            _ => self.misused(known, argument.span, "needs a name here"),
        }
    }

    fn name_at<'t>(&mut self, known: &Known<'t>, index: usize) -> Option<&'t Name> {
        let path = self.path_at(known, index)?;
        path.single().or_else(|| self.misused(known, path.span, "needs a name with no dot here"))
    }

    fn named<I: Id>(&mut self, known: &Known, index: usize) -> Option<I> {
        let name = self.name_at(known, index)?;
        self.lookup(name)
    }

    fn query_at(&mut self, known: &Known) -> Option<Box<ResolvedQuery>> {
        let argument = &known.call.args[0];
        match &argument.kind {
            ExprKind::Query(query) => self.any_query(query),
            ExprKind::Error => self.give_up(),
            _ => self.misused(known, argument.span, "needs a query, such as 'enemies within 5'"),
        }
    }
}

/// `min` or `max` of many, as a balanced tree so that a long list isn't a deep one.
fn extreme(operator: Op, mut operands: Vec<Expr>, span: Span) -> Option<Expr> {
    if operands.len() < 2 {
        return operands.pop();
    }
    let later = operands.split_off(operands.len().div_ceil(2));
    let (left, right) = (extreme(operator, operands, span)?, extreme(operator, later, span)?);
    let kind = left.kind;
    Some(fold::binary(operator, left, right, kind, span))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_function_is_resolved_in_exactly_one_way() {
        for name in Form::function_names() {
            assert_ne!(Op::function(name).is_some(), COMPOUND.iter().any(|(word, _)| *word == name), "{name}");
        }
    }
}
