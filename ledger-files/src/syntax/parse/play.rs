//! A play's file, and its orders.

use super::expect::EXPECTATIONS;
use super::expr::ASSIGN;
use super::{Parser, Statement, UNEXPECTED, definition, pile, step};
use crate::diagnostic::Mistake;
use crate::source::Span;
use crate::syntax::Context;
use crate::syntax::lex::{Kind as Token, is_space};
use crate::syntax::tree::{
    Constant, Expr, Name, Node, Origin, Play, PlayFile, PlayStep, PlayStepKind as Kind, Sought, Step, StepKind,
};

pub const BAD_ROW: Mistake = Mistake {
    id: "L0113",
    name: "bad-row-id",
    explanation: "A `row` line labels a play with an id from a fixed scheme: a letter A, B or G and three digits. Most \
        plays need none. To say where an expected number comes from, end its line with `from content:` and the sum.",
    wrong: "archetype Creep\nplay \"a creep is made\"\n  row T01 Creep\n  make c Creep\n",
    right: "archetype Creep\nplay \"a creep is made\"\n  row A001 Creep\n  make c Creep\n",
};

pub(super) enum Heading {
    Catalog(Vec<Node<String>>),
    Constant(Constant),
    Setup(Vec<PlayStep>),
    Play(Play),
}

pub(super) static HEADINGS: &[Statement<Heading>] = &[
    Statement::new(
        Context::PlayFile,
        "catalog PATH…",
        "The catalog's files and folders, relative to this file",
        |p| Heading::Catalog(paths(p)),
    ),
    Statement::new(
        Context::PlayFile,
        "let NAME = VALUE",
        "A constant of this file: a number, a time, or the name of an archetype, an ability or an effect",
        |p| Heading::Constant(definition::constant(p)),
    ),
    Statement::new(Context::PlayFile, "setup", "Steps run at the start of each play", |p| {
        Heading::Setup(p.play_steps())
    }),
    Statement::new(Context::PlayFile, "play \"TITLE\"", "Steps run in a new world", |p| {
        let title = p.raw(Token::Title, "a title in double quotes").1;
        let title = title.strip_prefix('"').and_then(|title| title.strip_suffix('"')).unwrap_or(title).to_owned();
        Heading::Play(Play { span: p.line_span(), title, steps: p.play_steps() })
    }),
];

const fn order(spelling: &'static str, meaning: &'static str, read: fn(&mut Parser) -> Kind) -> Statement<Kind> {
    Statement::new(Context::Play, spelling, meaning, read)
}

