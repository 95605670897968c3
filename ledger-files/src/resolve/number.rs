//! An ability's numbers, and the terms that effects have on them.

use std::collections::BTreeMap;

use super::name_value::called;
use super::path::NOT_HERE;
use super::scope::{Aimed, Context};
use super::{Map, Resolver, Said, Symbol};
use crate::diagnostic::Mistake;
use crate::model::op::Op;
use crate::model::*;
use crate::source::Span;
use crate::syntax::TOO_BIG;
use crate::syntax::tree::{self, AbilityLine, Name, Path};

pub(super) const NOTHING_TO_TUNE: Mistake = Mistake {
    id: "L0320",
    name: "term-reaches-no-ability",
    explanation: "A term such as 'Power of Spell + 5' alters the abilities that have both the tag and a 'number' of that \
        name. 'cooldown' needs a cooldown in time, 'windup' a windup, and 'range' a 'within' in the target or a flight's \
        range: a term gives an ability none of those. Tag the ability, or give it the number or the line.",
    wrong: "tags Spell\nability Spark\n  tags Spell\neffect Drilled\n  cooldown of Spell - 2s\n",
    right: "tags Spell\nability Spark\n  tags Spell\n  cooldown 10s\neffect Drilled\n  cooldown of Spell - 2s\n",
};

/// Reading a number works out those that it uses, on the game's stack.
const LONGEST_CHAIN: u32 = 16;

/// What is known of the abilities' numbers.
#[derive(Default)]
pub(super) struct Numbers {
    keys: Map<String, NumberKey>,
    /// Every number of each key.
    by_key: BTreeMap<NumberKey, Vec<(AbilityId, NumberId)>>,
    /// Those of the ability at hand, and the length of the chain that each ends.
    named: Map<String, Named>,
    chains: Vec<u32>,
    /// Whether some ability has lost a line to an error, which may be the one that a term is for.
    pub incomplete: bool,
}

#[derive(Clone, Copy)]
enum Named {
    /// Its line has not been reached.
    Later,
    Refused,
    Ready(NumberId),
}

