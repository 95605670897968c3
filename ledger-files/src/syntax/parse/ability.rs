//! The lines of an ability.

use super::{Parser, Statement, UNEXPECTED, step};
use crate::syntax::Context;
use crate::syntax::tree::{AbilityLine as Line, Fan, Flies, Motion, Node, Pierce, Quantity, StepKind, TagTest, Tags};

const fn line(spelling: &'static str, meaning: &'static str, read: fn(&mut Parser) -> Line) -> Statement<Line> {
    Statement::new(Context::Ability, spelling, meaning, read)
}

pub(super) static LINES: &[Statement<Line>] = &[
    line("tags TAG…", "Tags of its activation and its costs", |p| Line::Tags(Tags { also: false, tags: p.tags() })),
    line("also tags TAG…", "Tags beside its template's", |p| Line::Tags(Tags { also: true, tags: p.tags() })),
    line("target point [within EXPR]", "It is aimed at a place", |p| Line::TargetPoint {
        within: p.clause("within", Parser::expr),
    }),
    line(
        "target one actor|other|ally|enemy [of PATH] [in PATH.PILE] FILTERS",
        "It is aimed at an actor that passes",
        |p| Line::TargetOne(p.noun_and_filters(p.lexed.span(p.cursor.at - 1), Quantity::One)),
    ),
    line("requires COND", "It is refused unless the condition holds", |p| Line::Requires(p.expr())),
    line("cost EXPR POOL [from PATH]", "What is paid as it commits, by the caster if unsaid", |p| Line::Cost {
        amount: p.expr(),
        pool: p.pool(),
        from: p.clause("from", Parser::path),
    }),
    line(
        "cooldown TIME|COUNT FILTER [charges COUNT] [shared NAME] [from Activate]",
        "How long, or how many events, until it can be used again",
        |p| Line::Cooldown {
            length: p.length(),
            charges: p.clause("charges", Parser::count),
            shared: p.clause("shared", Parser::name),
            from_activate: p.flag("from Activate"),
        },
    ),
    line("windup TIME", "How long it takes before it commits", |p| Line::Windup(p.expr())),
    line("channel TIME every TIME", "Its steps run at each beat, for that long", |p| Line::Channel {
        length: p.expr(),
        every: p.after("every", Parser::expr),
    }),
    line(
        "flies [speed EXPR range EXPR [width EXPR] [homing] [fan COUNT over DEGREES] [returning]] [pierce COUNT|all] \
         [meets NOUN [having TAG…] [unless TAG…]]",
        "It looses a flight, and its steps run at each actor met",
        flies,
    ),
    line("start", "Steps run once after it commits, whose `let`s hold for the rest", |p| Line::Start(p.steps())),
    line("end", "Steps run just before each `Resolved`", |p| Line::End(p.steps())),
];

fn flies(p: &mut Parser) -> Line {
    let motion = p.clause("speed", |p| Motion {
        speed: p.expr(),
        range: p.after("range", Parser::expr),
        width: p.clause("width", Parser::expr),
        homing: p.flag("homing"),
        fan: p.clause("fan", |p| Fan { count: p.count(), over: p.after("over", Parser::expr) }),
        returning: p.flag("returning"),
    });
    let pierce = p.clause("pierce", |p| if p.eat("all") { Pierce::All } else { Pierce::Count(p.count()) });
    let meets = p.clause("meets", Parser::noun);
    let tags = if meets.is_some() { p.tag_test() } else { TagTest::default() };
    let says_speed = (p.cursor.at..p.cursor.end).any(|at| p.lexed.word(at) == "speed");
    if motion.is_none() && !says_speed && matches!(p.peek(), "range" | "width" | "homing" | "fan" | "returning") {
        let message = format!("'{}' needs 'speed EXPR range EXPR' before it", p.peek());
        p.fail(UNEXPECTED.at(p.here(), message).with_help("a flight with no speed is moved by the game"));
    }
    Line::Flies(Box::new(Flies { motion, pierce, meets, tags }))
}

/// Reads one line onto `lines`, and says whether it is whole.
pub(super) fn read_line(p: &mut Parser, lines: &mut Vec<Node<Line>>) -> bool {
    let is_step = p.choose(step::STEPS).is_some();
    if let Some(statement) = (!is_step).then(|| p.choose_or_guess(LINES)).flatten() {
        let read = p.statement(statement);
        lines.extend((!read.broken).then_some(read.node));
        return !read.broken;
    }
    let previous = lines.last_mut().and_then(|line| match &mut line.kind {
        Line::Step(step) => Some(step),
        _ => None,
    });
    let Some(step) = p.step(Context::Ability, previous) else { return true };
    let whole = !matches!(step.kind, StepKind::Broken { .. });
    lines.push(Node { span: step.span, kind: Line::Step(step) });
    whole
}
