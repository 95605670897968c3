//! The lines that hear events: their code, and the order they run in.

use std::ops::RangeInclusive;

use ledger_runtime::internal::tables::*;

use super::code::{Context, Expr, Function, Stmt};
use super::op::Op;
use super::rows::{append, push};
use super::search::passes;
use super::writer::*;
use super::{LineKind, Lowering, event_id};
use crate::analysis::Summary;
use crate::model::{self, Duration, Effect, Event, Filter, Node, Rule, Timing, Whom};

/// One line at one hook, before the hearings are put in order.
pub(super) struct Hearing {
    hook: Hook,
    turn: Turn,
    /// Its `rule` is its function's place in `Program::hear`, which for one effect is line order.
    row: HearingRow,
}

/// When a line runs among those at its hook, before definition order decides.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Turn {
    /// `order oldest` has no number, and comes before the others that have none.
    Rule {
        stage: u32,
        order: f64,
        is_not_by_age: bool,
    },
    Block,
    Spend,
    EndsOn,
    Lifetime,
}

/// The ids of the events that a filter names.
pub(super) fn events_heard(event: Event, timing: Timing) -> RangeInclusive<u32> {
    let last = match (event, timing) {
        (Event::Change, Timing::Before) => EventId::LOSS,
        (Event::Change, Timing::After) => EventId::COST,
        _ => event_id(event),
    };
    event_id(event).0..=last.0
}

pub(super) fn side_of(filter: &Filter) -> Side {
    match (&filter.of, &filter.by) {
        (Whom::Holder, _) => Side::Subject,
        (_, Whom::Holder) => Side::Credit,
        _ => Side::World,
    }
}

/// The path by which the listeners of a filter on the world can be found, if it names a party by one.
fn path_of(filter: &Filter) -> Option<ListenerPath> {
    fn follow(party: Side, actor: &model::Expr) -> Option<ListenerPath> {
        let (from, hop) = match &actor.node {
            Node::Link(from, link) => (from, Hop::Link(LinkId(link.0))),
            Node::Keeper(from) => (from, Hop::Keeper),
            root => {
                let from_source = matches!(root, Node::Source);
                let path = ListenerPath { party, hops: [Hop::None; 3], from_source };
                return (from_source || matches!(root, Node::Holder)).then_some(path);
            }
        };
        let path = follow(party, from).filter(|path| path.hops[2] == Hop::None)?;
        Some(ListenerPath { hops: [hop, path.hops[0], path.hops[1]], ..path })
    }
    let named = |party, whom: &Whom| if let Whom::Actor(actor) = whom { follow(party, &actor.expr) } else { None };
    named(Side::Subject, &filter.of)
        .or_else(|| named(Side::Credit, &filter.by))
        .filter(|_| side_of(filter) == Side::World)
}

/// Whether any of an effect's lines finds its listeners through their source.
pub(super) fn listens_by_source(effect: &Effect) -> bool {
    let lifetime = if let Some(Duration::Events { filter, .. }) = &effect.lasts { Some(&**filter) } else { None };
    let rules = effect.rules.iter().map(|rule| &rule.filter).chain(effect.spends.iter().map(|spend| &spend.filter));
    rules.chain(&effect.ends_on).chain(lifetime).filter_map(path_of).any(|path| path.from_source)
}

impl<'a> Lowering<'a> {
    /// Lowers an effect's lines that hear, and says whether any listens on the world.
    pub(super) fn hearings(&mut self, id: model::EffectId, effect: &Effect) -> bool {
        let first = self.hearings.len();
        effect.rules.iter().for_each(|rule| self.rule(id, rule));
        for block in &effect.blocks {
            let function = self.after_filter(block, block.span, |_| None);
            self.listen(id, block, Timing::Before, Turn::Block, true, function);
        }
        for spend in &effect.spends {
            let action = |writer: &mut Writer<'_, '_>| Some(call(Op::Spend, [FRAME, writer.formula(&spend.count)]));
            let function = self.after_filter(&spend.filter, spend.span, action);
            self.listen(id, &spend.filter, Timing::After, Turn::Spend, false, function);
        }
        for filter in &effect.ends_on {
            let function = self.after_filter(filter, filter.span, |_| Some(call(Op::EndSelf, [FRAME])));
            self.listen(id, filter, Timing::After, Turn::EndsOn, false, function);
        }
        if let Some(Duration::Events { filter, .. }) = &effect.lasts {
            let function = self.after_filter(filter, filter.span, |_| Some(call(Op::CountDown, [FRAME, EVENT])));
            self.listen(id, filter, Timing::After, Turn::Lifetime, false, function);
        }
        self.hearings[first..].iter().any(|hearing| hearing.row.side == Side::World)
    }

    /// The filter of a cooldown that counts events.
    pub(super) fn counting(&mut self, filter: &Filter, site: Site) -> Code {
        let code = self.next_filter;
        self.next_filter += 1;
        let function = self.function(site, |writer, function| writer.guard(filter, function));
        self.program.hear.push(Function { codes: vec![code], ..function });
        Code(code)
    }

