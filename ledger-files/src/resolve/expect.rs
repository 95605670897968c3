//! What a play expects.

use ledger_runtime::Refused;

use super::Resolver;
use super::kinds::WRONG_KIND;
use super::lookup::UNKNOWN_NAME;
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
                let (command, actor) = self.lookup(command).zip(self.typed(about, Kind::Actor))?;
                Expect::Request(command, actor)
            }
            Expectation::Meta { key, .. } => {
                return self.refuse(UNKNOWN_NAME.at(key.span, format!("no meta is named {key}")));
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

    fn refusal(&mut self, reason: &Name) -> Option<Refused> {
        self.one_of(reason, "refusal", REFUSALS)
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
