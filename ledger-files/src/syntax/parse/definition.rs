//! The top level of a catalog: definitions, templates and packages.

use super::declaration::{self, DECLARATIONS};
use super::{Parser, Statement, UNEXPECTED, ability, archetype, effect};
use crate::syntax::tree::{
    AnyDefinition, CatalogFile, Constant, Definition, ExprKind, Item, Name, NameKind, Node, Package, Path, RenamedKind,
    Renaming, SheetUse, TableLine, Template, TemplateBody,
};
use crate::syntax::{Context, layout};

/// What a top-level line that isn't a declaration gives.
#[allow(clippy::large_enum_variant, reason = "nearly every line is an item, and it is unwrapped at once")]
pub(super) enum Top {
    Item(Item),
    Package(Package),
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Effect,
    Ability,
    Archetype,
    Table,
}

const KINDS: [(&str, Kind); 4] =
    [("effect", Kind::Effect), ("ability", Kind::Ability), ("archetype", Kind::Archetype), ("table", Kind::Table)];

const fn top(spelling: &'static str, meaning: &'static str, read: fn(&mut Parser) -> Top) -> Statement<Top> {
    Statement::new(Context::Catalog, spelling, meaning, read)
}

pub(super) static DEFINITIONS: &[Statement<Top>] = &[
    top("archetype NAME [from ARCHETYPE|TEMPLATE(ARG, …)]", "A kind of actor", |p| define(p, Kind::Archetype)),
    top("effect NAME [from TEMPLATE(ARG, …)]", "Terms and rules that an actor holds", |p| define(p, Kind::Effect)),
    top("ability NAME [from TEMPLATE(ARG, …)]", "Something that an actor can do", |p| define(p, Kind::Ability)),
    top("table NAME [of ability|effect|tag]", "Archetypes, or names of that kind, to draw from by weight", |p| {
        define(p, Kind::Table)
    }),
    top("template effect|ability|archetype NAME(PARAM, …)", "The lines of one definition, for `from`", template)
        .only_if(|p| KINDS[..3].iter().any(|(word, _)| p.ahead(1) == *word) && p.ahead(2) != "("),
    top("template steps NAME(PARAM, …)", "Steps, which `do` writes out", |p| Top::Item(Item::Template(steps(p)))),
    top("template value NAME(PARAM, …) = EXPR", "A formula, called as a function", |p| {
        Top::Item(Item::Template(value(p)))
    }),
    top(
        "template NAME(PARAM, …)",
        "Definitions, which `use` writes out; {PARAM} pastes into a name. Any template's last PARAMs may say `= DEFAULT`",
        |p| Top::Item(Item::Template(definitions(p))),
    ),
    top(
        "use NAME for each row of \"FILE\"",
        "Writes out a template of definitions for each row of a CSV or TSV file",
        |p| {
            let name = p.name();
            let (span, file) = p.after("for each row of", |p| p.quoted("a file's path in double quotes"));
            Top::Item(Item::UseSheet(SheetUse {
                span: p.line_span(),
                name,
                file: Node { span, kind: file.to_owned() },
            }))
        },
    )
    .only_if(|p| p.ahead(2) == "for"),
    top("use NAME(ARG, …)", "Writes out a template of definitions from this file", |p| {
        Top::Item(Item::Use(p.template_use()))
    }),
    top("let NAME = N", "A constant: a number or a time", |p| Top::Item(Item::Constant(constant(p)))),
    top("package NAME [after NAME…]", "Names this file's package, and those that load before it", |p| {
        Top::Package(Package { name: p.new_name(), after: p.clause("after", Parser::names).unwrap_or_default() })
    }),
    top("extend effect|ability|archetype|table NAME", "Adds lines to a definition", |p| {
        let (kind, name) = (p.one_of(&KINDS), p.new_name());
        Top::Item(Item::Extend(any_definition(p, kind, name, false)))
    }),
    top(
        "replace template effect|ability|archetype|steps|value NAME(PARAM, …)",
        "Puts another template in a typed one's place, for every use",
        replace_template,
    ),
    top("replace let NAME = N", "Gives a constant another value, for every use", |p| {
        Top::Item(Item::ReplaceConstant(constant(p)))
    }),
    top("replace effect|ability|archetype|table NAME [from …]", "Puts another definition in one's place", |p| {
        let (kind, name) = (p.one_of(&KINDS), p.new_name());
        Top::Item(Item::Replace(any_definition(p, kind, name, true)))
    }),
    top(
        "renamed stat|pool|link|property|pile|tally|stream|tag|event|cooldown|effect|ability|archetype|var OLD to NEW",
        "What a save holds under the old name opens under the new one; a var is written EFFECT.VAR",
        renamed,
    ),
];

