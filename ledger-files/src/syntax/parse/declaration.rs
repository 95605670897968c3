//! Declarations: the top-level lines that have nothing under them.

use super::{Parser, Statement};
use crate::syntax::Context;
use crate::syntax::tree::{
    Beside, Declaration, DeclarationKind as Kind, Keeping, NameKind, Node, Pool, Room, Stat, Tally, ValueKind,
};

const fn declaration(spelling: &'static str, meaning: &'static str, read: fn(&mut Parser) -> Kind) -> Statement<Kind> {
    Statement::new(Context::Catalog, spelling, meaning, read)
}

pub(super) static DECLARATIONS: &[Statement<Kind>] = &[
    declaration("rate N", "Ticks a second; 60 if unsaid", |p| Kind::Rate(p.expr())),
    declaration(
        "room [actors N] [effects N] [flights N] [grants N] [marks N] [pauses N]",
        "The world's fixed capacity",
        |p| {
            Kind::Room(Box::new(Room {
                actors: p.clause("actors", Parser::expr),
                effects: p.clause("effects", Parser::expr),
                flights: p.clause("flights", Parser::expr),
                grants: p.clause("grants", Parser::expr),
                marks: p.clause("marks", Parser::expr),
                pauses: p.clause("pauses", Parser::expr),
            }))
        },
    )
    .hideable(&["pauses"]),
    declaration(
        "stat NAME [by TAG…] [default N] [min N] [max N] [whole] [fraction]",
        "A number on every actor, which effects' terms alter",
        |p| {
            Kind::Stat(Box::new(Stat {
                name: p.new_name(),
                by: p.clause("by", Parser::names).unwrap_or_default(),
                default: p.clause("default", Parser::expr),
                min: p.clause("min", Parser::expr),
                max: p.clause("max", Parser::expr),
                whole: p.flag("whole"),
                fraction: p.flag("fraction"),
            }))
        },
    ),
    declaration(
        "pool NAME [max STAT|N] [drift STAT|N] [keeping share|missing] [whole]",
        "An amount that is spent and restored, between 0 and its max",
        |p| {
            Kind::Pool(Box::new(Pool {
                name: p.new_name(),
                max: p.clause("max", Parser::expr),
                drift: p.clause("drift", Parser::expr),
                keeping: p.flag("keeping").map(|start| {
                    let kind = p.one_of(&[("share", Keeping::Share), ("missing", Keeping::Missing)]);
                    Node { span: p.since(start), kind }
                }),
                whole: p.flag("whole"),
            }))
        },
    ),
    declaration("damage POOL", "The pool that `deal`, `heal` and `revive` work on", |p| Kind::Damage(p.name())),
    declaration("tags NAME… [carried]", "Tags; a carried one passes down a chain of events", |p| tags(p, false)),
    declaration("types NAME… [carried]", "Tags that are also damage types", |p| tags(p, true)),
    declaration("stages NAME… [before|after STAGE]", "Stages that rules run at, in order", |p| {
        let names = p.list(Parser::new_name);
        let beside = (p.clause("before", |p| Beside { before: true, stage: p.name() }))
            .or_else(|| p.clause("after", |p| Beside { before: false, stage: p.name() }));
        Kind::Stages { names, beside: beside.filter(|beside| !beside.stage.text.is_empty()) }
    }),
    declaration("event NAME…", "Events of the catalog's own", |p| Kind::Events(p.list(Parser::new_name))),
    declaration("link NAME [global]", "A slot for an actor, on every actor or on the world", |p| Kind::Link {
        name: p.new_name(),
        global: p.flag("global"),
    }),
    declaration("allegiance LINK", "The link that says which side an actor is on", |p| Kind::Allegiance(p.name())),
    declaration(
        "property NAME number|point|tag|archetype|ability|effect",
        "A value on an actor that no term alters",
        |p| Kind::Property {
            name: p.new_name(),
            holds: p.one_of(&[
                ("number", ValueKind::Number),
                ("point", ValueKind::Point),
                ("tag", ValueKind::Name(NameKind::Tag)),
                ("archetype", ValueKind::Name(NameKind::Archetype)),
                ("ability", ValueKind::Name(NameKind::Ability)),
                ("effect", ValueKind::Name(NameKind::Effect)),
            ]),
        },
    ),
    declaration(
        "pile NAME [up to N] [gives] [open]",
        "An ordered list of actors that every actor keeps; any query finds those in an open one",
        |p| Kind::Pile {
            name: p.new_name(),
            up_to: p.clause("up to", Parser::expr),
            gives: p.flag("gives"),
            open: p.flag("open"),
        },
    )
    .hideable(&["open"]),
    declaration(
        "tally NAME counts|sums FILTER [until FILTER]",
        "A number on every actor, which counts events or sums their amounts",
        tally,
    )
    .hideable(&["counts", "sums", "until"]),
    declaration("fact NAME", "A question about two actors that the game answers", |p| Kind::Fact(p.new_name())),
    declaration("command NAME", "Something that steps may request of the game", |p| Kind::Command(p.new_name())),
    declaration("ties drawn", "The actors' order in each tick is drawn, not the order made", |_| Kind::TiesDrawn),
    declaration("time exact", "What rounding takes from a period or adds to it is carried into the next", |_| {
        Kind::TimeExact
    }),
    declaration("deaths together", "Every waiting fall raises its event before any dying actor goes", |_| {
        Kind::DeathsTogether
    }),
    declaration(
        "summons credited",
        "The `has` effects of an actor made `for` another are credited to that other",
        |_| Kind::SummonsCredited,
    ),
    declaration("radius STAT", "Distances are measured edge to edge", |p| Kind::Radius(p.path())),
    declaration("sight STAT", "How far an actor sees for its side", |p| Kind::Sight(p.path())),
    declaration("pace STAT", "How far an actor with a standing order walks in a second", |p| Kind::Pace(p.path())),
];

fn tally(p: &mut Parser) -> Kind {
    let (name, sums) = (p.new_name(), p.one_of(&[("counts", false), ("sums", true)]));
    p.end_lists_at(&["until"]);
    Kind::Tally(Box::new(Tally { name, sums, filter: p.filter(), until: p.clause("until", Parser::filter) }))
}

fn tags(p: &mut Parser, types: bool) -> Kind {
    Kind::Tags { types, names: p.list(Parser::new_name), carried: p.flag("carried") }
}

/// Reads this line as `statement`. A broken one is kept only for the names that it declares.
pub(super) fn read(p: &mut Parser, statement: &'static Statement<Kind>) -> Option<Declaration> {
    let read = p.statement(statement);
    let Node { span, mut kind } = read.node;
    if read.broken {
        p.lose_line();
        if let Kind::Tags { names, .. } | Kind::Stages { names, .. } | Kind::Events(names) = &mut kind {
            names.clone_from(&read.declared);
        }
    }
    (!read.broken || !read.declared.is_empty()).then(|| Declaration { span, doc: p.doc(), broken: read.broken, kind })
}
