//! The lines of an effect.

use super::{Parser, Statement, UNEXPECTED};
use crate::syntax::Context;
use crate::syntax::lex::Kind;
use crate::syntax::tree::{
    Again, Category, EffectLine as Line, NameKind, Node, Order, Path, Rule, Tags, Term, TermOp, ValueKind,
};

const fn line(spelling: &'static str, meaning: &'static str, read: fn(&mut Parser) -> Line) -> Statement<Line> {
    Statement::new(Context::Effect, spelling, meaning, read)
}

pub(super) static TERM: Statement<Line> = line(
    "STAT +|-|x|= EXPR [when COND] [strongest|largest CATEGORY]",
    "A term: an add or a percent, a factor, or an override of the holder's stat",
    |p| {
        let stat = p.path();
        Line::Term(term(p, stat))
    },
);

pub(super) static ABILITY_TERM: Statement<Line> = line(
    "NAME|cooldown|windup|range of TAG +|-|x|= EXPR [when COND] [strongest|largest CATEGORY]",
    "A term on a number, or a line, of each of the holder's abilities that has the tag",
    |p| {
        let altered = p.name().into();
        Line::AbilityTerm { tag: p.after("of", Parser::path), term: term(p, altered) }
    },
)
.hideable(&["cooldown", "windup", "range"]);

pub(super) static LINES: &[Statement<Line>] = &[
    line("tags TAG…", "Tags that its holder has while holding it", |p| {
        Line::Tags(Tags { also: false, tags: p.tags() })
    }),
    line("also tags TAG…", "Tags beside its template's", |p| Line::Tags(Tags { also: true, tags: p.tags() })),
    line(
        "var NAME [= N | point|actor|tag|archetype|ability|effect]",
        "A number, or a value of that kind, that each instance keeps",
        var,
    ),
    line("lasts TIME|COUNT FILTER", "How long, or how many events, until it expires", |p| Line::Lasts(p.length())),
    line("stacks [up to COUNT] [signed]", "Applying it again adds stacks", |p| Line::Stacks {
        up_to: p.clause("up to", Parser::count),
        signed: p.flag("signed"),
    }),
    line(
        "again refreshes|extends|keeps|longest|restarts|separate [up to COUNT]",
        "What applying it again does to its time",
        again,
    ),
    line("per source", "One instance for each source, not one for the holder", |_| Line::PerSource),
    line("grants ABILITY…", "Abilities that its holder may use", |p| Line::Grants(p.names())),
    line("auto ABILITY…", "Abilities that its holder uses by itself", |p| Line::Auto(p.names())),
    line(
        "blocks EVENT [having [any] TAG…] [unless TAG…] [when COND]",
        "Refuses its holder's activations, or drops changes and effects aimed at it",
        |p| Line::Blocks { event: p.name(), tags: p.tag_test(), when: p.clause("when", Parser::expr) },
    ),
    line("each FILTER removes COUNT", "It loses stacks at each such event", |p| Line::Each {
        filter: p.filter(),
        removes: p.after("removes", Parser::count),
    }),
    line("ends on fall", "It ends when its holder falls", |_| Line::EndsOnFall),
    line("ends on FILTER", "It ends at such an event", |p| Line::EndsOn(p.filter())),
    line("aura EFFECT on QUERY [every TIME]", "Keeps another effect on each actor found", |p| Line::Aura {
        effect: p.name(),
        on: p.after("on", Parser::query_only),
        every: p.clause("every", Parser::expr),
    }),
    line("falls at no POOL raising EVENT", "Its holder falls, and stays, when the pool empties", |p| falls(p, false)),
    line("dies at no POOL raising EVENT", "Its holder falls, and then goes, when the pool empties", |p| falls(p, true)),
    line("prevents death", "A change that would fell its holder leaves 1, and spends a stack", |_| Line::PreventsDeath),
    line("while COND", "Its terms, rules, blocks, beats and auras work only while the condition holds", |p| {
        Line::While(p.expr())
    }),
    line("meta KEY = \"TEXT\"|N", "Data for the game, in which each {EXPR} is filled in", |p| Line::Meta(p.meta())),
    line("start", "Steps run as a new instance comes on", |p| Line::Start(p.steps())),
    line("every TIME", "Steps run at each beat", |p| Line::Every { period: p.expr(), body: p.steps() }),
    line("expire", "Steps run when its time or count runs out", |p| Line::Expire(p.steps())),
    line("end [having End.X]", "Steps run when it ends, or ends for that reason", |p| Line::End {
        having: p.clause("having", Parser::tag),
        body: p.steps(),
    }),
    line(
        "before EVENT [POOL] [of WHOM] [by WHOM] [having [any] TAG…] [unless TAG…] [at STAGE] [order N|oldest] \
         [repeating] [when COND]",
        "A rule whose steps run before a change, an `Apply`, a `Commit` or a declared event, and may alter it",
        |p| rule(p, true),
    )
    .hideable(&["oldest", "repeating"]),
    line(
        "after EVENT [POOL] [from PILE] [to PILE] [of WHOM] [by WHOM] [having [any] TAG…] [unless TAG…] [at STAGE] \
         [order N|oldest] [repeating] [when COND]",
        "A rule whose steps run after an event",
        |p| rule(p, false),
    )
    .hideable(&["oldest", "repeating"]),
    line("when COND [every TIME]", "Steps run each time the condition turns true", |p| Line::When {
        condition: p.expr(),
        every: p.clause("every", Parser::expr),
        body: p.steps(),
    }),
];

