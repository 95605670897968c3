//! The lines of an ability.

use super::{Parser, Statement, UNEXPECTED, step};
use crate::syntax::Context;
use crate::syntax::tree::{
    AbilityLine as Line, Expr, ExprKind, Fan, Flies, Motion, Node, Pierce, Quantity, StepKind, TagTest, Tags,
};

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
    line(
        "requires COND [else TAG]",
        "It is refused unless the condition holds; the game is given the tag as the reason",
        |p| {
            p.end_lists_at(&["else"]);
            Line::Requires { condition: p.expr(), reason: p.clause("else", Parser::tag) }
        },
    )
    .hideable(&["else"]),
    line("number NAME = EXPR", "A number or a time of its own, which effects' terms may alter", |p| Line::Number {
        name: p.new_name(),
        value: p.after("=", Parser::expr),
    }),
    line("meta KEY = \"TEXT\"|N", "Data for the game, in which each {EXPR} is filled in", |p| Line::Meta(p.meta())),
    line(
        "cost EXPR POOL [from PATH] [each beat]",
        "What is paid as it commits, or before each beat; by the caster if unsaid",
        |p| Line::Cost {
            amount: p.expr(),
            pool: p.pool(),
            from: p.clause("from", Parser::path),
            each_beat: p.flag("each beat"),
        },
    )
    .hideable(&["each", "beat"]),
    line(
        "cooldown TIME|COUNT FILTER [charges COUNT] [shared NAME] [from Activate] [kept by item]",
        "How long, or how many events, until it can be used again",
        cooldown,
    )
    .hideable(&["kept", "by", "item"]),
    line("windup TIME", "How long it takes before it commits", |p| Line::Windup(p.expr())),
    line("channel [TIME] every TIME", "Its steps run at each beat, for that long or until it is stopped", |p| {
        // A length may be a parameter named `every`.
        let is_endless =
            p.peek() == "every" && !p.outside_parens(p.cursor.at + 1).any(|at| p.lexed.word(at) == "every");
        Line::Channel { length: (!is_endless).then(|| p.expr()), every: p.after("every", Parser::expr) }
    }),
    line(
        "flies [speed EXPR range EXPR [width EXPR] [homing] [fan COUNT over DEGREES] [returning]] [pierce COUNT|all] \
         [meets NOUN [having TAG…] [unless TAG…]]",
        "It looses a flight, and its steps run at each actor met",
        flies,
    ),
    line("every TIME", "Steps run at each beat of each of its flights, where `target` is the flight's place", |p| {
        Line::Every { period: p.expr(), body: p.steps() }
    }),
    line("start", "Steps run once after it commits, whose `let`s hold for the rest", |p| Line::Start(p.steps())),
    line("end", "Steps run just before each `Resolved`", |p| Line::End(p.steps())),
];

fn cooldown(p: &mut Parser) -> Line {
    // In `2 Gain kept by item`, a pool may be named `kept` and a parameter `item`.
    let says_kept = |&at: &usize| (at..at + 3).map(|at| p.lexed.word(at)).eq(["kept", "by", "item"]);
    let kept = p.outside_parens(p.cursor.at).filter(|at| at + 2 < p.cursor.end).find(says_kept);
    p.cursor.list_end = kept.filter(|_| !p.params.contains("item"));
    Line::Cooldown {
        length: p.length(),
        charges: p.clause("charges", Parser::count),
        shared: p.clause("shared", Parser::name),
        from_activate: p.flag("from Activate"),
        kept_by_item: p.flag("kept by item"),
    }
}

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
        // A broken `number` is kept, so that each read of it isn't another error.
        match read.node {
            Node { span, kind: Line::Number { name, value } } if read.broken && !read.declared.is_empty() => {
                lines.push(Node { span, kind: Line::Number { name, value: Expr { kind: ExprKind::Error, ..value } } });
            }
            node => lines.extend((!read.broken).then_some(node)),
        }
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
