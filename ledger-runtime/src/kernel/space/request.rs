//! Requests: what content asks the game to do.

use crate::kernel::{End, prelude::*};
use crate::value::{number::Number, point::Point};

/// A `request` step, told to the game.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Request {
    command: CommandId,
    subject: Actor,
    requester: Actor,
    amount: Number,
    point: Option<Point>,
    place: Option<Point>,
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

    /// Where its subject stood as it was made, or its point. The subject may since have moved or gone.
    pub fn place(&self) -> Option<Point> {
        self.place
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
        let amount = self.write_request(command, self.end_of(who), false, amount, behalf);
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
            self.write_request(command, End { actor: behalf, spot: at.rounded() }, true, amount, behalf);
        }
    }

    /// Gives the amount as the game is told it.
    fn write_request(&mut self, command: CommandId, subject: End, at_point: bool, amount: f64, behalf: Actor) -> f64 {
        let (requester, amount) = (self.living(behalf), millionths::max(0.0, millionths::round(amount)));
        let rows = self.state.layout.extent(Table::Requests).rows;
        let row = self.state.header_mut().requests.write(rows);
        let End { actor: subject, spot } = subject;
        *self.state.request_mut(row) =
            RequestRow { command: command.0, at_point: at_point.into(), spot, subject, requester, amount };
        let request = self.request_in(row);
        if let Some(observer) = self.observer() {
            observer.request(&request);
        }
        amount
    }

    fn request_in(&self, row: u32) -> Request {
        let RequestRow { command, at_point, spot, subject, requester, amount } = *self.state.request(row);
        let (place, amount) = (spot.point(), Number::from_raw(amount));
        Request {
            command: CommandId(command),
            subject,
            requester,
            amount,
            point: place.filter(|_| at_point != 0),
            place,
        }
    }

    pub(crate) fn take_request(&mut self) -> Option<Request> {
        let rows = self.state.layout.extent(Table::Requests).rows;
        self.state.header_mut().requests.drain(rows).map(|row| self.request_in(row))
    }
}
