//! Running one play, a step at a time.

use ledger_runtime::internal::{Frame, Rules, millionths};
use ledger_runtime::{Actor, Number, Order as GivenOrder};

use super::bot::{Choices, Luck};
use super::caused::Caused;
use super::condition::Check;
use super::cue::{Action, Cue, GameOrder, Order, Prepared, Search, Value};
use super::failure::{Failure, Miss};
use super::order::{self, Denial};
use super::patch::Losses;
use super::scene::Scene;
use super::script::Script;
use super::space::Subject;
use super::witness::{Moment, Spectator};
use super::words::{self, counted};
use crate::model::{Kind, LocalId};
use crate::source::Span;

/// The most ticks that one play may take, and the most turns that its `repeat`s may take between them.
const LONGEST_PLAY: u64 = 10_000_000;

/// The seed of a play that names none.
const FIRST_SEED: u64 = 1;

/// One play, in a world of its own.
pub struct Run<'a> {
    pub(super) script: &'a Script,
    pub(super) scene: Scene<'a>,
    /// The last order's line, and what came of it.
    pub(super) last_order: Option<(Span, Result<(), Denial>)>,
    pub(super) losses: Option<Losses>,
    /// Each `always` that is in force, and where it is written.
    pub(super) invariants: Vec<(Span, &'a Check)>,
    pub(super) luck: Luck,
    pub(super) choices: Choices<'a>,
    /// How many more orders and ticks its bots may try on copies.
    pub(super) trials_left: u64,
    pub(super) play: usize,
    prepared: &'a Prepared,
    next: usize,
    /// Added to each `seed` line's number.
    seed_shift: u64,
    pub(super) ticks_left: u64,
    turns_left: u64,
    measured: Vec<(usize, Number)>,
}

impl<'a> Run<'a> {
    /// Makes the world of one of a script's plays, on the catalog that the script was made for.
    ///
    /// A `seed` that is given stands in for the play's first `seed` line too, and moves any later one as far.
    pub fn new(script: &'a Script, play: usize, rules: &'a dyn Rules, seed: Option<u64>) -> Result<Self, Failure> {
        let (written, prepared) = (script.written(play), script.prepared(play));
        let scene = Scene::new(rules, &written.locals, seed.unwrap_or(FIRST_SEED), prepared.forced);
        Ok(Self {
            script,
            scene: scene.map_err(|miss| placed(script, play, written.span, miss))?,
            last_order: None,
            losses: None,
            invariants: Vec::new(),
            luck: Luck::new(seed.unwrap_or(FIRST_SEED)),
            choices: Choices::new(),
            trials_left: LONGEST_PLAY,
            play,
            prepared,
            next: 0,
            seed_shift: seed.zip(prepared.first_seed).map_or(0, |(given, written)| given.wrapping_sub(written)),
            ticks_left: LONGEST_PLAY,
            turns_left: LONGEST_PLAY,
            measured: Vec::new(),
        })
    }

    /// Lets a spectator watch all that follows.
    pub fn watch(&mut self, spectator: &'a mut dyn Spectator) {
        spectator.play_begins();
        self.scene.witness.spectator = Some(spectator);
    }

    /// Runs the next step. There is none after the last, or after one that failed.
    pub fn step(&mut self) -> Option<Result<(), Failure>> {
        Some(self.step_anyway()?.inspect_err(|_| self.next = self.prepared.cues.len()))
    }

    /// Runs the next step, and goes on to the one after it even if it fails.
    pub fn step_anyway(&mut self) -> Option<Result<(), Failure>> {
        let cue = self.prepared.cues.get(self.next)?;
        self.next += 1;
        let outcome = self.cue(cue);
        // The later steps have the patch's ids, so they can't run in a world that didn't open under it.
        if matches!(cue.action, Action::Patch(_)) && self.losses.is_none() {
            self.next = self.prepared.cues.len();
        }
        Some(outcome)
    }

