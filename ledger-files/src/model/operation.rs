//! Which row of the table of operations each expression and step is.

use super::op::Op;
use super::*;

/// An expression, as the table of operations sees it.
#[derive(Clone, Copy, Debug)]
pub struct Operation<'m> {
    /// Its row.
    pub op: Op,
    /// The actor that it reads of, unless that could be anyone.
    pub of: Option<&'m Expr>,
    /// The id of what it reads, unless that is known only as the game runs.
    pub about: Option<u32>,
}

impl Expr {
    /// What it asks of the kernel, beside what its operands and its queries ask.
    pub fn operation(&self) -> Option<Operation<'_>> {
        let (op, of, about) = match &self.node {
            Node::Number(_)
            | Node::Bool(_)
            | Node::Name(..)
            | Node::None
            | Node::Local(_)
            | Node::Holder
            | Node::First(_)
            | Node::Count(_)
            | Node::Sum(..)
            | Node::Compare(..)
            | Node::Same(..)
            | Node::Not(_)
            | Node::And(..)
            | Node::Or(..)
            | Node::If(..)
            | Node::Pick(..) => return None,
            Node::Kept(_) | Node::Paid(_) => (Op::Kept, None, None),
            Node::AbilityNumber(_) => (Op::Number, None, None),
            Node::Beat => (Op::ChannelBeat, None, None),
            Node::Source => (Op::Source, Some(self), None),
            Node::Target => (Op::Target, None, None),
            Node::Global(global) => (Op::Global, None, Some(global.0)),
            Node::Var(_) => (if self.kind == Kind::Actor { Op::VarActor } else { Op::Var }, None, None),
            Node::Event(EventRead::Has(tag)) => (Op::EventHas, None, Some(tag.0)),
            Node::Event(read) => (read.op(), None, None),
            Node::Stat(actor, stat) => (Op::Stat, Some(&**actor), Some(stat.0)),
            Node::Base(actor, stat) => (Op::Base, Some(&**actor), Some(stat.0)),
            Node::Pool(actor, pool) => (Op::Pool, Some(&**actor), Some(pool.0)),
            Node::Link(actor, link) => (Op::Link, Some(&**actor), Some(link.0)),
            Node::Property(actor, property) => (Op::Property, Some(&**actor), Some(property.0)),
            Node::Keeper(actor) => (Op::Keeper, Some(&**actor), None),
            Node::PlaceOf(actor) => (Op::PlaceOf, Some(&**actor), None),
            Node::Call(op, arguments) => {
                let of = arguments.first().and_then(Argument::value).filter(|first| first.kind == Kind::Actor);
                (*op, of, arguments.get(1).and_then(Argument::id))
            }
        };
        Some(Operation { op, of, about })
    }
}

impl EventRead {
    /// Its row.
    pub fn op(self) -> Op {
        match self {
            Self::Subject => Op::EventSubject,
            Self::Credit => Op::EventCredit,
            Self::Dealer => Op::EventDealer,
            Self::Target => Op::EventTarget,
            Self::TargetPlace => Op::EventTargetSpot,
            Self::GrantSource => Op::EventGrantSource,
            Self::Amount => Op::EventAmount,
            Self::Portion(_) => Op::EventPortion,
            Self::Excess => Op::EventExcess,
            Self::Absorbed => Op::EventAbsorbed,
            Self::Ability => Op::EventAbility,
            Self::Effect => Op::EventEffect,
            Self::Has(_) => Op::EventHas,
        }
    }
}

