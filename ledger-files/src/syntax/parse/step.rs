//! The form of each step.

use super::expr::ASSIGN;
use super::{Parser, Statement, UNEXPECTED, pile};
use crate::syntax::Context;
use crate::syntax::tree::{Apply, Branch, Choose, Create, Created, Expr, Portion, StepKind, Timers};

const fn step(spelling: &'static str, meaning: &'static str, read: fn(&mut Parser) -> StepKind) -> Statement<StepKind> {
    Statement::new(Context::Step, spelling, meaning, read)
}

pub(super) static STEPS: &[Statement<StepKind>] = &[
    step(
        "deal EXPR [TAG…] [, EXPR TAG…]… to WHO [by PATH] [once per TIME]",
        "Damages, as one hit of up to 8 portions",
        deal,
    ),
    step("heal EXPR [TAG…] to WHO [by PATH] [once per TIME]", "Restores the damage pool", |p| StepKind::Heal {
        amount: p.expr(),
        tags: p.any_tags(),
        to: p.after("to", Parser::who),
        by: p.clause("by", Parser::path),
        once_per: p.clause("once per", Parser::expr),
    }),
    step("gain EXPR POOL [TAG…] [to WHO]", "Adds to a pool, the holder's if unsaid", |p| StepKind::Gain {
        amount: p.expr(),
        pool: p.pool(),
        tags: p.any_tags(),
        to: p.clause("to", Parser::who),
    }),
    step("lose EXPR POOL [TAG…] [from WHO]", "Takes from a pool, the holder's if unsaid", |p| StepKind::Lose {
        amount: p.expr(),
        pool: p.pool(),
        tags: p.any_tags(),
        from: p.clause("from", Parser::who),
    }),
    step(
        "apply EFFECT to WHO [from PATH] [for TIME] [stacks EXPR] [with VAR = EXPR, …] [once per TIME]",
        "Puts an effect on; `with VAR += EXPR` adds to a var",
        apply,
    ),
    step("remove self", "Ends this instance", |_| StepKind::RemoveSelf).only_if(|p| p.ahead(2).is_empty()),
    step(
        "remove [up to COUNT] [COUNT stacks of] TAG from WHO [given by PATH]",
        "Ends, or takes stacks from, each instance with that name or tag",
        remove,
    ),
    step("revive WHO at EXPR", "Raises the fallen, with that much in the pool", revive),
    step(
        "raise EVENT [of PATH] [by PATH] [at PATH] [tagged TAG…] [amount EXPR] [as NAME]",
        "Raises a declared event; NAME reads what its `before` rules made of it",
        |p| raise(p, true),
    ),
    step(
        "create ARCHETYPE|PATH|copy of PATH [at PATH | in PATH.PILE | before|after PATH | anywhere in PATH.PILE \
         [using STREAM]] [for PATH] [with NAME = VALUE, …] [as NAME]",
        "Makes an actor; with `for`, its abilities are credited to another",
        create,
    )
    .hideable(pile::WORDS),
    step("turn WHO into ARCHETYPE [with NAME = VALUE, …]", "Gives an actor another archetype", |p| {
        p.end_lists_at(&["into"]);
        StepKind::Turn { who: p.who(), into: p.after("into", Parser::path), with: p.with(&ASSIGN[..1]) }
    })
    .hideable(&["into"]),
    step("destroy WHO", "Takes an actor out of the world as it settles", destroy),
    step(
        "move WHO before|after PATH",
        "Puts an actor just above or below another, in that one's pile",
        pile::move_beside,
    )
    .only_if(pile::is_beside)
    .hideable(pile::WORDS),
    step(
        "move WHO to [top of|anywhere in] PATH.PILE [using STREAM]",
        "Puts an actor in a pile, at the bottom if unsaid",
        pile::move_to,
    )
    .hideable(pile::WORDS),
    step("shuffle PATH.PILE [using STREAM]", "Puts a pile in a drawn order", |p| StepKind::Shuffle {
        pile: p.path(),
        using: p.clause("using", Parser::name),
    }),
    step(
        "set PATH =|+=|-= VALUE",
        "Changes a stat's base, a link, a property, a var, `event.amount` or `event.target`",
        set,
    ),
    step("stop WHO", "Stops a windup or channel", |p| StepKind::Stop { who: p.who() }),
    step("reset ABILITY [of WHO] [by TIME]", "Readies a cooldown, or takes time off it", |p| StepKind::Reset {
        ability: p.path(),
        of: p.clause("of", Parser::who),
        by: p.clause("by", Parser::expr),
    }),
    step(
        "delay windup|cooldowns|effects [having TAG…] of WHO by TIME",
        "Moves those ends later, or sooner if the time is negative",
        |p| StepKind::Delay {
            timers: p.one_of(&[
                ("windup", Timers::Windup),
                ("cooldowns", Timers::Cooldowns),
                ("effects", Timers::Effects),
            ]),
            having: p.clause("having", Parser::tags).unwrap_or_default(),
            of: p.after("of", Parser::who),
            by: p.after("by", Parser::expr),
        },
    )
    .hideable(&["windup", "cooldowns", "effects"]),
    step("request COMMAND WHO [by EXPR] [as PATH]", "Asks the game to do something to an actor", |p| {
        StepKind::Request {
            command: p.name(),
            who: p.who(),
            by: p.clause("by", Parser::expr),
            behalf: p.clause("as", Parser::path),
        }
    }),
    step("activate ABILITY [by PATH] [at WHO] [through PATH] [free]", "Uses an ability as an order would", |p| {
        StepKind::Activate {
            ability: p.path(),
            by: p.clause("by", Parser::path),
            at: p.clause("at", Parser::who),
            through: p.clause("through", Parser::path),
            free: p.flag("free"),
        }
    }),
    step("place WHO at PATH", "Stands an actor at another's place, or at a point", |p| StepKind::Place {
        who: p.who(),
        at: p.after("at", Parser::spot),
    }),
    step("let NAME = EXPR|PATH|QUERY", "Names a value or one actor for the steps after it", |p| StepKind::Let {
        name: p.new_name(),
        value: p.after("=", Parser::expr),
    }),
    step("if COND", "Runs the steps under it if the condition holds", branch),
    step("else if COND", "Runs the steps under it if no branch above ran and the condition holds", branch),
    step("else", "Runs the steps under it if no branch above ran", |p| StepKind::If {
        branches: Vec::new(),
        otherwise: Some(p.needed_steps()),
    }),
    step("repeat until COND at most COUNT", "Runs the steps under it until the condition holds", |p| {
        StepKind::RepeatUntil {
            condition: p.expr(),
            at_most: p.after("at most", Parser::count),
            body: p.needed_steps(),
        }
    })
    .only_if(is_until),
    step("repeat COUNT", "Runs the steps under it that many times", |p| StepKind::Repeat {
        count: p.count(),
        body: p.needed_steps(),
    }),
    step(
        "for each COUNT [distinct] draws from TABLE [using STREAM] as NAME",
        "Runs the steps under it for each name drawn",
        for_draws,
    )
    .only_if(|p| {
        (p.cursor.at + 4..p.cursor.end)
            .any(|at| p.lexed.word(at - 1) == "draws" && matches!(p.lexed.word(at), "from" | "distinct"))
    }),
    step(
        "for each QUERY as NAME [, INDEX]",
        "Runs the steps under it for each actor or name found; INDEX counts from 1",
        for_each,
    ),
    step(
        "choose [COUNT | up to COUNT] from QUERY [by PATH] as NAME",
        "Pauses for the game's answer, then runs the steps under it for each pick",
        choose,
    ),
    step("once [per TIME] [for PATH]", "Runs the steps under it only the first time, or the first in that time", |p| {
        StepKind::Once {
            per: p.clause("per", Parser::expr),
            actor: p.clause("for", Parser::path),
            body: p.needed_steps(),
        }
    }),
    step("wait TIME", "Pauses for that long", |p| StepKind::Wait(p.expr())),
    step("settle", "Pauses until the world has settled and no choice is open", |_| StepKind::Settle),
    step("do NAME(ARG, …)", "Writes a template of steps out in its place", |p| StepKind::Do(p.template_use())),
    step("scale EXPR", "In a `before` rule, multiplies the amount", |p| StepKind::Scale(p.expr())),
    step("add EXPR [TYPE]", "In a `before` rule, adds to the amount or to one portion", |p| StepKind::Add {
        amount: p.expr(),
        portion: p.at_tag().then(|| p.path()),
    }),
    step("cap EXPR", "In a `before` rule, limits the amount", |p| StepKind::Cap(p.expr())),
    step("prevent", "In a `before` rule, drops what it hears", |_| StepKind::Prevent),
    step("mark TAG", "In a `before` rule, tags the event", |p| StepKind::Mark(p.tag())),
    step(
        "absorb [up to EXPR] from POOL|self.VAR",
        "In a `before` rule, takes the amount from a pool or var instead",
        |p| StepKind::Absorb { up_to: p.clause("up to", Parser::expr), from: p.after("from", Parser::path) },
    ),
    step("convert EXPR TYPE to TYPE", "In a `before` rule, turns a share of one portion into another type", |p| {
        StepKind::Convert { share: p.expr(), from: p.tag(), to: p.after("to", Parser::tag) }
    }),
];

