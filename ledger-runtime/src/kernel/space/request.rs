//! Requests: what content asks the game to do.

use crate::kernel::prelude::*;
use crate::value::number::Number;

/// A `request` step, told to the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request {
    command: CommandId,
    subject: Actor,
    requester: Actor,
    amount: Number,
}

impl Request {
    /// What is asked.
    pub fn command(&self) -> CommandId {
        self.command
    }

    /// Whom it is to be done to.
    pub fn subject(&self) -> Actor {
        self.subject
    }

    /// On whose behalf, unless that actor had gone.
    pub fn requester(&self) -> Option<Actor> {
        self.requester.some()
    }

    /// The number after `by`, or 1.
    pub fn amount(&self) -> Number {
        self.amount
    }
}

impl From<RequestRow> for Request {
    fn from(RequestRow { command, subject, requester, amount }: RequestRow) -> Self {
        Self { command: CommandId(command as u32), subject, requester, amount: Number::from_raw(amount) }
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// `request`. `Push` and `Pull` also move the actor at once.
    pub fn request(&mut self, command: CommandId, who: Actor, amount: f64, behalf: Actor) {
        let Some(slot) = self.state.find(who) else { return };
        let (requester, amount) = (self.living(behalf), millionths::max(0.0, millionths::round(amount)));
        let request = RequestRow { command: command.0.into(), subject: who, requester, amount };
        let rows = self.state.layout.extent(Table::Requests).rows;
        let row = self.state.header_mut().requests.write(rows);
        *self.state.request_mut(row) = request;
        if let Some(observer) = self.observer() {
            observer.request(&request.into());
        }
        match command {
            CommandId::PUSH => self.shove(slot, self.place_of(requester), -amount),
            CommandId::PULL => self.shove(slot, self.place_of(requester), amount),
            _ => {}
        }
    }

    pub(crate) fn take_request(&mut self) -> Option<Request> {
        let rows = self.state.layout.extent(Table::Requests).rows;
        self.state.header_mut().requests.drain(rows).map(|row| (*self.state.request(row)).into())
    }
}
