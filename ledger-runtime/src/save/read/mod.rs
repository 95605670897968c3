//! Building a world from records, which may be for other content, damaged, or hostile.
//!
//! Each actor and instance starts as today's catalog would make it, and records then overwrite what they name. So what a
//! patch has added is simply left as made, and what it has taken away finds no place and is told to the game.

mod ability;
mod actor;
mod adapt;
mod adapt_abilities;
mod additions;
mod desk;
mod effect;
mod flight;
mod lines;
mod pause;
mod time;
mod values;
mod world;

use desk::Desk;
use time::Timescale;

use super::{
    error::{Dropped, DroppedKind, Flaw},
    former::{Renamable, new_names},
    label::Spelt,
    record::Record,
};
use crate::{
    catalog::tables::{Run, Tables, WordingRow},
    kernel::Kernel,
    value::handle::Actor,
};

type Read<T = ()> = Result<T, Flaw>;

fn require(holds: bool, problem: &'static str) -> Read {
    if holds { Ok(()) } else { Err(Flaw::Invalid(problem)) }
}

const OUT_OF_ORDER: &str = "its records are out of order";

/// How today's content compares with the save's.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Same,
    Patched,
    /// Format 1 doesn't tell.
    Unknown,
}

/// What is left to be done once all is read, as marks in the state itself. An instance has flags for that.
mod pending {
    /// The `due` of a cooldown that starts afresh.
    pub const AFRESH: u64 = u64::MAX;
    /// A kept value that the save hasn't given. It is no number, handle or id.
    pub const UNKEPT: u64 = u64::MAX;
}

/// The parts of a save, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Start,
    Lines,
    Roll,
    Piles,
    Actors,
    Flights,
    Bodies,
}

/// The row that records are now about.
#[derive(Clone, Copy)]
enum Open {
    Nothing,
    /// It was dropped, so what is said about it is passed over.
    Dropped,
    Row(u32),
}

impl Open {
    fn row(self) -> Read<Option<u32>> {
        match self {
            Self::Nothing => Err(Flaw::Invalid(OUT_OF_ORDER)),
            Self::Dropped => Ok(None),
            Self::Row(row) => Ok(Some(row)),
        }
    }
}

/// What records are now about. Each is closed by the next actor or flight.
struct Subjects {
    /// The first row of `Tables::wordings` of the definition whose old lines follow.
    lines: Open,
    /// Who a drop is told of.
    owner: Actor,
    actor: Open,
    instance: Open,
    /// The instance's lines, and whether one has been told as lost.
    instance_lines: Run<WordingRow>,
    lost_a_line: bool,
    /// Whether the instance was applied, and is not one that its holder is meant to hold.
    is_applied: bool,
    grant: Open,
    /// The word of the cooldown just read, unless it was dropped.
    cooling: Option<usize>,
    first_own_grant: Option<u32>,
    /// The next of the archetype's grants, and of the instance's, that a record is likely to be about.
    own_grants: u32,
    instance_grants: u32,
    /// The ability whose kept values follow.
    keeping: Open,
    kept_at: usize,
    flight: Open,
    body: Open,
    /// How many live names the body has been given, and whether any value was of a kind that it no longer keeps.
    lives: usize,
    is_unfit: bool,
}

impl Default for Subjects {
    fn default() -> Self {
        Self {
            lines: Open::Nothing,
            owner: Actor::NONE,
            actor: Open::Nothing,
            instance: Open::Nothing,
            instance_lines: Run::EMPTY,
            lost_a_line: false,
            is_applied: false,
            grant: Open::Nothing,
            cooling: None,
            first_own_grant: None,
            own_grants: 0,
            instance_grants: 0,
            keeping: Open::Nothing,
            kept_at: 0,
            flight: Open::Nothing,
            body: Open::Nothing,
            lives: 0,
            is_unfit: false,
        }
    }
}

pub(super) struct Reader<'k, 'a> {
    kernel: &'k mut Kernel<'a>,
    tables: &'a Tables,
    tell: &'k mut dyn FnMut(Dropped<'_>),
    desk: Desk,
    content: Content,
    /// Whether anything has been dropped or added, which shows that the content has changed.
    has_altered: bool,
    time: Timescale,
    part: Part,
    /// The latest actor or flight of this part. They must come in the order made.
    latest_birth: u64,
    dropped_an_actor: bool,
    now: Subjects,
    flaw: Option<Flaw>,
}