pub(super) static STEPS: &[Statement<Kind>] = &[
    order("seed N", "Seeds the world's draws", |p| Kind::Seed(p.whole_number())),
    order("make NAME ARCHETYPE [at (X, Y) | in NAME.PILE] [with NAME = VALUE, …]", "Makes an actor and names it", make),
    order("find NAME actor|flight N", "Names the Nth actor that the world has made, or the Nth flight", |p| {
        let (name, is_flight) = (p.new_name(), p.one_of(&[("actor", false), ("flight", true)]));
        Kind::Find { name, what: Sought::Numbered { is_flight, number: p.whole_number() } }
    })
    .only_if(|p| {
        matches!(p.ahead(2), "actor" | "flight") && p.ahead(3).parse::<u64>().is_ok() && p.ahead(4).is_empty()
    }),
    order("find NAME ARCHETYPE|flight|QUERY", "Names the newest such actor or flight, or the first one found", find),
    order("act NAME ABILITY [at NAME|(X, Y)] [through NAME]", "Orders an actor to use an ability", |p| act(p, false)),
    order("try act NAME ABILITY [at NAME|(X, Y)] [through NAME]", "As `act`, letting a refusal pass", |p| act(p, true)),
    order(
        "answer NAME [with PICK…]",
        "Answers an actor's oldest open choice; a PICK is a name, or N for the Nth option",
        answer,
    ),
    order("stop NAME [by NAME]", "Stops a windup or channel", |p| Kind::Stop {
        actor: p.path(),
        by: p.clause("by", Parser::path),
    }),
    order("report NAME ends", "Ends a flight that the game moves", |p| Kind::ReportEnds {
        flight: (p.name(), p.expect("ends")).0,
    })
    .only_if(|p| p.ahead(2) == "ends"),
    order("report NAME meets NAME", "Says that a flight has met an actor", |p| Kind::ReportMeets {
        flight: p.name(),
        actor: p.after("meets", Parser::path),
    }),
    order("deal N to NAME [TAG…] [by NAME]", "Damages an actor", |p| Kind::Deal {
        amount: p.expr(),
        to: p.after("to", Parser::path),
        tags: p.any_tags(),
        by: p.clause("by", Parser::path),
    }),
    order("heal N to NAME [TAG…] [by NAME]", "Heals an actor", |p| Kind::Heal {
        amount: p.expr(),
        to: p.after("to", Parser::path),
        tags: p.any_tags(),
        by: p.clause("by", Parser::path),
    }),
    order("gain N POOL to NAME", "Adds to a pool", |p| Kind::Gain {
        amount: p.expr(),
        pool: p.pool(),
        to: p.after("to", Parser::path),
    }),
    order("lose N POOL from NAME", "Takes from a pool", |p| Kind::Lose {
        amount: p.expr(),
        pool: p.pool(),
        from: p.after("from", Parser::path),
    }),
    order(
        "apply EFFECT to WHO [from PATH] [for TIME] [stacks EXPR] [with VAR = EXPR, …]",
        "Puts an effect on",
        |p| as_step(p, step::apply),
    ),
    order("remove [up to COUNT] [COUNT stacks of] TAG from WHO [given by PATH]", "Takes effects off", |p| {
        as_step(p, step::remove)
    }),
    order("revive WHO at EXPR", "Raises the fallen", |p| as_step(p, step::revive)),
    order("raise EVENT [of PATH] [by PATH] [at PATH] [tagged TAG…] [amount EXPR]", "Raises a declared event", |p| {
        as_step(p, |p| step::raise(p, false))
    }),
    order("destroy WHO", "Takes an actor out of the world", |p| as_step(p, step::destroy)),
    order("move WHO before|after PATH", "Puts an actor just above or below another, in that one's pile", |p| {
        as_step(p, pile::move_beside)
    })
    .only_if(pile::is_beside)
    .hideable(pile::WORDS),
    order("move WHO to [top of|anywhere in] PATH.PILE [using STREAM]", "Puts an actor in a pile", |p| {
        as_step(p, pile::move_to)
    })
    .hideable(pile::WORDS),
    order("set PATH =|+=|-= VALUE", "Changes a base, a link, a property or a pool, raising nothing", |p| {
        as_step(p, step::set)
    }),
    order("place NAME at (X, Y), …", "Stands actors at places, as one moment", |p| {
        let mut places = vec![(p.path(), p.after("at", Parser::place))];
        while p.eat(",") {
            places.push((p.path(), p.after("at", Parser::place)));
        }
        Kind::Place(places)
    }),
    order("fact FACT NAME NAME|(X, Y) = N", "Gives the game's answer about two actors, or an actor and a point", |p| {
        Kind::Fact { fact: p.name(), first: p.path(), second: p.spot(), value: p.after("=", Parser::expr) }
    }),
    order("tick [N]", "Runs one tick, or that many", |p| Kind::Tick((!p.at_end()).then(|| p.expr()))),
    order("wait until COND within TIME", "Ticks until the condition holds, failing if the time runs out", |p| {
        Kind::WaitUntil { condition: p.expr(), within: p.after("within", Parser::expr) }
    }),
    order("wait TIME", "Ticks for that long", |p| Kind::Wait(p.expr())),
    order("save", "Saves the world, and goes on in one loaded from the save", |_| Kind::Save),
    order("patch PATH…", "Saves the world, opens it under that catalog, and goes on there", patch),
    order(
        "replay PATH [through N]",
        "Goes on in a recording's world, as it was after N orders, and in its space",
        replay,
    ),
    order("row ID WORD…", "A label", row),
    order("measure NAME = EXPR", "A number for `ledger batch` to gather", |p| Kind::Measure {
        name: p.name(),
        value: p.after("=", Parser::expr),
    }),
    order("keep NAME going to (X, Y)", "A standing order to walk to a place", |p| Kind::KeepGoing {
        actor: p.path(),
        to: p.after("going to", Parser::place),
    })
    .only_if(|p| p.ahead(1 + p.path_length(1)) == "going" && p.ahead(2 + p.path_length(1)) != "at"),
    order("keep NAME ABILITY at NAME", "A standing order to walk into reach and use an ability", |p| {
        Kind::KeepActing { actor: p.path(), ability: p.name(), at: p.after("at", Parser::place) }
    }),
    order("halt NAME", "Ends a standing order", |p| Kind::Halt { actor: p.path() }),
    order("bot NAME [maximizing EXPR [looking N]]", "Gives an actor one legal order: any, or the best", bot),
    order("always COND", "Must hold now, and after every later order and tick", |p| Kind::Always(p.expr())),
    order("force [STREAM] N…", "Fixes a stream's next draws, each from 0 up to 1", force),
    order("repeat until COND at most COUNT", "Runs the steps under it until the condition holds", |p| {
        Kind::RepeatUntil { condition: p.expr(), at_most: p.after("at most", Parser::count), body: p.turns() }
    }),
    order("repeat COUNT", "Runs the steps under it that many times", |p| Kind::Repeat {
        count: p.count(),
        body: p.turns(),
    }),
];

