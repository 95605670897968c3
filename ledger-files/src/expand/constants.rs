//! Putting constants in order, with each `replace let` applied. Resolving substitutes them, since only it knows where a
//! name stands for a number.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::inline::Inliner;
use super::merge::NOTHING_TO_CHANGE;
use super::templates::Writer;
use crate::diagnostic::{Mistake, closest};
use crate::source::Span;
use crate::syntax::tree::{Constant, Expr, ExprKind, Path};
use crate::syntax::walk::{Visitor, Walk};

pub(super) const CONSTANT_CYCLE: Mistake = Mistake {
    id: "L0407",
    name: "constant-cycle",
    explanation: "A constant may use others, but these use each other, so none has a value. Give one of them a number. A \
        `replace let` takes the place of the whole line, so it can't use the value that it replaces.",
    wrong: "let Light = Heavy / 3\nlet Heavy = Light * 3\nstat Might default Light\n",
    right: "let Light = 4\nlet Heavy = Light * 3\nstat Might default Light\n",
};

pub(crate) const CONSTANT_TWICE: Mistake = Mistake {
    id: "L0408",
    name: "constant-twice",
    explanation: "A `let` at the top level is seen by every file of the catalog, so two can't have one name. Rename one, \
        or write `replace let` to give the first another value for every use.",
    wrong: "let Light = 4\nlet Light = 5\nstat Might default Light\n",
    right: "let Light = 4\nreplace let Light = 5\nstat Might default Light\n",
};

/// How many of a cycle's constants a message names.
const MOST_NAMED: usize = 8;

type Places = BTreeMap<Arc<str>, usize>;

pub(super) fn finish(defined: Vec<Constant>, replacements: Vec<Constant>, inliner: &mut Inliner) -> Vec<Constant> {
    let (mut constants, mut places) = (Vec::<Constant>::new(), Places::new());
    for constant in defined {
        let name = &constant.name;
        if let Some(&first) = places.get(&name.text) {
            let error = CONSTANT_TWICE.at(name.span, format!("the constant {name} is defined twice"));
            let error = error.also(constants[first].name.span, "it is first defined here");
            inliner.writer.report(error.with_help("rename one, or write 'replace let' to give the first this value"));
        } else {
            places.insert(name.text.clone(), constants.len());
            constants.push(constant);
        }
    }
    for replacement in replacements {
        match places.get(&replacement.name.text) {
            Some(&place) => {
                let replaced = &mut constants[place];
                *replaced = Constant { doc: replacement.doc.or(replaced.doc.take()), ..replacement };
            }
            None => refuse_stranger(&replacement, &places, inliner.writer),
        }
    }
    constants.walk(inliner);
    in_order(constants, &places, inliner.writer)
}

fn refuse_stranger(Constant { name, .. }: &Constant, places: &Places, writer: &mut Writer) {
    if !writer.lost_definitions && !writer.lost.may_define(name.as_str()) && !writer.diagnostics.is_full() {
        let error = NOTHING_TO_CHANGE.at(name.span, format!("there is no constant named {name} to replace"));
        let error = error.with_help("load the file that defines it, or leave out 'replace' to define it here");
        writer.report(error.suggest(name.span, closest(name.as_str(), places.keys().map(|name| &**name))));
    }
}

/// Finds the constants that an expression uses.
struct Uses<'a> {
    places: &'a Places,
    found: Vec<(usize, Span)>,
}

impl Visitor for Uses<'_> {
    fn expr(&mut self, expr: &mut Expr) {
        let name = expr.as_path().and_then(Path::single);
        self.found.extend(name.and_then(|name| Some((*self.places.get(&name.text)?, name.span))));
        expr.walk_parts(self);
    }
}

#[derive(Clone, Copy)]
enum Progress {
    Waiting,
    /// It is at this depth of the trail.
    Open(usize),
    Ranked(usize),
}

/// Searches depth first without recursion, since a chain of constants may be as long as the catalog.
fn in_order(mut constants: Vec<Constant>, places: &Places, writer: &mut Writer) -> Vec<Constant> {
    let uses_of = |constant: &mut Constant| {
        let mut uses = Uses { places, found: Vec::new() };
        constant.value.walk(&mut uses);
        uses.found
    };
    let mut uses: Vec<_> = constants.iter_mut().map(uses_of).collect();
    let (mut progress, mut ranked) = (vec![Progress::Waiting; constants.len()], 0);
    for first in 0..constants.len() {
        let mut trail = Vec::from_iter(matches!(progress[first], Progress::Waiting).then_some(first));
        while let Some(&user) = trail.last() {
            progress[user] = Progress::Open(trail.len() - 1);
            let Some((used, at)) = uses[user].pop() else {
                (progress[user], ranked) = (Progress::Ranked(ranked), ranked + 1);
                trail.pop();
                continue;
            };
            match progress[used] {
                Progress::Waiting => trail.push(used),
                Progress::Open(depth) => {
                    refuse_cycle(&constants, &trail[depth..], at, writer);
                    constants[user].value.kind = ExprKind::Error;
                    uses[user].clear();
                }
                Progress::Ranked(_) => {}
            }
        }
    }
    let rank = |progress| if let Progress::Ranked(rank) = progress { rank } else { 0 };
    let mut ranked: Vec<_> = progress.into_iter().map(rank).zip(constants).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, constant)| constant).collect()
}

fn refuse_cycle(constants: &[Constant], cycle: &[usize], at: Span, writer: &mut Writer) {
    let (name, others) = (&constants[cycle[0]].name, &cycle[1..]);
    let mut through: String =
        others.iter().take(MOST_NAMED).map(|&other| format!("{}, which uses ", constants[other].name)).collect();
    if others.len() > MOST_NAMED {
        through += "others, which use ";
    }
    let message = match others {
        [] => format!("the constant {name} uses itself, which is a cycle"),
        _ => format!("the constant {name} uses itself, in a cycle: it uses {through}{name}"),
    };
    writer.report(CONSTANT_CYCLE.at(at, message).with_help("write a number here"));
}
