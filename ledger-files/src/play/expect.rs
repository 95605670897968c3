//! The `expect` steps.

use ledger_runtime::internal::{Spot, millionths};
use ledger_runtime::{Actor, CommandId, FaultKind, Flight, Number, TagId};

use super::caused::{Heard, MOST_UNLIKE, is_kind};
use super::condition::Check;
use super::cue::{About, Act, Value};
use super::failure::Miss;
use super::order::Denial;
use super::patch;
use super::prepare::{Preparing, spot};
use super::run::Run;
use super::space::Subject;
use super::words::{self, counted};
use crate::model::{self, Expect, Kind, NameKind, Reason, TagTest};
use crate::source::Span;

/// How many events or requests a failure lists.
const MOST_LISTED: usize = 6;

pub(super) enum Expectation {
    /// The last order was done, or was refused for this reason.
    Verdict(Option<Reason>),
    Has(Value, TagId, bool),
    Alive(Value, bool),
    At(Value, Spot),
    Can(Act, Option<Reason>),
    Event(Box<Events>),
    Request(CommandId, About),
    Fault(FaultKind),
    Meta {
        of: (NameKind, u32),
        key: String,
        actor: Value,
        text: String,
    },
    /// A name, and whether the last `patch` is to have dropped something under it.
    Dropped(String, bool),
    Condition(Check),
    /// What is got, what is expected, and how far apart they may be.
    Near([Value; 3]),
}

pub(super) struct Events {
    count: Option<u64>,
    event: model::Event,
    of: Option<Value>,
    credit: Option<Value>,
    tags: TagTest,
    amount: Option<Value>,
}

pub(super) fn prepare(preparing: &Preparing<'_>, expect: &Expect) -> Expectation {
    match expect {
        Expect::Done => Expectation::Verdict(None),
        Expect::Refused(reason) => Expectation::Verdict(Some(*reason)),
        Expect::Has { actor, tag, has } => Expectation::Has(preparing.value(actor), TagId(tag.0), *has),
        Expect::Alive { actor, alive } => Expectation::Alive(preparing.value(actor), *alive),
        Expect::At(actor, at) => Expectation::At(preparing.value(actor), spot(*at)),
        Expect::Can(act, reason) => Expectation::Can(preparing.act(act), *reason),
        Expect::Event(expected) => Expectation::Event(Box::new(Events {
            count: expected.count,
            event: expected.event,
            of: preparing.optional(&expected.of),
            credit: preparing.optional(&expected.credit),
            tags: expected.tags.clone(),
            amount: preparing.optional(&expected.amount),
        })),
        Expect::Request(command, about) => Expectation::Request(CommandId(command.0), preparing.about(about)),
        Expect::Fault(fault) => Expectation::Fault(*fault),
        Expect::Meta { of, key, actor, text } => {
            Expectation::Meta { of: *of, key: key.clone(), actor: preparing.value(actor), text: text.clone() }
        }
        Expect::Dropped { name, dropped } => Expectation::Dropped(name.clone(), *dropped),
        Expect::Condition { condition, .. } => Expectation::Condition(Check::new(preparing, condition)),
        Expect::Near { got, expected, tolerance, .. } => {
            Expectation::Near([got, expected, tolerance].map(|part| preparing.value(part)))
        }
    }
}

/// What an expectation got instead, with any notes.
struct Got(String, Vec<String>);

impl<T: Into<String>> From<T> for Got {
    fn from(got: T) -> Self {
        Self(got.into(), Vec::new())
    }
}

fn unless(holds: bool, got: impl FnOnce() -> String) -> Result<(), Got> {
    if holds { Ok(()) } else { Err(got().into()) }
}