impl<'k, 'a> Reader<'k, 'a> {
    /// Empties the world.
    pub fn new(kernel: &'k mut Kernel<'a>, tell: &'k mut dyn FnMut(Dropped<'_>)) -> Self {
        let tables = kernel.tables();
        let seed = kernel.state.header().seed;
        kernel.state.reset(seed);
        Self {
            desk: Desk::new(&mut kernel.state, tables),
            content: Content::Unknown,
            has_altered: false,
            kernel,
            tables,
            tell,
            time: Timescale::default(),
            part: Part::Start,
            latest_birth: 0,
            dropped_an_actor: false,
            now: Subjects::default(),
            flaw: None,
        }
    }

    /// Takes the next record. After a flaw it ignores the rest.
    pub fn take<N: Spelt>(&mut self, record: &Record<N>) {
        if self.flaw.is_none() {
            self.flaw = self.read(record).err();
        }
    }

    /// Makes the world ready to play, or empties it.
    pub fn finish(mut self) -> Read {
        if let Err(flaw) = self.flaw.map_or_else(|| self.check_whole(), Err) {
            self.abandon();
            return Err(flaw);
        }
        self.adapt();
        Ok(())
    }

    /// Leaves the world empty.
    pub fn abandon(self) {
        self.kernel.state.reset(0);
    }

    fn read<N: Spelt>(&mut self, record: &Record<N>) -> Read {
        use Record::*;
        self.enter(match record {
            World(rate, clock, seed, births, flights) => return self.world(*rate, *clock, *seed, *births, *flights),
            Starved() | Serials(..) | Content(..) | Lines(..) | Line(..) | Mentions(..) => Part::Lines,
            Stream(..) | Actor(..) => Part::Roll,
            Global(..) | Piled(..) => Part::Piles,
            Flight(..) | Course(..) | Met(..) => Part::Flights,
            Paused(..) | Cast(..) | Choice(..) | Live(..) | Carries(..) | Turn(..) | Offers(..) => Part::Bodies,
            Once(..) => self.part.max(Part::Piles),
            Kept(..) => self.part,
            _ => Part::Actors,
        })?;
        match record {
            Starved() => {
                self.kernel.state.header_mut().starved = crate::state::rows::Header::STARVED;
                Ok(())
            }
            Serials(latest) => self.serials(*latest),
            Content(digest) => self.content(*digest),
            Lines(of_ability, definition) => self.lines(*of_ability, definition),
            Line(kind, ordinal, beat, digests) => self.line(*kind, *ordinal, *beat, *digests),
            Mentions(in_steps, name) => self.mentions(*in_steps, name),
            Stream(name, given) => self.stream(name, *given),
            Actor(actor, archetype, place) => self.actor(*actor, archetype, *place),
            Global(link, to) => self.global(link, *to),
            Piled(keeper, pile, item) => self.piled(*keeper, pile, *item),
            Once(line, scope, actor, until) => self.once(line, *scope, *actor, *until),
            About(actor) => self.about(*actor),
            Kept(name, value) => self.kept(name, value),
            Flight(flight, ability, parties, began, pierce, returning) => {
                self.flight(*flight, ability, *parties, *began, *pierce, *returning)
            }
            Course(origin, at, heading, sizes) => self.course(*origin, *at, *heading, *sizes),
            Met(actor) => self.met(*actor),
            Paused(name, body, segment, holder, instance, due) => {
                self.paused(name, (*body, *segment), *holder, *instance, *due)
            }
            _ if self.part == Part::Bodies => {
                self.now.body.row()?.map_or(Ok(()), |row| self.read_about_body(row, record))
            }
            _ => self.now.actor.row()?.map_or(Ok(()), |slot| self.read_about_actor(slot, record)),
        }
    }

    fn read_about_actor<N: Spelt>(&mut self, slot: u32, record: &Record<N>) -> Read {
        use Record::*;
        match record {
            Base(stat, value) => self.base(slot, stat, *value),
            Property(property, value) => self.property(slot, property, value),
            Link(link, to) => self.link(slot, link, *to),
            Pool(pool, amount, carry) => self.pool(slot, pool, *amount, *carry),
            Fallen(pool) => self.fallen(slot, pool),
            Struck(line, until) => self.struck(slot, line, *until),
            KeepsActing(ability, target) => self.keeps_acting(slot, ability, *target),
            KeepsGoing(goal) => self.keeps_going(slot, *goal),
            Lacks(effect, from) => self.lacks(effect, *from),
            Redirected() => self.redirected(slot),
            Rounded(due, length) => self.rounded(*due, *length),
            Patron(patron) => self.patron(slot, *patron),
            SharedCooldown(name, started_by, wait) => self.shared_cooldown(slot, name, started_by, *wait),
            Effect(effect, origin, source, credit, ends) => self.effect(slot, effect, *origin, *source, *credit, *ends),
            Grant(ability, by, wait) => self.grant(slot, ability, *by, *wait),
            Activation(ability, channel, granted, parties, aim, began, ends, pulse) => {
                self.activation(slot, ability, channel.then_some(*pulse), *granted, *parties, *aim, (*began, *ends))
            }
            _ => self.now.instance.row()?.map_or(Ok(()), |instance| self.read_about_instance(instance, record)),
        }
    }

    fn enter(&mut self, part: Part) -> Read {
        require(self.part != Part::Start && self.part <= part, OUT_OF_ORDER)?;
        if self.part < part {
            self.pair_lines()?;
            self.close_actor()?;
            (self.part, self.latest_birth, self.now) = (part, 0, Subjects::default());
        }
        Ok(())
    }

    /// Checks that an actor or a flight comes after the last, and is one that the world has had.
    fn next_born(&mut self, birth: u64, births: u64) -> Read {
        let previous = core::mem::replace(&mut self.latest_birth, birth);
        require(previous < birth && birth <= births, "a handle is repeated, out of order, or not yet given out")
    }

    /// The id that has this name, or had it before a renaming.
    fn find<I: Renamable>(&self, name: &impl Spelt) -> Option<I> {
        let (state, tables) = (&self.kernel.state, self.tables);
        let renamed = || new_names(tables, I::BY, name).find_map(|name| self.desk.find(state, tables, &name));
        self.desk.find(state, tables, name).or_else(renamed)
    }

    fn flags(&mut self, instance: u32) -> &mut u16 {
        &mut self.kernel.state.instance_mut(instance).flags
    }

    /// Tells the game of something that has no place any more.
    fn drop_as(&mut self, kind: DroppedKind, name: &str) -> Read {
        self.has_altered = true;
        (self.tell)(Dropped { kind, name, actor: self.now.owner.some() });
        Ok(())
    }
}