fn var(p: &mut Parser) -> Line {
    let kinds = [
        ("point", ValueKind::Point),
        ("actor", ValueKind::Actor),
        ("tag", ValueKind::Name(NameKind::Tag)),
        ("archetype", ValueKind::Name(NameKind::Archetype)),
        ("ability", ValueKind::Name(NameKind::Ability)),
        ("effect", ValueKind::Name(NameKind::Effect)),
    ];
    let (name, value) = (p.new_name(), p.clause("=", Parser::expr));
    let said = kinds.into_iter().find(|(word, _)| value.is_none() && p.flag(word).is_some());
    if let Some((word, _)) = said.filter(|_| p.peek() == "=") {
        let error = UNEXPECTED.at(p.here(), format!("unexpected '=': a var that says '{word}' starts as none"));
        p.fail(
            error.with_help(format!("give it a value with 'apply … with {name} = …', or with 'set self.{name} = …'")),
        );
    }
    Line::Var { name, value, holds: said.map_or(ValueKind::Number, |(_, kind)| kind) }
}

/// The rest of a term, from its operator.
fn term(p: &mut Parser, stat: Path) -> Term {
    let meant = match p.peek() {
        "*" | "X" => "x".to_owned(),
        "/" => "x 1 /".to_owned(),
        "+=" => "+".to_owned(),
        "-=" => "-".to_owned(),
        word if is_tight_factor(word) => format!("x {}", &word[1..]),
        _ => String::new(),
    };
    if !meant.is_empty() {
        p.fail(UNEXPECTED.at(p.here(), format!("a term can't say '{}'", p.peek())).suggest(p.here(), Some(&meant)));
    }
    if p.peek() == "%" {
        let error = UNEXPECTED.at(p.here(), "a term can't say '%' here: it makes a percent of the number before it");
        p.fail(error.with_help(format!("write '{stat} + 20%' to raise it by a share, or '{stat} x 20%' to keep one")));
    }
    let op = p.one_of(&[("+", TermOp::Add), ("-", TermOp::Subtract), ("x", TermOp::Factor), ("=", TermOp::Override)]);
    let (value, when) = (p.expr(), p.clause("when", Parser::expr));
    let category = (p.clause("strongest", |p| Category { largest: false, name: p.name() }))
        .or_else(|| p.clause("largest", |p| Category { largest: true, name: p.name() }));
    Term { stat, op, value, when, category }
}

/// `x2`, which is read as a name.
fn is_tight_factor(word: &str) -> bool {
    word.strip_prefix('x').is_some_and(|digits| digits.starts_with(|c: char| c.is_ascii_digit()))
}