impl Run<'_> {
    pub(super) fn expect(&mut self, expectation: &Expectation, line: Span) -> Result<(), Miss> {
        self.judge(expectation).map_err(|Got(got, notes)| {
            let expected = match expectation {
                Expectation::Condition(check) => self.script.text(check.span),
                Expectation::Near(parts) => {
                    let [got, expected, tolerance] = parts.each_ref().map(|part| self.script.text(part.span));
                    format!("{got} = {expected} give or take {tolerance}")
                }
                _ => self.asked(line),
            };
            Miss { blames: None, expected, got, notes }
        })
    }

    /// An `expect` line without its first word.
    pub(super) fn asked(&self, line: Span) -> String {
        self.script.text(line).trim_start_matches("expect").trim_start().to_owned()
    }

    fn judge(&mut self, expectation: &Expectation) -> Result<(), Got> {
        match expectation {
            Expectation::Verdict(reason) => {
                let (order, outcome) = self.last_order.ok_or("no order before it")?;
                self.verdict(outcome, *reason, "done")
                    .map_err(|Got(got, _)| Got(got, vec![format!("the order is at {}", self.script.place(order))]))
            }
            Expectation::Can(act, reason) => {
                let outcome = self.scene.call(|call| {
                    let how = call.activating(act);
                    call.kernel.can(&how).map_err(Denial::from)
                });
                self.verdict(outcome, *reason, "it can")
            }
            Expectation::Has(who, tag, expected) => self.has(who, *tag, *expected),
            Expectation::Alive(who, expected) => {
                let alive = self.whereabouts(who).is_some();
                unless(alive == *expected, || {
                    format!("{} {}", self.script.text(who.span), if alive { "alive" } else { "gone" })
                })
            }
            Expectation::At(who, expected) => {
                let place = self.whereabouts(who);
                unless(place.and_then(Spot::point) == expected.point(), || {
                    let got = place.map_or("gone".to_owned(), |place| format!("at {}", words::place(place)));
                    format!("{} {got}", self.script.text(who.span))
                })
            }
            Expectation::Event(events) => self.events(events),
            Expectation::Request(command, who) => self.request(*command, who),
            Expectation::Fault(expected) => {
                let faults = &self.scene.witness.caused.faults;
                unless(faults.iter().any(|(fault, _)| fault == expected), || {
                    listed(faults.iter().map(|(fault, _)| format!("fault {fault:?}")), "no fault")
                })
            }
            Expectation::Meta { of: (kind, id), key, actor, text } => {
                let (meta, mut got) = (self.scene.tables().meta(*kind, *id, key).ok_or("no such meta")?, String::new());
                // Writing to a string can't fail.
                _ = self.scene.call(|call| {
                    let actor = call.actor(actor);
                    call.kernel.fill_in(meta, actor, &mut got)
                });
                unless(got == *text, || format!("\"{}\"", got.replace('"', "\\\"")))
            }
            Expectation::Dropped(name, expected) => {
                let losses = self.losses.as_ref().ok_or("no `patch` before it")?;
                unless(losses.contains_key(name) == *expected, || {
                    listed(losses.iter().flat_map(patch::told).map(|what| format!("dropped {what}")), "nothing dropped")
                })
            }
            Expectation::Condition(check) => self.ask(check).map_err(|readings| self.told(&readings).into()),
            Expectation::Near(parts) => {
                let bits = self.scene.call(|call| parts.each_ref().map(|part| call.bits(part)));
                let [got, expected, tolerance] = bits.map(|bits| millionths::round(f64::from_bits(bits)));
                unless((got - expected).abs() <= tolerance, || self.told(&parts.iter().zip(bits).collect()))
            }
        }
    }

    fn verdict(&self, outcome: Result<(), Denial>, expected: Option<Reason>, done: &str) -> Result<(), Got> {
        match outcome {
            Ok(()) => unless(expected.is_none(), || done.to_owned()),
            Err(denial) => {
                unless(expected.is_some_and(|reason| denial.is(reason)), || denial.told(self.scene.tables()))
            }
        }
    }

    fn has(&mut self, who: &Value, tag: TagId, expected: bool) -> Result<(), Got> {
        let tables = self.scene.tables();
        let actor = self.scene.call(|call| call.actor(who));
        let kernel = self.scene.reading();
        unless(kernel.has(actor, tables.tag(tag)) == expected, || {
            let name = self.script.text(who.span);
            if !kernel.alive(actor) {
                return format!("{name} gone");
            }
            let held = (0..tables.tags.len() as u32).map(TagId).filter(|&id| kernel.has(actor, tables.tag(id)));
            format!("{name} has {}", held.map(|id| tables.name(tables[id].name)).collect::<Vec<_>>().join(" "))
        })
    }

    /// Where an actor or a flight is, which may be no place; `None` once it has gone.
    fn whereabouts(&mut self, who: &Value) -> Option<Spot> {
        self.scene.call(|call| match call.bits(who) {
            handle if who.kind == Kind::Flight => call.kernel.flight_place(Flight(handle)),
            handle => call.kernel.alive(Actor(handle)).then(|| call.kernel.place_of(Actor(handle))),
        })
    }

    fn events(&mut self, asked: &Events) -> Result<(), Got> {
        let (of, credit, amount) = self.scene.call(|call| {
            let (of, credit) = (call.optional(&asked.of), call.optional(&asked.credit));
            (of, credit, asked.amount.as_ref().map(|amount| Number::from_raw(call.number(amount))))
        });
        let passes = |heard: &Heard| {
            let has = |tag: &model::TagId| heard.tags.contains(&TagId(tag.0));
            of.is_none_or(|of| of == heard.subject)
                && credit.is_none_or(|credit| credit == heard.credit)
                && (amount.is_none() || amount == heard.amount)
                && if asked.tags.any { asked.tags.having.iter().any(has) } else { asked.tags.having.iter().all(has) }
                && !asked.tags.unless.iter().any(has)
        };
        let caused = &self.scene.witness.caused;
        let of_kind = || caused.events.iter().filter(|(heard, _)| is_kind(heard.kind, asked.event));
        let found: u64 = of_kind().filter(|(heard, _)| passes(heard)).map(|(_, times)| times).sum();
        match asked.count {
            None if found > 0 => return Ok(()),
            _ if caused.overflowed => return Err(overflowed()),
            Some(count) if count == found => return Ok(()),
            _ => {}
        }
        let tables = self.scene.tables();
        let all = if of_kind().next().is_some() {
            listed(of_kind().map(|(heard, times)| format!("{times} {}", self.event_told(heard))), "")
        } else {
            let kinds = caused.kinds.iter().map(|(&kind, times)| format!("{times} {}", tables.name(tables[kind].name)));
            listed(kinds, "no event")
        };
        Err(Got(counted(found, "such event"), vec![format!("the last step caused {all}")]))
    }

    fn event_told(&self, heard: &Heard) -> String {
        let tables = self.scene.tables();
        let (subject, credit) = (self.scene.name(heard.subject), self.scene.name(heard.credit));
        let mut told = format!("{} of {subject} credited to {credit}", tables.name(tables[heard.kind].name));
        for (at, &tag) in heard.tags.iter().enumerate() {
            told += if at == 0 { " having " } else { " " };
            told += tables.name(tables[tag].name);
        }
        told + &heard.amount.map(|amount| format!(" amount {amount}")).unwrap_or_default()
    }

    fn request(&mut self, command: CommandId, about: &About) -> Result<(), Got> {
        let subject = self.scene.call(|call| call.subject(about));
        let (caused, tables) = (&self.scene.witness.caused, self.scene.tables());
        let told = |&(command, subject): &(CommandId, Subject)| {
            let subject = match subject {
                Subject::Actor(actor) => self.scene.name(actor),
                Subject::Point([x, y]) => format!("({x}, {y})"),
            };
            format!("request {} {subject}", tables.name(tables[command].name))
        };
        match caused.requests.contains(&(command, subject)) {
            true => Ok(()),
            false if caused.overflowed => Err(overflowed()),
            false => Err(listed(caused.requests.iter().map(told), "no request").into()),
        }
    }
}

fn overflowed() -> Got {
    let got = format!("over {MOST_UNLIKE} unlike events or requests, which is too many to tell apart");
    Got(got, vec!["ask after a shorter step".to_owned()])
}

fn listed(mut items: impl Iterator<Item = String>, if_none: &str) -> String {
    let mut list: Vec<_> = items.by_ref().take(MOST_LISTED).collect();
    list.extend(items.next().map(|_| "and more".to_owned()));
    if list.is_empty() { if_none.to_owned() } else { list.join("; ") }
}
