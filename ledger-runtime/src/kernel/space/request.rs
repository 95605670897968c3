//! Requests: what content asks the game to do.

use crate::kernel::{End, prelude::*};
use crate::value::{number::Number, point::Point};

/// A `request` step, told to the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Request {
    command: CommandId,
    subject: Actor,
    requester: Actor,
    amount: Number,
    point: Option<Point>,
}

impl Request {
    /// What is asked.
    pub fn command(&self) -> CommandId {
        self.command
    }

    /// Whom it is to be done to. For a request at a [`point`](Self::point) it is the requester, who may have gone.
    pub fn subject(&self) -> Actor {
        self.subject
    }

    /// Where it is to be done, if the step names a point in place of an actor.
    pub fn point(&self) -> Option<Point> {
        self.point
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

impl<R: Fit> Kernel<'_, R> {
    /// `request`. `Push` and `Pull` also move the actor at once.
    pub fn request(&mut self, frame: &Frame<'_>, command: CommandId, who: Actor, amount: f64, behalf: Actor) {
        let Some(slot) = self.state.find(who) else { return };
        let amount = self.write_request(command, End { actor: who, spot: Spot::NOWHERE }, amount, behalf);
        let has_moved = match command {
            CommandId::PUSH => self.shove(slot, self.place_of(behalf), -amount),
            CommandId::PULL => self.shove(slot, self.place_of(behalf), amount),
            _ => false,
        };
        if has_moved {
            self.announce_place(who, frame);
        }
    }

    /// `request`, of a point. It does nothing if that is nowhere.
    pub fn request_at(&mut self, command: CommandId, at: Spot, amount: f64, behalf: Actor) {
        if at.is_somewhere() {
            self.write_request(command, End { actor: behalf, spot: at.rounded() }, amount, behalf);
        }
    }

    /// Gives the amount as the game is told it.
    fn write_request(&mut self, command: CommandId, subject: End, amount: f64, behalf: Actor) -> f64 {
        let (requester, amount) = (self.living(behalf), millionths::max(0.0, millionths::round(amount)));
        let rows = self.state.layout.extent(Table::Requests).rows;
        let row = self.state.header_mut().requests.write(rows);
        *self.state.request_mut(row) =
            RequestRow { command: command.0.into(), subject: subject.actor, requester, amount };
        if let Some(at) = self.request_spot_at(row) {
            *self.state.chunk_mut(at) = subject.spot.words();
        }
        let request = self.request_in(row);
        if let Some(observer) = self.observer() {
            observer.request(&request);
        }
        amount
    }

    /// A request's point follows its row, in a catalog that has any such request.
    fn request_spot_at(&self, row: u32) -> Option<usize> {
        self.state.shape().point_requests.then(|| self.state.at(Table::Requests, row) + words_in::<RequestRow>())
    }

    fn request_in(&self, row: u32) -> Request {
        let RequestRow { command, subject, requester, amount } = *self.state.request(row);
        let point = self.request_spot_at(row).and_then(|at| Spot::from_words(*self.state.chunk(at)).point());
        Request { command: CommandId(command as u32), subject, requester, amount: Number::from_raw(amount), point }
    }

    pub(crate) fn take_request(&mut self) -> Option<Request> {
        let rows = self.state.layout.extent(Table::Requests).rows;
        self.state.header_mut().requests.drain(rows).map(|row| self.request_in(row))
    }
}