impl StepKind {
    /// The row that does its work, unless it only binds a name or holds other steps.
    pub fn op(&self, model: &Model) -> Option<Op> {
        Some(match self {
            Self::Let(..) | Self::If { .. } | Self::ForEach { .. } => return None,
            Self::Repeat(..) | Self::RepeatUntil { .. } => Op::NextTurn,
            Self::Choose(_) => Op::Choose,
            Self::Wait(_) => Op::Wait,
            Self::Settle => Op::Settle,
            Self::Turn(_) => Op::Turn,
            Self::ForDraws { .. } => Op::Draws,
            Self::Change(_) => Op::Change,
            Self::Apply(_) => Op::Apply,
            Self::Remove(_) => Op::Remove,
            Self::RemoveSelf => Op::RemoveSelf,
            Self::Revive { .. } => Op::Revive,
            Self::Raise(_) => Op::Raise,
            Self::Create(create) => create.op(),
            Self::Destroy(_) => Op::Destroy,
            Self::Move { to, .. } => to.op(),
            Self::Shuffle(..) => Op::Shuffle,
            Self::Place { .. } => Op::Place,
            Self::Set { slot, value, .. } => slot.op(value.kind),
            Self::Stop(_) => Op::Stop,
            Self::Reset { .. } => Op::Reset,
            Self::Request(request) => request.op(),
            Self::Once(_) => Op::Once,
            Self::Delay(delay) => delay.timers.op(),
            Self::Activate(_) => Op::Activate,
            Self::Adjust(adjust) => adjust.op(model),
        })
    }
}

impl Create {
    /// Its row.
    pub fn op(&self) -> Op {
        if self.what.kind == Kind::Actor { Op::Copy } else { Op::Create }
    }
}

impl Request {
    /// Its row.
    pub fn op(&self) -> Op {
        if matches!(self.who, Who::Actor(Expr { kind: Kind::Point, .. })) { Op::RequestAt } else { Op::Request }
    }
}

impl Timers {
    /// The row that delays them.
    pub fn op(self) -> Op {
        match self {
            Self::Windup => Op::DelayWindup,
            Self::Cooldowns => Op::DelayCooldowns,
            Self::Effects => Op::DelayEffects,
        }
    }
}

impl Position {
    /// The row that moves an actor there.
    pub fn op(&self) -> Op {
        match self {
            Self::Bottom(_) | Self::Top(_) => Op::MoveTo,
            Self::Anywhere(..) => Op::MoveAnywhere,
            Self::Beside { .. } => Op::MoveBeside,
        }
    }
}

impl Slot {
    /// The row that stores a value of this kind in it.
    pub fn op(&self, kind: Kind) -> Op {
        let [number, point, name] = match self {
            Self::Field(_, Field::Base(_)) | Self::Member { .. } => return Op::SetBase,
            Self::Field(_, Field::Link(_)) => return Op::SetLink,
            Self::Pool(..) => return Op::SetPool,
            Self::Global(_) => return Op::SetGlobal,
            Self::Field(_, Field::Property(_)) => [Op::SetNumber, Op::SetSpot, Op::SetName],
            Self::Var(_) => [Op::SetVar, Op::SetVarSpot, Op::SetVarWord],
        };
        match kind {
            Kind::Number | Kind::Time => number,
            Kind::Point => point,
            Kind::Name(_) | Kind::Actor | Kind::Flight | Kind::Condition => name,
        }
    }
}

impl Adjust {
    /// Its row.
    pub fn op(&self, model: &Model) -> Op {
        match self {
            Self::Scale(_) => Op::Scale,
            Self::Add(..) => Op::AddAmount,
            Self::Cap(_) => Op::Cap,
            Self::SetAmount(_) => Op::SetAmount,
            Self::SetTarget(_) => Op::SetTarget,
            Self::Prevent => Op::Prevent,
            Self::Mark(_) => Op::Mark,
            Self::Absorb { from: Reservoir::Pool(pool), .. } if model[*pool].vital => Op::AbsorbVital,
            Self::Absorb { from: Reservoir::Pool(_), .. } => Op::Absorb,
            Self::Absorb { from: Reservoir::Var(_), .. } => Op::AbsorbVar,
            Self::Convert { .. } => Op::Convert,
        }
    }
}