pub(super) static TABLE_LINE: Statement<TableLine> =
    Statement::new(Context::Table, "WEIGHT NAME|nothing", "One thing that may be drawn, and how often", |p| {
        TableLine { weight: p.expr(), drawn: (!p.eat("nothing")).then(|| p.path()) }
    });

pub(super) fn constant(p: &mut Parser) -> Constant {
    let (name, mut value) = (p.new_name(), p.after("=", Parser::expr));
    p.end_line();
    if p.cursor.reported {
        value.kind = ExprKind::Error;
    }
    Constant { span: p.line_span(), doc: p.doc(), name, value }
}

/// `[of ability|effect|tag]`
fn table_kind(p: &mut Parser) -> Option<Node<NameKind>> {
    let start = p.flag("of")?;
    if p.peek() == "archetype" {
        let error = UNEXPECTED.at(start.to(p.here()), "a table is of archetypes unless it says otherwise");
        p.report(error.with_help("remove 'of archetype'"));
    }
    let kind = p.one_of(&[("ability", NameKind::Ability), ("effect", NameKind::Effect), ("tag", NameKind::Tag)]);
    Some(Node { span: p.since(start), kind })
}

fn renamed(p: &mut Parser) -> Top {
    let kind = p.one_of(&RenamedKind::ALL);
    let old = renamed_name(p, kind);
    p.expect("to");
    Top::Item(Item::Renamed(Renaming { span: p.line_span(), kind, old, new: renamed_name(p, kind) }))
}

fn renamed_name(p: &mut Parser, kind: RenamedKind) -> Path {
    let (path, word) = (p.path(), kind.word());
    let is_param = path.single().is_some_and(|name| p.params.contains(name.as_str()));
    match (kind, path.segments.len()) {
        (RenamedKind::Var | RenamedKind::Stat, 2) => {}
        (RenamedKind::Var, _) if !is_param => {
            let error = UNEXPECTED.at(path.span, format!("'{path}' isn't a var with its effect"));
            p.report(error.with_help("write EFFECT.VAR on both sides, the first with the effect's old name"));
        }
        (_, 1) => {}
        _ => p.report(UNEXPECTED.at(path.span, format!("'{path}' has too many dots to be the name of this {word}"))),
    }
    path
}

fn define(p: &mut Parser, kind: Kind) -> Top {
    let name = p.new_name();
    Top::Item(Item::Define(any_definition(p, kind, name, true)))
}

fn any_definition(p: &mut Parser, kind: Kind, name: Name, takes_from: bool) -> AnyDefinition {
    let from = takes_from && kind != Kind::Table && p.flag("from").is_some();
    let parent = (from && kind == Kind::Archetype && p.ahead(1) != "(").then(|| p.name());
    let template = (from && parent.is_none()).then(|| p.template_use());
    let of = if kind == Kind::Table { table_kind(p) } else { None };
    p.end_line();
    let (span, extent, broken) = (p.line_span(), layout::extent(&p.lexed, &p.lines, p.cursor.line), p.cursor.reported);
    let (template, parent) = if broken { (None, None) } else { (template, parent) };
    let heading = Definition { span, extent, doc: p.doc(), name, template, parent, of, lines: Vec::new(), broken };
    match kind {
        Kind::Effect => AnyDefinition::Effect(with_lines(p, heading, effect::read_line)),
        Kind::Ability => AnyDefinition::Ability(with_lines(p, heading, ability::read_line)),
        Kind::Archetype => AnyDefinition::Archetype(with_lines(p, heading, archetype::read_line)),
        Kind::Table => AnyDefinition::Table(with_lines(p, heading, |p, lines| {
            let read = p.statement(&TABLE_LINE);
            lines.extend((!read.broken).then_some(read.node));
            !read.broken
        })),
    }
}

fn with_lines<L>(
    p: &mut Parser,
    heading: Definition<()>,
    read_line: fn(&mut Parser, &mut Vec<Node<L>>) -> bool,
) -> Definition<L> {
    let Definition { span, extent, doc, name, template, parent, of, mut broken, .. } = heading;
    let mut lines = p.room_for_block();
    p.block(&mut |p| broken |= !read_line(p, &mut lines));
    Definition { span, extent, doc, name, template, parent, of, lines, broken }
}

fn template(p: &mut Parser) -> Top {
    Top::Item(Item::Template(typed(p)))
}

fn replace_template(p: &mut Parser) -> Top {
    Top::Item(Item::ReplaceTemplate(if p.ahead(1) == "(" || p.ahead(1).is_empty() {
        definitions(p)
    } else if p.eat("steps") {
        steps(p)
    } else if p.eat("value") {
        value(p)
    } else {
        typed(p)
    }))
}

