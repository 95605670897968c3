//! What a play expects.

use super::{Parser, Statement, UNEXPECTED};
use crate::syntax::Context;
use crate::syntax::lex::Kind;
use crate::syntax::tree::{BinaryOp, Expectation, ExpectedEvent, ExprKind};

const fn expect(
    spelling: &'static str,
    meaning: &'static str,
    read: fn(&mut Parser) -> Expectation,
) -> Statement<Expectation> {
    Statement::new(Context::Play, spelling, meaning, read)
}

/// The forms that go on with an actor's name come early, since an actor may be named `done`, `fault` or `no`.
pub(super) static EXPECTATIONS: &[Statement<Expectation>] = &[
    expect(
        "expect meta KEY of NAME for ACTOR = \"TEXT\"",
        "A definition's text, filled in for that actor, is this",
        |p| Expectation::Meta {
            key: p.name(),
            of: p.after("of", Parser::name),
            actor: p.after("for", Parser::path),
            text: p.after("=", |p| p.quoted("a text in double quotes").1.replace("\\\"", "\"")),
        },
    )
    .only_if(|p| p.ahead(5) == "for" || (p.kind_ahead(2) == Some(Kind::Word) && !VERBS.contains(&p.ahead(2)))),
    expect("expect NAME has|lacks TAG", "The actor has the tag, or hasn't", |p| Expectation::Has {
        actor: p.path(),
        has: p.one_of(&[("has", true), ("lacks", false)]),
        tag: p.tag(),
    })
    .only_if(|p| matches!(verb(p), "has" | "lacks")),
    expect("expect NAME alive|gone", "The actor is still in the world, or isn't", |p| Expectation::Alive {
        actor: p.path(),
        alive: p.one_of(&[("alive", true), ("gone", false)]),
    })
    .only_if(|p| matches!(verb(p), "alive" | "gone")),
    expect("expect NAME at (X, Y)", "The actor stands there", |p| Expectation::At {
        actor: p.path(),
        point: p.after("at", Parser::place),
    })
    .only_if(|p| verb(p) == "at"),
    expect("expect NAME can ABILITY [at NAME|(X, Y)] [through NAME]", "The order would be taken", can)
        .only_if(|p| verb(p) == "can"),
    expect("expect NAME cannot ABILITY [at NAME|(X, Y)] [through NAME] REASON", "The order would be refused so", can)
        .only_if(|p| verb(p) == "cannot"),
    expect("expect done", "The last order was taken", |_| Expectation::Done).only_if(|p| is_last(p, 1)),
    expect("expect refused REASON", "The last order was refused so", |p| Expectation::Refused(p.name()))
        .only_if(starts_no_condition),
    expect(
        "expect [no|N] event EVENT [of NAME] [credited to NAME] [having TAG…] [amount N]",
        "The last step caused such an event: at least one, none, or that many",
        event,
    )
    .only_if(|p| {
        p.ahead(1) == "event"
            || (p.ahead(2) == "event" && (p.ahead(1) == "no" || p.kind_ahead(1) == Some(Kind::Number)))
    }),
    expect("expect request COMMAND NAME|(X, Y)", "The last step asked this of the game", |p| Expectation::Request {
        command: p.name(),
        about: p.spot(),
    })
    .only_if(starts_no_condition),
    expect("expect fault FAULT", "The last step raised this fault", |p| Expectation::Fault(p.name()))
        .only_if(starts_no_condition),
    expect("expect dropped [no] NAME", "The last `patch` dropped something of this definition, or didn't", |p| {
        let denied = p.ahead(1) != "." && !p.ahead(1).is_empty() && p.eat("no");
        Expectation::Dropped { dropped: !denied, name: p.path() }
    })
    .only_if(starts_no_condition),
    expect(
        "expect COND [give or take D] [from WORD: TEXT]",
        "The condition holds; `from` says why it should",
        condition,
    ),
];

/// The words that may follow an actor's name.
const VERBS: [&str; 7] = ["has", "lacks", "alive", "gone", "at", "can", "cannot"];

/// The word after the path that follows `expect`.
fn verb<'a>(p: &Parser<'a>) -> &'a str {
    if p.ahead(1) == "not" || p.ahead(1) == "event" { "" } else { p.ahead(1 + p.path_length(1)) }
}

fn is_last(p: &Parser, ahead: usize) -> bool {
    matches!(p.kind_ahead(ahead + 1), None | Some(Kind::Origin))
}

/// Whether the word after `expect` is followed by no operator, so that it isn't a name in a condition.
fn starts_no_condition(p: &Parser) -> bool {
    !matches!(p.kind_ahead(2), Some(Kind::Symbol(_)))
}

fn can(p: &mut Parser) -> Expectation {
    let (actor, refused) = (p.path(), p.one_of(&[("can", false), ("cannot", true)]));
    let (ability, at, through) = (p.name(), p.clause("at", Parser::place), p.clause("through", Parser::path));
    if refused && p.at_end() {
        p.unexpected(Some("the reason for the refusal, like BadTarget"));
    }
    Expectation::Can { actor, ability, at, through, refusal: refused.then(|| p.name()) }
}

fn event(p: &mut Parser) -> Expectation {
    Expectation::Event(Box::new(ExpectedEvent {
        count: if p.eat("no") { Some(0) } else { (p.peek() != "event").then(|| p.whole_number()) },
        event: p.after("event", Parser::name),
        of: p.clause("of", Parser::path),
        credited_to: p.clause("credited to", Parser::path),
        having: p.clause("having", Parser::tags).unwrap_or_default(),
        amount: p.clause("amount", Parser::expr),
    }))
}

fn condition(p: &mut Parser) -> Expectation {
    let condition = p.expr();
    if condition.as_path().is_some_and(|path| path.single().is_some())
        && p.at_word()
        && !matches!(p.peek(), "from" | "give")
    {
        p.missing_choice(&VERBS);
    }
    let tolerance = p.clause("give or take", Parser::expr);
    if tolerance.is_some() && !matches!(condition.kind, ExprKind::Binary(BinaryOp::Equal, ..)) {
        p.report(UNEXPECTED.at(condition.span, "'give or take' goes only after one comparison with '='"));
    }
    if p.peek() == "from" {
        let error = UNEXPECTED.at(p.here(), "an origin is 'from', one word, a colon, and then any text");
        p.fail(error.with_help("write one like 'from content: 50 less a hit of 20'"));
    }
    Expectation::Condition { condition, tolerance }
}