fn deal(p: &mut Parser) -> StepKind {
    let mut portions = vec![Portion { amount: p.expr(), tags: p.any_tags() }];
    while p.comma() {
        let mut portion = Portion { amount: p.expr(), tags: vec![p.tag()] };
        portion.tags.extend(p.any_tags());
        portions.push(portion);
    }
    StepKind::Deal {
        portions,
        to: p.after("to", Parser::who),
        by: p.clause("by", Parser::path),
        once_per: p.clause("once per", Parser::expr),
    }
}

pub(super) fn apply(p: &mut Parser) -> StepKind {
    StepKind::Apply(Box::new(Apply {
        effect: p.path(),
        to: p.after("to", Parser::who),
        from: p.clause("from", Parser::path),
        time: p.clause("for", Parser::expr),
        stacks: p.clause("stacks", Parser::expr),
        with: p.with(&ASSIGN[..2]),
        once_per: p.clause("once per", Parser::expr),
    }))
}

pub(super) fn remove(p: &mut Parser) -> StepKind {
    let up_to = p.clause("up to", Parser::count);
    let counted = !p.at_word() || matches!(p.ahead(p.path_length(0)), "stacks" | "(");
    let stacks: Option<Expr> = (counted && !p.at_end()).then(|| p.count());
    let tag = if stacks.is_some() { p.after("stacks of", Parser::tag) } else { p.tag() };
    StepKind::Remove {
        up_to,
        stacks,
        tag,
        from: p.after("from", Parser::who),
        given_by: p.clause("given by", Parser::path),
    }
}

