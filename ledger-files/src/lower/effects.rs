//! The rows of an effect and its lines, and the slots that they take.

use ledger_runtime::internal::tables::*;

use super::rows::{append, push, take_words};
use super::watches;
use super::writer::{FRAME, call, from_words, index};
use super::{LineKind, Lowering};
use crate::analysis::Moving;
use crate::model::op::Op;
use crate::model::{self, Duration, Effect, Formula, Item, Node, Owner};
use crate::source::Span;

/// The slots of one effect, as they are handed out.
struct Slots(u32);

impl Slots {
    fn take(&mut self, count: u32) -> Slot {
        self.0 += count;
        self.0 - count
    }

    fn take_if(&mut self, is_needed: bool) -> Option<Slot> {
        is_needed.then(|| self.take(1))
    }
}

impl Lowering<'_> {
    /// An effect's row but for its listeners, and how many slots it needs. `from_aura` is whether any aura puts it on.
    pub(super) fn effect(&mut self, id: model::EffectId, from_aura: bool) -> (EffectRow, u32) {
        let (model, watches) = (self.model, self.watches);
        let effect = &model[id];
        self.owner = Owner::Effect(id);
        let mut slots = Slots(0);
        let sourced = slots.take_if(super::vars::is_sourced(id, effect, watches));
        for var in &effect.vars {
            take_words(&mut slots.0, var.kind);
        }
        let listens_on_world = self.hearings(id, effect);
        let is_overriding = {
            let mut kinds =
                effect.terms.iter().map(|term| term.kind).chain(effect.tunings.iter().map(|term| term.kind));
            kinds.any(|kind| kind == model::TermKind::Override)
        };
        let is_counted = matches!(effect.lasts, Some(Duration::Events { .. }));
        let has_kin = listens_on_world || !effect.auras.is_empty() || watches.reaches(id, Reach::Anyone);
        let watched = effect.tags.iter().filter(|&&tag| watches.any_on(Moving::Tag(tag))).map(|tag| TagId(tag.0));
        let mut beats = Vec::new();
        let row = EffectRow {
            name: self.rows.name(&effect.head.name),
            removed: effect.head.removed,
            rank: effect.head.rank,
            tags: self.rows.tag_list(self.tables, &effect.tags),
            watched_tags: append(&mut self.rows.tag_ids, watched),
            watches: watches.list(Moving::Instances(id), &mut self.rows),
            lasts: self.lasts(effect, &mut slots),
            stacks: effect.stacks.as_ref().map(|stacks| Stacks {
                slot: slots.take(1),
                limit: self.optional_amount(&stacks.limit),
                signed: stacks.signed,
            }),
            again: self.again(&effect.again),
            per_source: effect.per_source,
            prevents_death: effect.prevents_death,
            ends_on_fall: effect.ends_on_fall,
            bars_acting: super::awaits::bars_acting(effect),
            vars: self.tables.effects[id.index()].vars,
            terms: self.terms(effect),
            tunings: self.tunings(effect),
            grants: self.rows.grants(&effect.grants, &effect.autos),
            whens: self.whens(effect, &mut slots, &mut beats),
            auras: self.auras(effect, &mut slots, &mut beats),
            beats: self.beats(effect, &mut slots, beats),
            falls: append(&mut self.rows.falls, effect.falls.iter().map(fall)),
            listeners: Run::EMPTY,
            starts: self.bodies(&effect.starts),
            expires: self.bodies(&effect.expires),
            endings: self.endings(effect),
            born: slots.take_if(self.reads_own_age()),
            applied: slots.take_if(is_overriding || is_counted),
            giver: slots.take_if(from_aura),
            kin: slots.take_if(has_kin),
            has_slots: slots.0 != 0,
            sourced,
            shelf: None,
        };
        (row, slots.0)
    }

    fn reads_own_age(&self) -> bool {
        let mut reads = false;
        self.model.walk_owner(self.owner, |_, item| {
            reads |= matches!(item, Item::Expr(model::Expr { node: Node::Call(Op::OwnAge, _), .. }));
        });
        reads
    }

    fn lasts(&mut self, effect: &Effect, slots: &mut Slots) -> Lasts {
        match &effect.lasts {
            None => Lasts::ForEver,
            Some(Duration::Time(time)) => Lasts::Time(self.amount(time)),
            Some(Duration::Events { count, .. }) => Lasts::Events { count: self.amount(count), left: slots.take(1) },
        }
    }

    fn again(&mut self, again: &model::Again) -> Again {
        match again {
            model::Again::Refreshes => Again::Refreshes,
            model::Again::Extends => Again::Extends,
            model::Again::Keeps => Again::Keeps,
            model::Again::Longest => Again::Longest,
            model::Again::Restarts => Again::Restarts,
            model::Again::Separate { limit } => Again::Separate(self.optional_amount(limit)),
        }
    }

    fn terms(&mut self, effect: &Effect) -> Run<TermRow> {
        let row = |term: &model::Term| TermRow {
            stat: StatId(term.stat.0),
            ..self.term(term.span, term.kind, &term.value, &term.when, term.contest)
        };
        let terms: Vec<_> = effect.terms.iter().map(row).collect();
        append(&mut self.rows.terms, terms)
    }

    fn tunings(&mut self, effect: &Effect) -> Run<TuningRow> {
        let row = |line: &model::Tuning| {
            let term = self.term(line.span, line.kind, &line.value, &line.when, line.contest);
            TuningRow {
                key: line.key.0,
                tag: self.tables.tag(TagId(line.tag.0)),
                term: push(&mut self.rows.terms, term),
            }
        };
        let tunings: Vec<_> = effect.tunings.iter().map(row).collect();
        append(&mut self.rows.tunings, tunings)
    }

    /// A term on no stat.
    fn term(
        &mut self,
        span: Span,
        kind: model::TermKind,
        value: &Formula,
        when: &Option<Formula>,
        contest: Option<model::Contest>,
    ) -> TermRow {
        TermRow {
            stat: StatId::NONE,
            kind: match kind {
                model::TermKind::Add => TermKind::Add,
                model::TermKind::Percent => TermKind::Percent,
                model::TermKind::Factor => TermKind::Factor,
                model::TermKind::Override => TermKind::Override,
            },
            amount: self.amount(value),
            when: when.as_ref().map(|when| self.value(when)),
            category: match contest {
                None => Category::None,
                Some(contest) if contest.largest => Category::Largest(contest.category.0),
                Some(contest) => Category::Strongest(contest.category.0),
            },
            site: self.site(span, LineKind::Other),
        }
    }

    fn whens<'e>(&mut self, effect: &'e Effect, slots: &mut Slots, beats: &mut Vec<Every<'e>>) -> Run<WhenRow> {
        let mut whens = Vec::new();
        for when in &effect.whens {
            let (condition, steps) = (self.value(&when.condition), self.body(&when.body));
            let at =
                push(&mut whens, WhenRow { condition, steps, sampled: when.every.is_some(), found: slots.take(1) });
            let beat = Beat::When(self.rows.whens.len() as u32 + at);
            beats.extend(when.every.iter().map(|period| Every { line: when.span, period, beat, count: None }));
        }
        append(&mut self.rows.whens, whens)
    }

    fn auras<'e>(&mut self, effect: &'e Effect, slots: &mut Slots, beats: &mut Vec<Every<'e>>) -> Run<AuraRow> {
        let mut auras = Vec::new();
        for aura in &effect.auras {
            let row = AuraRow {
                effect: EffectId(aura.effect.0),
                search: self.search(&aura.query, &aura.locals),
                sampled: aura.every.is_some(),
                local: watches::is_local(&aura.query),
                slots: slots.take(3),
                site: self.site(aura.span, LineKind::Other),
            };
            let beat = Beat::Aura(self.rows.auras.len() as u32 + push(&mut auras, row));
            beats.extend(aura.every.iter().map(|period| Every { line: aura.span, period, beat, count: None }));
        }
        append(&mut self.rows.auras, auras)
    }

    fn beats<'e>(&mut self, effect: &'e Effect, slots: &mut Slots, mut beats: Vec<Every<'e>>) -> Run<BeatRow> {
        let is_mixed = !beats.is_empty();
        for model::Beat { period, body } in &effect.beats {
            let line = body.span.unwrap_or(period.expr.span);
            let count = slots.take_if(body.beat().is_some());
            self.beat = count.map(|slot| from_words(model::Kind::Number, |_| call(Op::Var, [FRAME, index(slot)])));
            beats.push(Every { line, period, count, beat: Beat::Steps(self.body_while(&effect.whiles, body)) });
        }
        if is_mixed {
            // A template's lines come before the definition's own, wherever it is written.
            beats.sort_by_key(|every| (every.line.via.is_none(), every.line.file, every.line.start));
        }
        let row = |Every { period, beat, count, .. }| BeatRow {
            period: self.amount(period),
            due: slots.take(1),
            count,
            carry: slots.take_if(self.model.exact),
            beat,
        };
        let beats: Vec<_> = beats.into_iter().map(row).collect();
        append(&mut self.rows.beats, beats)
    }

    fn bodies(&mut self, bodies: &[model::Body]) -> Run<Code> {
        let codes: Vec<_> = bodies.iter().map(|body| self.body(body)).collect();
        append(&mut self.rows.bodies, codes)
    }

    fn endings(&mut self, effect: &Effect) -> Run<EndingRow> {
        let row = |end: &model::End| EndingRow {
            reasons: end.reason.map_or(u8::MAX, |reason| 1 << reason.0),
            steps: self.body(&end.body),
        };
        let endings: Vec<_> = effect.ends.iter().map(row).collect();
        append(&mut self.rows.endings, endings)
    }
}

/// A line with `every`.
struct Every<'e> {
    line: Span,
    period: &'e Formula,
    beat: Beat,
    count: Option<Slot>,
}

fn fall(fall: &model::Fall) -> FallRow {
    FallRow { pool: PoolId(fall.pool.0), event: super::event_id(model::Event::Declared(fall.event)), dies: fall.dies }
}
