//! What a play expects.

use super::kinds::WRONG_KIND;
use super::lookup::UNKNOWN_NAME;
use super::{Resolver, Symbol};
use crate::diagnostic::{Mistake, closest};
use crate::model::*;
use crate::source::Span;
use crate::syntax::tree::{self, BinaryOp, Expectation, ExprKind, Name, Origin, Path};

pub(super) const NO_ORIGIN: Mistake = Mistake {
    id: "L0915",
    name: "number-without-origin",
    explanation: "A play expects a number without saying where it comes from. A number copied from a run only proves \
        that the game does what it does. Write the arithmetic after 'from content:', so that a reader can check it, and \
        can tell a retuned number from a broken rule when the play fails.",
    wrong: "stat Might default 4\narchetype Hero\nplay \"might\"\n  make hero Hero\n  expect hero.Might = 4\n",
    right: "stat Might default 4\narchetype Hero\nplay \"might\"\n  make hero Hero\n  \
        expect hero.Might = 4 from content: Might's default\n",
};

impl Resolver<'_> {
    pub(super) fn expect(&mut self, what: &Expectation, origin: Option<&Origin>, span: Span) -> Option<Expect> {
        Some(match what {
            Expectation::Done => Expect::Done,
            Expectation::Refused(reason) => Expect::Refused(self.refusal(reason)?),
            Expectation::Has { actor, tag, has } => {
                let (actor, tag) = self.actor(actor).zip(self.tag(tag))?;
                Expect::Has { actor, tag, has: *has }
            }
            Expectation::Alive { actor, alive } => Expect::Alive { actor: self.actor_or_flight(actor)?, alive: *alive },
            Expectation::At { actor, point } => {
                let (actor, spot) = self.actor_or_flight(actor).zip(self.spot(point))?;
                Expect::At(actor, spot)
            }
            Expectation::Can { actor, ability, at, through, refusal } => {
                let refusal = refusal.as_ref().and_then(|reason| self.refusal(reason));
                Expect::Can(self.act(actor, ability, at, through)?, refusal)
            }
            Expectation::Event(expected) => {
                let (event, amount) = (self.event(&expected.event), self.clause(&expected.amount, Kind::Number));
                let (of, credit) = (self.actor_clause(&expected.of), self.actor_clause(&expected.credited_to));
                let tags = self.tag_test(&tree::TagTest { having: expected.having.clone(), ..Default::default() });
                Expect::Event(ExpectedEvent { count: expected.count, event: event?, of, credit, tags, amount })
            }
            Expectation::Request { command, about } => {
                let (command, actor) = self.lookup(command).zip(self.about(about))?;
                Expect::Request(command, actor)
            }
            Expectation::Meta { key, of, actor, text } => {
                let (of, actor) = self.described(of, key).zip(self.actor(actor))?;
                Expect::Meta { of, key: key.to_string(), actor, text: text.clone() }
            }
            Expectation::Fault(fault) => Expect::Fault(self.one_of(fault, "fault", FAULTS)?),
            Expectation::Dropped { name, dropped } => Expect::Dropped { name: name.to_string(), dropped: *dropped },
            Expectation::Condition { condition, tolerance } => {
                let text = origin.map(|origin| format!("{}: {}", origin.word, origin.text));
                let expect = match tolerance {
                    Some(tolerance) => self.near(condition, tolerance, text)?,
                    None => Expect::Condition { condition: self.typed(condition, Kind::Condition)?, origin: text },
                };
                if let Some(number) = expected_number(condition).filter(|_| origin.is_none()) {
                    let warning = NO_ORIGIN.at(number, "nothing says where this expected number comes from");
                    let line = self.sources.text(span);
                    self.diagnostics
                        .push(warning.with_help(format!("write '{line} from content: …', with its arithmetic")));
                }
                expect
            }
        })
    }

    fn near(&mut self, condition: &tree::Expr, tolerance: &tree::Expr, origin: Option<String>) -> Option<Expect> {
        match &condition.kind {
            ExprKind::Binary(BinaryOp::Equal, got, expected) => {
                let [got, expected, tolerance] = self.quantities([&**got, expected, tolerance])?.try_into().ok()?;
                Some(Expect::Near { got, expected, tolerance, origin })
            }
            ExprKind::Error => self.give_up(),
            _ => self.refuse(WRONG_KIND.at(condition.span, "'give or take' needs two numbers with '=' between them")),
        }
    }

    fn actor_or_flight(&mut self, path: &Path) -> Option<Expr> {
        let named = self.path(path, Some(Kind::Actor))?;
        if named.kind == Kind::Flight { Some(named) } else { self.fit(named, Kind::Actor) }
    }

    fn refusal(&mut self, reason: &Name) -> Option<Reason> {
        let mut reasons =
            self.model.abilities.iter().flat_map(|ability| &ability.requires).filter_map(|line| line.reason);
        if let Some(tag) = self.names.get::<TagId>(reason.as_str()).filter(|tag| reasons.any(|given| given == *tag)) {
            self.tag(&reason.clone().into())?;
            let refused = REFUSALS.iter().find(|(name, _)| *name == reason.as_str()).map(|(_, refused)| *refused);
            return Some(Reason { refused, tag: Some(tag) });
        }
        if self.names.get::<TagId>(reason.as_str()).is_some()
            && REFUSALS.iter().all(|(name, _)| *name != reason.as_str())
        {
            return self.refuse_missing(|_| {
                let error = UNKNOWN_NAME.at(reason.span, format!("no ability gives the tag {reason} as a reason"));
                error.with_help(format!("end a 'requires' line with 'else {reason}'"))
            });
        }
        Some(Reason { refused: Some(self.one_of(reason, "refusal", REFUSALS)?), tag: None })
    }

    /// The first of the ability, the effect and the archetype of this name that has the key.
    fn described(&mut self, name: &Name, key: &Name) -> Option<(NameKind, u32)> {
        let model = &*self.model;
        let mut found: Vec<(NameKind, u32, Vec<&Meta>)> = Vec::new();
        let (ability, effect) = (self.names.get::<AbilityId>(name.as_str()), self.names.get::<EffectId>(name.as_str()));
        found.extend(ability.map(|id| (NameKind::Ability, id.0, model[id].metas.iter().collect())));
        found.extend(effect.map(|id| (NameKind::Effect, id.0, model[id].metas.iter().collect())));
        found.extend(self.names.get::<ArchetypeId>(name.as_str()).map(|id| {
            let line = std::iter::once(&id).chain(&model[id].ancestors);
            (NameKind::Archetype, id.0, line.flat_map(|&id| &model[id].metas).collect())
        }));
        if let Some(&(kind, id, _)) = found.iter().find(|(.., metas)| metas.iter().any(|meta| meta.key == key.as_str()))
        {
            self.note_use(name.span, Symbol::Definition(Space::of(kind), id));
            return Some((kind, id));
        }
        let error = if found.is_empty() {
            let error = UNKNOWN_NAME.at(name.span, format!("no ability, effect or archetype is named {name}"));
            let tags = model.all::<TagId>().map(|(id, _)| model.name(id));
            error
                .with_help("write the name of the definition that has the 'meta' line")
                .suggest(name.span, closest(name.as_str(), tags))
        } else {
            let keys = found.iter().flat_map(|(.., metas)| metas).map(|meta| meta.key.as_str());
            let error = UNKNOWN_NAME.at(key.span, format!("{name} has no meta named {key}"));
            error
                .with_help(format!("give it a line 'meta {key} = \"…\"'"))
                .suggest(key.span, closest(key.as_str(), keys))
        };
        self.refuse_missing(|_| error)
    }

    fn one_of<T: Copy>(&mut self, name: &Name, word: &str, all: &[(&'static str, T)]) -> Option<T> {
        all.iter().find(|one| one.0 == name.as_str()).map(|one| one.1).or_else(|| {
            let names: Vec<_> = all.iter().map(|one| one.0).collect();
            let error = UNKNOWN_NAME.at(name.span, format!("no {word} is named {name}"));
            let error = error.with_help(format!("the {word}s are {}", names.join(", ")));
            self.refuse(error.suggest(name.span, closest(name.as_str(), names)))
        })
    }
}

/// The last number that a condition compares something with. One in a call, a template or a query is part of the
/// question.
fn expected_number(expr: &tree::Expr) -> Option<Span> {
    match &expr.kind {
        ExprKind::Number(_) | ExprKind::Time(..) => Some(expr.span).filter(|span| span.via.is_none()),
        ExprKind::Unary(_, operand) => expected_number(operand),
        ExprKind::Binary(_, left, right) => expected_number(right).or_else(|| expected_number(left)),
        _ => None,
    }
}