pub(super) fn revive(p: &mut Parser) -> StepKind {
    StepKind::Revive { who: p.who(), at: p.after("at", Parser::expr) }
}

/// A play's `raise` binds no name.
pub(super) fn raise(p: &mut Parser, binds: bool) -> StepKind {
    StepKind::Raise {
        event: p.name(),
        of: p.clause("of", Parser::path),
        by: p.clause("by", Parser::path),
        at: p.clause("at", Parser::spot),
        tags: p.clause("tagged", Parser::tags).unwrap_or_default(),
        amount: p.clause("amount", Parser::expr),
        name: if binds { p.clause("as", Parser::new_name) } else { None },
    }
}

fn create(p: &mut Parser) -> StepKind {
    let what = match (p.peek(), p.ahead(1)) {
        ("copy", "of") => Created::CopyOf(p.after("copy of", Parser::path)),
        _ => Created::Archetype(p.path()),
    };
    let at = p.clause("at", Parser::spot);
    StepKind::Create(Box::new(Create {
        what,
        position: if at.is_none() { pile::position(p) } else { None },
        at,
        credit: p.clause("for", Parser::path),
        with: p.with(&ASSIGN[..1]),
        name: p.clause("as", Parser::new_name),
    }))
}

/// A count may be a local, a path or a call that is named `until`.
fn is_until(p: &Parser) -> bool {
    let says_at_most = p.outside_parens(p.cursor.at + 2).any(|at| p.lexed.word(at) == "most");
    says_at_most || !matches!(p.ahead(2), "" | "." | "(")
}

fn choose(p: &mut Parser) -> StepKind {
    let up_to = p.flag("up to");
    if up_to.is_none() && matches!(p.peek(), "one" | "all" | "top") {
        let error = UNEXPECTED.at(p.here(), format!("expected 'from', not '{}'", p.peek()));
        p.fail(error.with_help("write 'choose from QUERY' for one pick, or 'choose 2 from QUERY' for two"));
    }
    let count = (up_to.is_some() || p.peek() != "from" || matches!(p.ahead(1), "from" | ".")).then(|| p.count());
    StepKind::Choose(Box::new(Choose {
        up_to,
        count,
        query: p.after("from", Parser::query_only),
        by: p.clause("by", Parser::path),
        name: p.after("as", Parser::new_name),
        body: p.needed_steps(),
    }))
}

pub(super) fn destroy(p: &mut Parser) -> StepKind {
    StepKind::Destroy { who: p.who() }
}

pub(super) fn set(p: &mut Parser) -> StepKind {
    StepKind::Set(p.assignment())
}

fn branch(p: &mut Parser) -> StepKind {
    let branch = Branch { span: p.line_span(), condition: p.expr(), body: p.needed_steps() };
    StepKind::If { branches: vec![branch], otherwise: None }
}

fn for_each(p: &mut Parser) -> StepKind {
    let (query, name, index) = (p.query_only(), p.after("as", Parser::new_name), p.eat(",").then(|| p.new_name()));
    if let Some(index) = index.as_ref().filter(|index| index.text == name.text) {
        p.report(
            UNEXPECTED.at(index.span, format!("the actor and its index are both named {name}")).with_help("rename one"),
        );
    }
    StepKind::ForEach { query, name, index, body: p.needed_steps() }
}

fn for_draws(p: &mut Parser) -> StepKind {
    StepKind::ForDraws {
        count: p.count(),
        distinct: p.flag("distinct"),
        table: p.after("draws from", Parser::name),
        using: p.clause("using", Parser::name),
        name: p.after("as", Parser::new_name),
        body: p.needed_steps(),
    }
}