    fn rule(&mut self, id: model::EffectId, rule: &Rule) {
        let site = self.site(rule.span, LineKind::Rule);
        let code = Expr::Context(Context::Code);
        let is_leaf = !Summary::of_steps(self.model, &rule.body.steps).raises;
        let (enter, leave) = if is_leaf {
            (call(Op::EnterLeaf, [FRAME, EVENT, code]), Op::LeaveLeaf)
        } else {
            (call(Op::Enter, [FRAME, EVENT, code]), Op::Leave)
        };
        let function = self.function(site, |writer, function| {
            writer.portion = rule.portion.map(|kind| (kind, rule.filter.event == Event::Change));
            writer.scales_time = rule.filter.event == Event::Apply;
            writer.guard(&rule.filter, function);
            let mut steps = writer.body(&rule.body);
            steps.push(Stmt::Do(call(leave, [EVENT])));
            function.steps.push(when(enter, steps));
        });
        let stage = rule.stage.map_or(u32::MAX, |stage| self.model[stage].rank);
        let turn = Turn::Rule { stage, order: rule.order.unwrap_or(f64::INFINITY), is_not_by_age: !rule.oldest };
        let first = self.hearings.len();
        self.listen(id, &rule.filter, rule.timing, turn, is_leaf, function);
        self.hearings[first..].iter_mut().for_each(|hearing| hearing.row.repeats = rule.repeating);
    }

    /// The function of a line that has no steps.
    fn after_filter(
        &mut self,
        filter: &Filter,
        line: crate::source::Span,
        action: impl FnOnce(&mut Writer<'_, '_>) -> Option<Expr>,
    ) -> Function {
        let site = self.site(line, LineKind::Other);
        self.function(site, |writer, function| {
            writer.guard(filter, function);
            function.steps.extend(action(writer).map(Stmt::Do));
        })
    }

    fn listen(
        &mut self,
        id: model::EffectId,
        filter: &Filter,
        timing: Timing,
        turn: Turn,
        is_leaf: bool,
        function: Function,
    ) {
        let hook = match (turn, timing) {
            (Turn::Block, _) => Hook::block,
            (_, Timing::Before) => Hook::before,
            (_, Timing::After) => Hook::after,
        };
        let (side, site) = (side_of(filter), function.site);
        let row = HearingRow {
            effect: EffectId(id.0),
            side,
            is_leaf,
            repeats: false,
            oldest_among: None,
            path: path_of(filter),
            site,
            rule: push(&mut self.program.hear, function),
        };
        let at = |event| Hearing { hook: hook(EventId(event)), turn, row };
        self.hearings.extend(events_heard(filter.event, timing).map(at));
    }

    /// Puts the hearings in running order, which gives them their codes and the effects their listeners.
    pub(super) fn order_hearings(&mut self, effects: &mut [EffectRow]) -> (Vec<HearingRow>, Vec<Run<HearingRow>>) {
        let mut hearings = std::mem::take(&mut self.hearings);
        let key = |of: &Hearing| (of.hook, of.turn, effects[of.row.effect.0 as usize].rank, of.row.rule);
        hearings.sort_by(|first, second| key(first).partial_cmp(&key(second)).unwrap_or(std::cmp::Ordering::Equal));
        let mut first = 0;
        for alike in hearings.chunk_by_mut(|one, next| (one.hook, one.turn) == (next.hook, next.turn)) {
            if let Turn::Rule { is_not_by_age: false, .. } = alike[0].turn {
                alike.iter_mut().for_each(|hearing| (hearing.row.oldest_among, hearing.row.path) = (Some(first), None));
            }
            first += alike.len() as u32;
        }
        let mut hooks = vec![Run::EMPTY; Hook::count(self.tables.events.len() as u32) as usize];
        let mut listeners = vec![Vec::new(); effects.len()];
        for (&Hearing { hook, row, .. }, code) in hearings.iter().zip(0..) {
            let run = &mut hooks[hook.0 as usize];
            *run = Run::new(if run.is_empty() { code } else { run.start }, code + 1);
            listeners[row.effect.0 as usize].push(ListenerRow { hearing: code, hook, side: row.side });
            self.program.hear[row.rule as usize].codes.push(code);
        }
        for (effect, listeners) in effects.iter_mut().zip(listeners) {
            effect.listeners = append(&mut self.rows.listeners, listeners);
        }
        self.next_filter = hearings.len() as u32;
        (hearings.into_iter().map(|hearing| hearing.row).collect(), hooks)
    }
}

impl Writer<'_, '_> {
    /// Makes a function ask all of a filter that the kernel has not already matched.
    fn guard(&mut self, filter: &Filter, function: &mut Function) {
        let side = side_of(filter);
        let is = |op, id: Option<Expr>| id.map(|id| equal(call(op, []), id));
        let clauses = [
            is(Op::EventPool, filter.pool.map(|pool| id!(PoolId, pool))),
            is(Op::EventFromPile, filter.from_pile.map(|pile| id!(PileId, pile))),
            is(Op::EventToPile, filter.to_pile.map(|pile| id!(PileId, pile))),
            Some(passes(&filter.tags, |tag| call(Op::EventHas, [EVENT, self.tag(tag)]))),
            (side != Side::Subject).then(|| self.whom(Op::EventSubject, &filter.of)),
            (side != Side::Credit).then(|| self.whom(Op::EventCredit, &filter.by)),
            filter.when.as_ref().map(|when| self.formula(when)),
        ];
        let guard = all(clauses.into_iter().flatten());
        function.guard = (!matches!(guard, Expr::Constant(super::code::Constant::Bool(true)))).then_some(guard);
        function.value = Some(truth(true));
    }

    fn whom(&mut self, party: Op, whom: &Whom) -> Expr {
        let party = call(party, []);
        match whom {
            Whom::Anyone => truth(true),
            Whom::Holder => call(Op::Matches, [party, Expr::Holder]),
            Whom::Ally => call(Op::AreAllies, [party, Expr::Holder]),
            Whom::Enemy => call(Op::AreEnemies, [party, Expr::Holder]),
            Whom::Actor(path) => call(Op::Matches, [party, self.formula(path)]),
        }
    }
}