fn again(p: &mut Parser) -> Line {
    let choices = [
        ("refreshes", &Again::Refreshes),
        ("extends", &Again::Extends),
        ("keeps", &Again::Keeps),
        ("longest", &Again::Longest),
        ("restarts", &Again::Restarts),
        ("separate", &Again::Separate { up_to: None }),
    ];
    Line::Again(match p.one_of(&choices) {
        Again::Separate { .. } => Again::Separate { up_to: p.clause("up to", Parser::count) },
        again => again.clone(),
    })
}

fn falls(p: &mut Parser, dies: bool) -> Line {
    Line::Falls { dies, pool: p.pool(), event: p.after("raising", Parser::name) }
}

fn rule(p: &mut Parser, before: bool) -> Line {
    let head = p.filter_head();
    let (stage, order) = (p.clause("at", Parser::name), p.clause("order", Parser::expr).map(Order::Key));
    let repeating = p.flag("repeating");
    Line::Rule(Box::new(Rule { before, filter: p.filter_when(head), stage, order, repeating, body: p.steps() }))
}

fn is_keyword_in_capitals(word: &str) -> bool {
    LINES.iter().any(|statement| statement.starts_with(&word.to_ascii_lowercase()))
}

/// A stat may have a keyword's name, so the words after it decide: `stacks + 1` is a term, and `var x = 1` isn't.
fn at_term(p: &Parser) -> bool {
    let (first, second) = (p.peek(), p.ahead(1));
    if first == "while" && matches!(second, "-" | "x") {
        // A term's value is a number, so it compares nothing before its `when`.
        let words = p.outside_parens(p.cursor.at + 1).map(|at| p.lexed.word(at));
        return !words
            .take_while(|word| !matches!(*word, "when" | "where"))
            .any(|word| matches!(word, "=" | "!=" | "<" | "<=" | ">" | ">="));
    }
    if !LINES.iter().any(|statement| statement.starts_with(first)) || (first == "meta" && p.ahead(2) != "=") {
        return p.at_word()
            && (matches!(second, "." | "+" | "-" | "x" | "X" | "=" | "*" | "%" | "+=" | "-=")
                || is_tight_factor(second)
                || (p.looks_like_data() && second != "(" && !is_keyword_in_capitals(first)));
    }
    if first == "meta" {
        return false;
    }
    let takes_value = matches!(first, "lasts" | "every" | "when");
    let takes_name =
        matches!(first, "tags" | "var" | "grants" | "auto" | "blocks" | "each" | "aura" | "before" | "after");
    match second {
        "." | "+" | "=" => true,
        "-" => !takes_value,
        "x" if takes_value || takes_name => {
            p.kind_ahead(2) == Some(Kind::Number) || p.ahead(2) == "(" || (p.ahead(3) == "." && first != "tags")
        }
        "x" => true,
        _ => false,
    }
}

/// A number may have a keyword's name too, and then only an operator after the tag shows the line to be a term.
fn at_ability_term(p: &Parser) -> bool {
    let is_keyword = LINES.iter().any(|statement| statement.starts_with(p.peek()));
    let has_operator =
        p.kind_ahead(2) == Some(Kind::Word) && matches!(p.ahead(2 + p.path_length(2)), "+" | "-" | "x" | "=");
    p.at_word() && p.ahead(1) == "of" && (!is_keyword || (has_operator && !matches!(p.peek(), "grants" | "auto")))
}

/// Reads one line onto `lines`, and says whether it is whole.
pub(super) fn read_line(p: &mut Parser, lines: &mut Vec<Node<Line>>) -> bool {
    let term = at_ability_term(p).then_some(&ABILITY_TERM).or_else(|| at_term(p).then_some(&TERM));
    let Some(statement) = term.or_else(|| p.choose_or_guess(LINES)) else {
        p.refuse_statement(Context::Effect);
        return false;
    };
    let read = p.statement(statement);
    // A broken `var` is kept, so that each read of it isn't another error.
    if !read.broken || (matches!(read.node.kind, Line::Var { .. }) && !read.declared.is_empty()) {
        lines.push(read.node);
    }
    !read.broken
}
