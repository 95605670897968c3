//! Recording what a space answers, and answering in its place.
//!
//! The kernel asks its questions in no fixed order, so an answer is kept by its question, and only when it differs from
//! the last. What the space is *told* does come in a fixed order, and may change its answers in the middle of an order,
//! so each of those is a marker in the list: the answers after it hold from then on.

use alloc::{collections::BTreeMap, vec::Vec};
use core::cell::RefCell;

use serde::{Deserialize, Serialize};

use crate::{Actor, FactId, Located, Number, Party, Point, Space};

/// What a space is asked. Variants may only be added, at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Question {
    Fact(FactId, Party, Party),
    Distance(Located, Located),
    Margin,
    Sees(Located, Located),
}

/// What a space has said. Variants may only be added, at the end.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Answer {
    /// To a question. Seeing is 1 or 0.
    To(Question, Option<Number>),
    /// Where an actor that was put at a point came to stand.
    Stood(Point, Option<Point>),
    /// Where an actor that was shoved towards a point came to rest.
    Shoved(Point, Point),
    /// It was told that an actor was lifted, or had gone.
    Told,
}

impl Answer {
    pub fn is_the_planes(&self) -> bool {
        match *self {
            Self::To(..) => false,
            Self::Stood(at, stood) => stood == Some(at),
            Self::Shoved(to, rest) => rest == to,
            Self::Told => true,
        }
    }
}

/// The last answer to each question that has had another than the plane's.
#[derive(Clone, Default)]
pub(super) struct Known(BTreeMap<Question, Option<Number>>);

impl Known {
    pub fn learn(&mut self, answer: &Answer) {
        if let Answer::To(question, reply) = *answer {
            self.0.insert(question, reply);
        }
    }

    fn reply(&self, question: Question) -> Option<Number> {
        self.0.get(&question).copied().unwrap_or(match question {
            Question::Fact(..) | Question::Margin => Some(Number::ZERO),
            Question::Distance(..) => None,
            Question::Sees(..) => Some(Number::ONE),
        })
    }
}

/// The game's space, for one order that is being recorded.
pub(super) struct Listening<'a> {
    space: &'a mut dyn Space,
    heard: RefCell<(&'a mut Known, Vec<Answer>)>,
}

impl<'a> Listening<'a> {
    pub fn new(space: &'a mut dyn Space, known: &'a mut Known) -> Self {
        Self { space, heard: RefCell::new((known, Vec::new())) }
    }

    pub fn answers(self) -> Vec<Answer> {
        self.heard.into_inner().1
    }

    fn note(&self, answer: Answer) {
        let (known, answers) = &mut *self.heard.borrow_mut();
        if !matches!(answer, Answer::To(question, reply) if known.reply(question) == reply) {
            known.learn(&answer);
            answers.push(answer);
        }
    }

    fn noted<T: Copy>(&self, reply: T, answer: impl FnOnce(T) -> Answer) -> T {
        self.note(answer(reply));
        reply
    }
}

impl Space for Listening<'_> {
    fn fact_about(&self, fact: FactId, first: Party, second: Party) -> Number {
        let reply = self.space.fact_about(fact, first, second);
        self.noted(reply, |reply| Answer::To(Question::Fact(fact, first, second), Some(reply)))
    }

    fn distance(&self, from: Located, to: Located) -> Option<Number> {
        self.noted(self.space.distance(from, to), |reply| Answer::To(Question::Distance(from, to), reply))
    }

    fn margin(&self) -> Number {
        self.noted(self.space.margin(), |reply| Answer::To(Question::Margin, Some(reply)))
    }

    fn sees(&self, watcher: Located, seen: Located) -> bool {
        let reply = self.space.sees(watcher, seen);
        self.noted(reply, |reply| Answer::To(Question::Sees(watcher, seen), Some(u8::from(reply).into())))
    }

    fn stand(&mut self, actor: Actor, at: Point) -> Option<Point> {
        let stood = self.space.stand(actor, at);
        self.noted(stood, |stood| Answer::Stood(at, stood))
    }

    fn shove(&mut self, actor: Actor, from: Point, to: Point) -> Point {
        let rest = self.space.shove(actor, from, to);
        self.noted(rest, |rest| Answer::Shoved(to, rest))
    }

    fn lift(&mut self, actor: Actor, from: Point) {
        self.space.lift(actor, from);
        self.note(Answer::Told);
    }

    fn gone(&mut self, actor: Actor) {
        self.space.gone(actor);
        self.note(Answer::Told);
    }
}

/// A space that answers as a recording's did. What that was never asked gets the plane's answer.
#[derive(Clone, Default)]
pub(super) struct Recorded<'r> {
    known: Known,
    /// The recording's id for each of today's facts.
    pub(super) facts: Vec<Option<FactId>>,
    /// The running order's answers that are still to come.
    coming: &'r [Answer],
}

impl<'r> Recorded<'r> {
    /// Starts on an order's answers.
    pub(super) fn begin(&mut self, answers: &'r [Answer]) {
        core::mem::replace(&mut self.coming, answers).iter().for_each(|answer| self.known.learn(answer));
        self.learn_until_marker();
    }

    fn learn_until_marker(&mut self) {
        while let [answer @ Answer::To(..), rest @ ..] = self.coming {
            self.known.learn(answer);
            self.coming = rest;
        }
    }

    fn pass_marker(&mut self) -> Option<Answer> {
        let marker = self.coming.split_off_first().copied();
        self.learn_until_marker();
        marker
    }
}

impl Space for Recorded<'_> {
    fn fact_about(&self, fact: FactId, first: Party, second: Party) -> Number {
        let fact = self.facts.get(fact.0 as usize).copied().flatten();
        fact.and_then(|fact| self.known.reply(Question::Fact(fact, first, second))).unwrap_or_default()
    }

    fn distance(&self, from: Located, to: Located) -> Option<Number> {
        self.known.reply(Question::Distance(from, to))
    }

    fn margin(&self) -> Number {
        self.known.reply(Question::Margin).unwrap_or_default()
    }

    fn sees(&self, watcher: Located, seen: Located) -> bool {
        self.known.reply(Question::Sees(watcher, seen)) != Some(Number::ZERO)
    }

    fn stand(&mut self, _: Actor, at: Point) -> Option<Point> {
        match self.pass_marker() {
            Some(Answer::Stood(asked, stood)) if asked == at => stood,
            _ => Some(at),
        }
    }

    fn shove(&mut self, _: Actor, _: Point, to: Point) -> Point {
        match self.pass_marker() {
            Some(Answer::Shoved(asked, rest)) if asked == to => rest,
            _ => to,
        }
    }

    fn lift(&mut self, _: Actor, _: Point) {
        self.pass_marker();
    }

    fn gone(&mut self, _: Actor) {
        self.pass_marker();
    }
}