fn typed(p: &mut Parser) -> Template {
    let kind = p.one_of(&KINDS[..3]);
    with_params(p, &|p, name| TemplateBody::Typed(any_definition(p, kind, name.clone(), true)))
}

fn steps(p: &mut Parser) -> Template {
    with_params(p, &|p, _| TemplateBody::Steps(p.steps()))
}

fn value(p: &mut Parser) -> Template {
    with_params(p, &|p, _| TemplateBody::Value(p.after("=", Parser::expr)))
}

fn definitions(p: &mut Parser) -> Template {
    if p.lines[p.cursor.line].depth > 0 {
        let error = UNEXPECTED.at(p.line_span(), "a template of definitions can't be inside another");
        p.report(error.with_help("move it to the top level; a 'use' of it may stay here"));
    }
    with_params(p, &|p, _| {
        let mut items = p.room_for_block();
        p.block(&mut |p| match p.top_line() {
            Some(Top::Item(item)) => items.push(item),
            Some(Top::Package(_)) => p.refuse_package(),
            None => {}
        });
        TemplateBody::Definitions(items)
    })
}

/// Reads `NAME(PARAM [= DEFAULT], …)`, and then the body with those parameters known.
fn with_params(p: &mut Parser, body: &dyn Fn(&mut Parser, &Name) -> TemplateBody) -> Template {
    let name = p.new_name();
    let (mut params, mut defaults, mut added) = (Vec::<Name>::new(), Vec::new(), Vec::new());
    p.calls.extend((p.peek() == "(").then_some(p.cursor.at));
    let mut more = p.eat("(") && !p.eat(")");
    while more {
        let param = p.new_name();
        if p.eat("=") {
            p.cursor.nesting += 1;
            defaults.push(p.argument());
            p.cursor.nesting -= 1;
        } else if !defaults.is_empty() {
            let error =
                UNEXPECTED.at(param.span, format!("{param} has no default, and comes after a parameter that has one"));
            p.report(
                error.with_help("only the last parameters may have defaults: move it before them, or give it one"),
            );
        }
        added.extend(p.params.insert(param.text.clone()).then(|| param.text.clone()));
        params.push(param);
        more = p.eat(",");
        if !more {
            p.expect(")");
        }
    }
    let mut seen = std::collections::BTreeSet::new();
    if let Some(twice) = params.iter().find(|param| !seen.insert(param.as_str())) {
        p.report(UNEXPECTED.at(twice.span, format!("{name} has two parameters named {twice}")));
    }
    let body = body(p, &name);
    p.end_line();
    for param in added {
        p.params.remove(&param);
    }
    let extent = layout::extent(&p.lexed, &p.lines, p.cursor.line);
    let lines = p.lines[p.cursor.line].end - p.cursor.line - 1;
    Template {
        span: p.line_span(),
        extent,
        lines,
        doc: p.doc(),
        name,
        params,
        defaults,
        body,
        broken: p.cursor.reported,
    }
}

impl Parser<'_> {
    pub(in crate::syntax) fn catalog(&mut self) -> CatalogFile {
        let (mut package, mut items) = (None, Vec::new());
        self.each_line(0..self.lines.len(), &mut |p| match p.top_line() {
            Some(Top::Item(item)) => items.push(item),
            Some(Top::Package(named)) => {
                if p.cursor.line > 0 {
                    p.refuse_package();
                }
                package.get_or_insert(named);
            }
            None => {}
        });
        CatalogFile {
            file: self.lexed.file,
            package,
            items,
            lines: self.lines.len(),
            words: self.lexed.tokens.len(),
            lost: std::mem::take(&mut self.lost),
        }
    }

    fn refuse_package(&mut self) {
        let error = UNEXPECTED.at(self.line_span(), "'package' goes once, as the first line of its file");
        self.report(error.with_help("move it to the top; only comments may be above it"));
    }

    fn top_line(&mut self) -> Option<Top> {
        let definition = self.choose(DEFINITIONS);
        if let Some(statement) = definition.is_none().then(|| self.choose_or_guess(DECLARATIONS)).flatten() {
            return declaration::read(self, statement).map(|declaration| Top::Item(Item::Declaration(declaration)));
        }
        let Some(statement) = definition.or_else(|| self.guess(DEFINITIONS)) else {
            self.refuse_statement(Context::Catalog);

            return None;
        };
        let read = self.statement(statement);
        // A broken heading is kept for the sake of its name.
        let lost = read.broken && read.declared.is_empty();
        if lost {
            self.lose_line();
        }
        (!lost).then_some(read.node.kind)
    }
}