impl Resolver<'_> {
    /// Resolves an ability's `number` lines, which its other lines may then use.
    pub(super) fn numbers(&mut self, id: AbilityId, context: Context, written: &tree::Ability) {
        let lines: Vec<_> = (written.lines.iter())
            .filter_map(
                |line| if let AbilityLine::Number { name, value } = &line.kind { Some((name, value)) } else { None },
            )
            .collect();
        self.numbers.named = lines.iter().map(|(name, _)| (name.to_string(), Named::Later)).collect();
        self.numbers.chains.clear();
        let mut said = Said::default();
        let context = Context { target: Aimed::Barred("a number"), ..context.reading("a number") };
        for (name, value) in lines {
            let number = self.whole(|this| {
                this.once(&mut said, format!("number {name}"), name.span);
                if NumberKey::BUILT_IN.contains(&name.as_str()) {
                    let message =
                        format!("a number can't be named {name}: a term on that word is on the ability's own {name}");
                    this.report(super::names::TAKEN_NAME.at(name.span, message).with_help("choose another name"));
                }
                let base = this.formula_with(context, |this| this.quantity(value))?;
                Some((this.chain_ending_in(name, &base)?, base))
            });
            let named = number.map_or(Named::Refused, |(chain, base)| {
                self.numbers.chains.push(chain);
                let key = self.number_key(name.as_str());
                Named::Ready(self.add_number(id, key, name.span, base))
            });
            self.note_definition(name.span, Symbol::Local(name.span));
            self.numbers.named.insert(name.to_string(), named);
        }
    }

    fn chain_ending_in(&mut self, name: &Name, base: &Formula) -> Option<u32> {
        let mut chain = 1;
        base.expr.walk(|item| {
            if let Item::Expr(Expr { node: Node::AbilityNumber(used), .. }) = item {
                chain = chain.max(1 + self.numbers.chains[used.index()]);
            }
        });
        if chain <= LONGEST_CHAIN {
            return Some(chain);
        }
        let message = format!("{name} ends a chain of more than {LONGEST_CHAIN} numbers that each use the one before");
        self.refuse(TOO_BIG.at(name.span, message).with_help("write some of them out in one line"))
    }

    fn number_key(&mut self, name: &str) -> NumberKey {
        *self.numbers.keys.entry(name.to_owned()).or_insert_with(|| {
            let keys = &mut self.model.to_mut().number_keys;
            keys.push(name.to_owned());
            NumberKey(keys.len() as u32 - 1)
        })
    }

    fn add_number(&mut self, ability: AbilityId, key: NumberKey, span: Span, base: Formula) -> NumberId {
        let numbers = &mut self.model.to_mut()[ability].numbers;
        let id = NumberId(numbers.len() as u32);
        numbers.push(AbilityNumber { span, key, base, tuned: false });
        self.numbers.by_key.entry(key).or_default().push((ability, id));
        id
    }

    /// Gives an ability whose lines are resolved a number for its cooldown, its windup and its range.
    pub(super) fn numbers_of_lines(&mut self, id: AbilityId) {
        for key in [NumberKey::COOLDOWN, NumberKey::WINDUP, NumberKey::RANGE] {
            let first = lines_of(&mut self.model.to_mut()[id], key).into_iter().next();
            if let Some(base) = first.map(|(expr, locals)| Formula { expr: expr.clone(), locals: locals.to_vec() }) {
                self.add_number(id, key, base.expr.span, base);
            }
        }
    }

    /// Whether the ability at hand has a number of this name.
    pub(super) fn is_number(&self, name: &Name) -> bool {
        self.numbers.named.contains_key(&*name.local_key())
    }

    pub(super) fn read_number(&mut self, ability: AbilityId, name: &Name) -> Option<Expr> {
        match self.numbers.named[name.as_str()] {
            Named::Ready(id) => {
                let AbilityNumber { span, base: Formula { expr: Expr { kind, .. }, .. }, .. } =
                    self.model[ability].numbers[id.index()];
                self.note_use(name.span, Symbol::Local(span));
                Some(Expr { kind, span: name.span, node: Node::AbilityNumber(id) })
            }
            Named::Refused => self.give_up(),
            Named::Later => {
                let error =
                    NOT_HERE.at(name.span, format!("a number may use only earlier ones, and {name} is not yet given"));
                self.refuse(error.with_help(format!("move 'number {name}' above this line")))
            }
        }
    }

    /// `NAME of TAG + EXPR`.
    pub(super) fn tuning(&mut self, context: Context, tag: &Path, term: &tree::Term, span: Span) -> Option<Tuning> {
        let (name, id) = (term.stat.to_string(), self.tag(tag));
        let built_in = NumberKey::BUILT_IN.iter().position(|word| *word == name).map(|at| NumberKey(at as u32));
        let key = built_in.or(self.numbers.keys.get(&name).copied());
        let candidates = key.and_then(|key| self.numbers.by_key.get(&key)).map_or(&[][..], Vec::as_slice);
        let has_tag =
            |(ability, _): &&(AbilityId, NumberId)| id.is_some_and(|id| self.model[*ability].tags.contains(&id));
        let reached: Vec<_> = candidates.iter().filter(has_tag).copied().collect();
        let kind_of =
            |&(ability, number): &(AbilityId, NumberId)| self.model[ability].numbers[number.index()].base.expr.kind;
        let (first, other) = (
            reached.first().map(kind_of),
            reached.iter().find(|next| Some(kind_of(next)) != reached.first().map(kind_of)),
        );

        let kind = self.term_kind(term, false);
        let is_share = matches!(kind, TermKind::Percent | TermKind::Factor);
        let (Some(key), Some(first)) = (key, first) else {
            self.term_clauses(context, term, None);
            return id.and_then(|_| self.refuse_unreaching(&name, tag, span));
        };
        if let Some((other, _)) = other.filter(|_| !is_share) {
            let (one, other) = (self.model.name(reached[0].0), self.model.name(*other));
            let message = format!(
                "{name} is a time in one of {one} and {other} and a number in the other, so this can't alter both"
            );
            return self.refuse(
                super::kinds::WRONG_KIND
                    .at(span, message)
                    .with_help("rename one of them, or use a percent or a factor"),
            );
        }
        let value_kind = if is_share { Kind::Number } else { first };
        let (value, when, contest) = self.term_clauses(context, term, Some(value_kind))?;
        reached
            .into_iter()
            .for_each(|(ability, number)| self.model.to_mut()[ability].numbers[number.index()].tuned = true);
        Some(Tuning { span, key, tag: id?, kind, value, when, contest })
    }

    fn refuse_unreaching<T>(&mut self, name: &str, tag: &Path, span: Span) -> Option<T> {
        if self.numbers.incomplete {
            return self.give_up();
        }
        let needs = match name {
            "cooldown" => "a cooldown in time".to_owned(),
            "windup" => "a windup".to_owned(),
            "range" => "a 'within' in its target, or a flight with a range".to_owned(),
            _ => format!("a number named {name}"),
        };
        self.refuse_missing(|_| {
            let error = NOTHING_TO_TUNE.at(span, format!("no ability tagged {tag} has {needs}"));
            error.with_help(format!("give one the tag {tag} and {needs}, or delete this line"))
        })
    }

    /// Once all terms are known, has each cooldown, windup and range that one reaches go through them.
    pub(super) fn tune_lines(&mut self) {
        for (ability, id) in self.model.to_mut().abilities.iter_mut().zip(0..) {
            let is_tuned_line = |number: &&AbilityNumber| number.tuned && number.key <= NumberKey::RANGE;
            for key in ability.numbers.iter().filter(is_tuned_line).map(|number| number.key).collect::<Vec<_>>() {
                for (line, _) in lines_of(ability, key) {
                    let arguments =
                        [Argument::of(AbilityId(id)), Argument::Index(key.0), Argument::Value(line.clone())];
                    *line = called(Op::Tuned, arguments, line.kind, line.span);
                }
            }
        }
    }
}

/// The expressions that terms on `cooldown`, `windup` or `range` reach, each with its locals.
fn lines_of(ability: &mut Ability, key: NumberKey) -> Vec<(&mut Expr, &[Local])> {
    fn parts(Formula { expr, locals }: &mut Formula) -> (&mut Expr, &[Local]) {
        (expr, locals)
    }
    if key == NumberKey::WINDUP {
        return ability.windup.iter_mut().map(parts).collect();
    }
    if key == NumberKey::COOLDOWN {
        let has_own = ability.cooldowns.iter().any(|cooldown| cooldown.shared.is_none());
        let reached = ability.cooldowns.iter_mut().filter(|cooldown| cooldown.shared.is_none() || !has_own);
        return reached
            .filter_map(
                |cooldown| if let Duration::Time(time) = &mut cooldown.length { Some(parts(time)) } else { None },
            )
            .collect();
    }
    let within = match &mut ability.target {
        Target::None => None,
        Target::Actor { query, locals } => query.within.as_mut().map(|within| (within, &locals[..])),
        Target::Point { within } => within.as_mut().map(parts),
    };
    within
        .into_iter()
        .chain(ability.flight.iter_mut().flat_map(|flight| &mut flight.motion).map(|motion| parts(&mut motion.range)))
        .collect()
}
