//! One descent: the floor's world, its recording, and what is needed to take an order back.

use std::error::Error;

use ledger_runtime::{Actor, Bundle, Catalog, Insistent, Make, Order, Point, Recording, Refused, Room, Shown, World};
use ratatui::text::Line;

use crate::log;
use crate::map::Map;
use crate::rules::{self, Archetype, Command, Event, Global, Link, Tag};

const FLOORS: [&str; 2] = [include_str!("../floors/1.txt"), include_str!("../floors/2.txt")];
const SQUAD: [Archetype; 3] = [Archetype::Ranger, Archetype::Sapper, Archetype::Medic];
const ROOM: Room = rules::World::ROOM.with_journal(256).with_reasons(256);

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The compiled rules, or those with mods loaded over them.
pub trait Rules: Catalog<Names = rules::Catalog> + Clone {}

impl<C: Catalog<Names = rules::Catalog> + Clone> Rules for C {}

pub struct Game<C: Rules> {
    pub floor: usize,
    pub map: Map,
    pub world: Insistent<C>,
    pub log: Vec<Line<'static>>,
    pub is_won: bool,
    rules: C,
    seed: u64,
    recording: Recording,
    /// Before each of the player's orders: the world, and how long the recording and the log were.
    earlier: Vec<(Insistent<C>, usize, usize)>,
}

/// A moment of a replay, with the log up to it.
pub type Still<C> = (World<C>, Vec<Line<'static>>);

impl<C: Rules> Game<C> {
    pub fn new(rules: C, seed: u64) -> Outcome<Self> {
        Self::on_floor(0, rules, seed, None)
    }

    fn on_floor(floor: usize, rules: C, seed: u64, squad: Option<&Bundle>) -> Outcome<Self> {
        let mut map = Map::new(FLOORS[floor]);
        let mut world = World::with_catalog(rules.clone(), seed.wrapping_add(floor as u64), ROOM)?.insist_on_space();
        let marked =
            |mark: fn(char) -> bool| map.squares().filter(|&at| mark(map.letter(at))).map(Point::from).collect();
        let (starts, others): (Vec<_>, Vec<_>) = (marked(|it| it.is_ascii_digit()), marked(|it| "HGW>".contains(it)));
        let letters: Vec<_> = others.iter().map(|&at| map.letter(crate::map::square(at))).collect();
        let (mut starts, mut lent) = (starts.into_iter(), world.lend(&mut map));
        if let Some(squad) = squad {
            lent.import_at(squad, |_, stood| stood.and_then(|_| starts.next()), |_| {})?;
        }
        if squad.is_none() {
            let side = lent.make(Archetype::Side)?;
            for (soldier, at) in SQUAD.into_iter().zip(starts) {
                lent.make_at(Make::new(soldier).link(Link::Team, side), at)?;
            }
        }
        let dark = lent.make(Archetype::Side)?;
        for (letter, at) in letters.into_iter().zip(others) {
            let foe = |archetype| Make::new(archetype).link(Link::Team, dark);
            let what = match letter {
                'H' => foe(Archetype::Husk),
                'G' => foe(Archetype::Gunner),
                'W' => foe(Archetype::Warden),
                _ => Make::new(Archetype::Stairs),
            };
            lent.make_at(what, at)?;
        }
        lent.make(Archetype::Referee)?;
        lent.clear_journal();
        let recording = Recording::new(&lent);
        let mut game =
            Self { floor, map, world, log: Vec::new(), is_won: false, rules, seed, recording, earlier: Vec::new() };
        game.give(&Order::raise(Event::FloorStarted))?;
        Ok(game)
    }

    pub fn shown(&self) -> Shown<'_, C> {
        self.world.show(&self.map)
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Whose turn it is, unless the game is over.
    pub fn active(&self) -> Option<Actor> {
        let world = self.shown();
        world.global(Global::Active).filter(|_| !self.is_won && world.query().having(Tag::Squad).count() > 0)
    }

    pub fn is_players_turn(&self) -> bool {
        self.active().is_some_and(|actor| self.shown().has(actor, Tag::Squad))
    }

    pub fn legal_orders(&self) -> Vec<Order> {
        let world = self.shown();
        self.active().map_or(Vec::new(), |actor| world.legal_orders_at(actor, self.map.squares()).collect())
    }

    // ANCHOR: give
    pub fn give(&mut self, order: &Order) -> Result<(), Refused> {
        let before = self.is_players_turn().then(|| (self.world.clone(), self.recording.len(), self.log.len()));
        let mut world = self.world.lend(&mut self.map);
        self.recording.give(&mut world, order)?;
        self.log.extend(log::take(&mut world));
        self.earlier.extend(before);
        Ok(())
    }

    /// Takes back the player's last order on this floor, and all that has happened since.
    pub fn undo(&mut self) {
        if let Some((world, orders, lines)) = self.earlier.pop().filter(|_| !self.is_won) {
            self.world = world;
            self.recording.truncate(orders);
            self.log.truncate(lines);
        }
    }
    // ANCHOR_END: give

    /// Goes down, if the rules have asked for that.
    pub fn answer_requests(&mut self) -> Outcome {
        let request =
            self.world.lend(&mut self.map).drain_requests().find(|request| request.command() == Command::Descend);
        let Some(request) = request else { return Ok(()) };
        self.is_won = self.floor + 1 == FLOORS.len();
        if !self.is_won {
            // ANCHOR: export
            let world = self.shown();
            let side = world.get(request.subject()).and_then(|soldier| soldier.team());
            let squad = world.export(world.query().having(Tag::Squad).iter().chain(side));
            // ANCHOR_END: export
            *self = Self::on_floor(self.floor + 1, self.rules.clone(), self.seed, Some(&squad))?;
        }
        Ok(())
    }

    /// This floor again from its start, played from the recording alone.
    pub fn replay(&self) -> Outcome<Vec<Still<C>>> {
        let (mut replay, mut log) = (self.recording.replay_in(self.rules.clone(), ROOM, |_| {})?, Vec::new());
        let mut stills = Vec::new();
        while replay.step().transpose()?.is_some() {
            log.extend(log::take(replay.world_mut()));
            stills.push((replay.world().clone(), log.clone()));
        }
        Ok(stills)
    }
}