/// Paths have spaces between them; one with a space in it may be in double quotes.
fn paths(p: &mut Parser) -> Vec<Node<String>> {
    let (span, text) = p.raw(Token::Raw, "a file or a folder");
    let (mut paths, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        let quoted = rest.strip_prefix('"').and_then(|inside| inside.split_once('"'));
        let (path, after) = quoted.unwrap_or_else(|| rest.split_at(rest.find(is_space).unwrap_or(rest.len())));
        let (start, end) = (span.end - rest.len() as u32, span.end - after.len() as u32);
        paths.push(Node { span: Span { start, end, ..span }, kind: path.to_owned() });
        rest = after.trim_start_matches(is_space);
    }
    paths
}

fn patch(p: &mut Parser) -> Kind {
    if p.lines[p.cursor.line].depth > 1 {
        let error = UNEXPECTED.at(p.line_span(), "'patch' can't go under 'repeat': each turn would have other rules");
        p.report(error.with_help("end the 'repeat' before it, and start another after it"));
    }
    Kind::Patch { paths: paths(p), catalog: None }
}

fn replay(p: &mut Parser) -> Kind {
    let mut words = paths(p);
    let through = match &words[..] {
        [_, .., word, count] if word.kind == "through" => count.kind.parse().ok(),
        _ => None,
    };
    words.truncate(words.len() - if through.is_some() { 2 } else { 0 });
    if let Some(extra) = words.get(1) {
        let error = UNEXPECTED.at(extra.span, format!("unexpected '{}': 'replay' takes one recording", extra.kind));
        p.report(
            error.with_help("end it with a whole number, as in 'through 40', and put a path with spaces in quotes"),
        );
    }
    let path = words.into_iter().next().unwrap_or(Node { span: p.line_span(), kind: String::new() });
    Kind::Replay { path, through: through.unwrap_or(0), recording: None }
}

fn as_step(p: &mut Parser, read: fn(&mut Parser) -> StepKind) -> Kind {
    Kind::Step(Step { span: p.line_span(), kind: read(p) })
}

fn make(p: &mut Parser) -> Kind {
    let (name, archetype, at) = (p.new_name(), p.name(), p.clause("at", Parser::place));
    let pile = if at.is_none() { p.clause("in", Parser::path) } else { None };
    Kind::Make { name, archetype, at, pile, with: p.with(&ASSIGN[..1]) }
}

fn find(p: &mut Parser) -> Kind {
    let name = p.new_name();
    let what = if p.eat("flight") {
        Sought::Flight
    } else if p.ahead(1).is_empty() {
        Sought::Archetype(p.name())
    } else {
        Sought::Query(p.query_only())
    };
    Kind::Find { name, what }
}

fn act(p: &mut Parser, tried: bool) -> Kind {
    let (actor, ability) = (p.path(), p.name());
    Kind::Act { tried, actor, ability, at: p.clause("at", Parser::place), through: p.clause("through", Parser::path) }
}

fn answer(p: &mut Parser) -> Kind {
    let (actor, mut picks) = (p.path(), Vec::new());
    let mut more = p.flag("with").is_some();
    while more {
        picks.push(p.count());
        more = p.skip_list_comma() || !p.at_end();
    }
    Kind::Answer { actor, picks }
}

fn bot(p: &mut Parser) -> Kind {
    let (actor, score) = (p.path(), p.clause("maximizing", Parser::expr));
    let depth = if score.is_some() { p.clause("looking", Parser::expr) } else { None };
    Kind::Bot { actor, score, depth }
}