    /// Whether the world's pools are in bounds, and its stats and indices equal those worked out from nothing.
    pub fn audit(&self) -> Result<(), &'static str> {
        self.scene.reading().audit()
    }

    /// Runs every step that is left.
    pub fn finish(&mut self) -> Result<(), Failure> {
        std::iter::from_fn(|| self.step()).collect::<Result<(), _>>()?;
        self.scene.show(Moment::End);
        Ok(())
    }

    /// What its bots have been offered so far, and what they took.
    pub fn choices(&self) -> &Choices<'a> {
        &self.choices
    }

    /// The checksum of the world's state.
    pub fn checksum(&self) -> u64 {
        self.scene.checksum()
    }

    /// Saves the world and loads it into a new one, where the play goes on. It is not a step.
    pub fn reload(&mut self) -> Result<(), Failure> {
        let last = self.prepared.cues[..self.next].last();
        let span = last.map_or(self.script.written(self.play).span, |cue| cue.span);
        self.scene.reload().map_err(|miss| placed(self.script, self.play, span, miss))
    }

    /// Each value measured so far, with its place in [`Script::measures`]. A time is in seconds; a condition is 0 or 1.
    pub fn measured(&self) -> &[(usize, Number)] {
        &self.measured
    }

    /// Ends it, and lets the next run on this thread use its memory.
    #[cfg(feature = "report")]
    pub(crate) fn recycle(self) {
        self.scene.spare();
    }

    fn cue(&mut self, cue: &'a Cue) -> Result<(), Failure> {
        let script = self.script;
        self.scene.witness.tell(|spectator| spectator.cue_begins(script.lines(cue.span)));
        if !matches!(cue.action, Action::Expect(_)) {
            self.scene.witness.caused = Caused::default();
            self.scene.witness.sequel = Some(&cue.sequel);
        }
        let outcome = self.perform(cue).and_then(|()| self.keep_invariants(cue));
        self.scene.cue_ends();
        outcome
    }

    fn perform(&mut self, cue: &'a Cue) -> Result<(), Failure> {
        let outcome = match &cue.action {
            Action::Repeat { until, count, cues } => return self.repeat(cue, until.as_ref(), count, cues),
            Action::Expect(expectation) => self.expect(expectation, cue.span),
            Action::Order(order) => self.order(cue, order),
            Action::Bot(bot) => self.bot(cue, bot),
            Action::Always(check) => {
                self.invariants.retain(|(written, _)| *written != cue.span);
                self.invariants.push((cue.span, check));
                Ok(())
            }
            Action::Find(name, search) => self.find(cue, *name, search),
            Action::Tick(count) => {
                let ticks = millionths::count(self.number(count));
                self.wait(cue, ticks)
            }
            Action::Wait(time) => {
                let ticks = millionths::ticks(self.number(time));
                self.wait(cue, ticks)
            }
            Action::WaitUntil(condition, within) => self.wait_until(cue, condition, within),
            Action::Save => self.scene.reload(),
            Action::Patch(catalog) => {
                // Their names are ids of the catalog that is being left.
                self.invariants.clear();
                self.patch(cue, *catalog)
            }
            Action::Label => Ok(()),
            Action::Replay(recording, through) => self.replay(*recording, *through),
            Action::Seed(seed) => {
                let seed = seed.wrapping_add(self.seed_shift);
                self.luck = Luck::new(seed);
                self.give_surely(&GivenOrder::reseed(seed))
            }
            Action::Fact(fact, first, second, answer) => {
                let (first, second) = self.scene.call(|call| (call.actor(first), call.subject(second)));
                self.scene.space.facts.insert((*fact, Subject::Actor(first), second), *answer);
                Ok(())
            }
            Action::Force { stream, draws, joins } => {
                let world = self.scene.reading();
                let earlier = world.forced().filter(|(of, _)| *joins && of == stream).map(|(_, draw)| draw);
                let order = GivenOrder::force_in(*stream, earlier.chain(draws.iter().copied()));
                self.give_surely(&order)
            }
            Action::Measure(measure, value) => self.measure(*measure, value),
        };
        outcome.map_err(|miss| placed(self.script, self.play, cue.span, miss))
    }

    pub(super) fn number(&mut self, value: &Value) -> f64 {
        self.scene.call(|call| call.number(value))
    }

    /// Gives an order that no `expect` may call refused.
    pub(super) fn give_surely(&mut self, order: &GivenOrder) -> Result<(), Miss> {
        self.scene.order_begins();
        self.scene.give(order).map(drop).map_err(|refused| Miss::new("done", format!("refused {refused:?}")))
    }

    fn order(&mut self, cue: &Cue, order: &Order) -> Result<(), Miss> {
        let outcome = order::give(&mut self.scene, order);
        self.last_order = Some((cue.span, outcome));
        if let Err(denial) = outcome
            && !matches!(order, Order::Game(GameOrder::Act { tried: true, .. }))
            && !cue.sequel.refusals.iter().any(|&reason| denial.is(reason))
        {
            let got = denial.told(self.scene.tables());
            return Err(match cue.sequel.verdict {
                Some(verdict) => Miss::new(self.asked(verdict), got)
                    .note(format!("that is expected at {}", self.script.place(verdict))),
                None => Miss::new("done", got).note("if the refusal is meant, follow it with `expect refused REASON`"),
            });
        }
        self.no_stray_fault(cue)
    }

    pub(super) fn no_stray_fault(&self, cue: &Cue) -> Result<(), Miss> {
        let mut faults = self.scene.witness.caused.faults.iter();
        let Some(&(fault, site)) = faults.find(|(fault, _)| !cue.sequel.faults.contains(fault)) else { return Ok(()) };
        let at = words::site(site, self.scene.tables()).map(|site| format!(" at {site}")).unwrap_or_default();
        let cure = format!("if the fault is meant, follow the step with `expect fault {fault:?}`");
        Err(Miss::new("no fault", format!("fault {fault:?}{at}")).note(cure))
    }

    fn find(&mut self, cue: &Cue, name: LocalId, search: &Search) -> Result<(), Miss> {
        let found = match search {
            Search::Newest(archetype) => self.scene.reading().newest(*archetype).0,
            Search::Flight => self.scene.reading().newest_flight().0,
            Search::NthActor(number) => {
                self.scene.world().actors().find(|it| it.birth() == *number).unwrap_or(Actor::NONE).0
            }
            Search::NthFlight(number) => self
                .scene
                .world()
                .flights()
                .map(|view| view.flight())
                .find(|it| it.birth() == *number)
                .map_or(Actor::NONE.0, |it| it.0),
            Search::Query(query) => {
                self.scene.call(|call| query.run(call.kernel, &Frame::game(Actor::NONE), call.held))
            }
        };
        self.scene.held[name.index()] = found;
        if found != Actor::NONE.0 || cue.sequel.absent.contains(&name) {
            return Ok(());
        }
        let sought = if matches!(search, Search::Flight | Search::NthFlight(_)) { "a flight" } else { "an actor" };
        let name = &self.script.written(self.play).locals[name.index()].name;
        Err(Miss::new(format!("{sought} to call {name}"), "none")
            .note(format!("if there should be none, follow the step with `expect {name} gone`")))
    }

    fn measure(&mut self, measure: usize, value: &Value) -> Result<(), Miss> {
        if self.measured.len() as u64 == LONGEST_PLAY {
            return Err(too_long("measured values"));
        }
        let bits = self.scene.call(|call| call.bits(value));
        let number = match value.kind {
            Kind::Condition => Number::from(bits),
            Kind::Time => Number::from_raw(f64::from_bits(bits) / f64::from(self.scene.tables().settings.rate)),
            _ => Number::from_raw(f64::from_bits(bits)),
        };
        self.measured.push((measure, number));
        Ok(())
    }

    fn repeat(&mut self, cue: &'a Cue, until: Option<&Check>, count: &Value, cues: &'a [Cue]) -> Result<(), Failure> {
        let (script, play) = (self.script, self.play);
        let fail = |miss| placed(script, play, cue.span, miss);
        let most = millionths::count(self.number(count));
        if until.is_none() && most > self.turns_left {
            return Err(fail(too_long("turns")));
        }
        let mut all_turns = Caused::default();
        for turn in 1.. {
            match until.map(|until| (until, self.ask(until))) {
                Some((_, Ok(()))) => break,
                Some((until, Err(readings))) if turn > most => {
                    let turns = counted(most, "turn");
                    let expected = format!("{} within {turns}", script.text(until.span));
                    return Err(fail(Miss::new(expected, format!("{} after {turns}", self.told(&readings)))));
                }
                None if turn > most => break,
                _ => {}
            }
            self.turns_left = self.turns_left.checked_sub(1).ok_or_else(|| fail(too_long("turns")))?;
            for inner in cues {
                self.cue(inner).map_err(|mut failure| {
                    failure.notes.push(format!("this is turn {turn} of the repeat at {}", script.place(cue.span)));
                    failure
                })?;
                if !matches!(inner.action, Action::Expect(_)) {
                    all_turns.add(&self.scene.witness.caused, &cue.sequel);
                }
            }
        }
        self.scene.witness.caused = all_turns;
        Ok(())
    }
}

pub(super) fn too_long(what: &str) -> Miss {
    Miss::new(format!("at most {LONGEST_PLAY} {what} in one play"), "a step that would pass that limit")
}

pub(super) fn placed(script: &Script, play: usize, span: Span, miss: Miss) -> Failure {
    let span = miss.blames.unwrap_or(span);
    Failure {
        title: script.title(play).into(),
        file: script.file().into(),
        line: script.sources().line(span),
        step: script.text(span).into(),
        expected: miss.expected.into(),
        got: miss.got.into(),
        notes: miss.notes,
    }
}