fn row(p: &mut Parser) -> Kind {
    let (span, text) = p.raw(Token::Raw, "an id");
    let (id, words) = text.split_once(is_space).unwrap_or((text, ""));
    let id = Name::new(id, Span { end: span.start + id.len() as u32, ..span });
    if !matches!(id.text.as_bytes(), [b'A' | b'B' | b'G', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9']) {
        let error = BAD_ROW.at(id.span, format!("'{id}' is no row's id: an id is a letter A, B or G and three digits"));
        p.report(error.with_help("write one like A001, or leave the line out"));
    }
    Kind::Row { id, words: words.trim_start_matches(is_space).to_owned() }
}

fn force(p: &mut Parser) -> Kind {
    let stream = (p.at_word() && p.ahead(1) != ".").then(|| p.name());
    let mut draws = vec![p.expr()];
    while !p.at_end() {
        draws.push(p.expr());
    }
    Kind::Force { stream, draws }
}

impl<'a> Parser<'a> {
    pub(in crate::syntax) fn play_file(&mut self) -> PlayFile {
        let (catalog, constants, setup, plays) = Default::default();
        let mut file = PlayFile { file: self.lexed.file, catalog, constants, setup, plays };
        let mut has_setup = false;
        self.each_line(0..self.lines.len(), &mut |p| {
            let Some(statement) = p.choose_or_guess(HEADINGS) else { return p.refuse_statement(Context::PlayFile) };
            let read = p.statement(statement);
            match read.node.kind {
                Heading::Catalog(paths) => file.catalog.extend(paths),
                Heading::Constant(constant) => file.constants.push(constant),
                Heading::Play(play) => file.plays.push(play),
                Heading::Setup(steps) => {
                    if std::mem::replace(&mut has_setup, true) || !file.plays.is_empty() {
                        p.report(UNEXPECTED.at(read.node.span, "'setup' goes once, before the first 'play'"));
                    }
                    file.setup.extend(steps);
                }
            }
        });
        file
    }

    fn play_steps(&mut self) -> Vec<PlayStep> {
        let mut steps = self.room_for_block();
        self.block(&mut |p| steps.push(p.play_step()));
        steps
    }

    fn turns(&mut self) -> Vec<PlayStep> {
        let steps = self.play_steps();
        self.refuse_empty_block();
        steps
    }

    fn play_step(&mut self) -> PlayStep {
        let span = self.line_span();
        let broken = |binds| PlayStep { span, kind: Kind::Broken { binds } };
        if let Some(statement) = self.choose(EXPECTATIONS) {
            let origin = self.origin();
            let read = self.statement(statement);
            return if read.broken {
                broken(Vec::new())
            } else {
                PlayStep { span, kind: Kind::Expect { what: read.node.kind, origin } }
            };
        }
        if let Some(statement) = self.choose_or_guess(STEPS) {
            let read = self.statement(statement);
            return if read.broken { broken(read.declared) } else { read.node };
        }
        self.guess(EXPECTATIONS);
        self.refuse_statement(Context::Play);
        broken(Vec::new())
    }

    /// Takes `from WORD: TEXT` off the end of the line.
    fn origin(&mut self) -> Option<Origin> {
        let last = self.cursor.end - 1;
        if self.lexed.tokens[last].kind != Token::Origin {
            return None;
        }
        self.cursor.end = last;
        let (word, text) = self.lexed.word(last)["from".len()..].split_once(':')?;
        let trimmed = |text: &str| text.trim_matches(is_space).to_owned();
        Some(Origin { span: self.lexed.span(last), word: trimmed(word), text: trimmed(text) })
    }

    fn raw(&mut self, kind: Token, wanted: &str) -> (Span, &'a str) {
        if self.kind_ahead(0) != Some(kind) {
            self.unexpected(Some(wanted));
        }
        let text = self.peek();
        (self.bump(), text)
    }

    /// An actor or `(X, Y)`.
    pub(super) fn place(&mut self) -> Expr {
        if !self.at_word() && self.peek() != "(" {
            self.unexpected(Some("a name, or a place like (3, 4)"));
        }
        self.who()
    }

    pub(super) fn whole_number(&mut self) -> u64 {
        let number = self.peek().parse().ok();
        match number {
            Some(_) => self.cursor.at += 1,
            None => self.unexpected(Some("a whole number from 0 up")),
        }
        number.unwrap_or_default()
    }
}
