//! `battle`: two armies that shoot, poison and rally by themselves, at two sizes.

use ledger_runtime::{Handle, Number, Point};

use crate::inputs::Lehmer;
use crate::measure::{Side, Totals, Trial, Workload, timed};
use crate::sides::{assert_no_fault, ledger_sides};
use rules::World;
use rules::actors::{Archer, Captain, Side as Team};

mod rules {
    ledger_runtime::include_catalog!("battle");
}

const TICKS: usize = 600;
const LARGE: usize = 10_000;
/// The furthest step along one axis, in thousandths, which keeps a step along both under 0.5.
const STEP: u32 = 353;

pub fn workloads() -> Vec<Workload> {
    let small = Side::new("small", || Battle::new(World::new(1), LARGE / 10));
    let ours = ledger_sides("content/battle.ledger", |world| Battle::new(world, LARGE));
    vec![Workload::mechanism("battle", TICKS, 15.0, small, ours)]
}

/// The nanoseconds that each tick of the large battle takes, with the game's moves.
pub fn each_tick() -> Vec<f64> {
    let mut battle = Battle::new(World::new(1), LARGE);
    (0..TICKS).map(|tick| timed(&mut || battle.tick(tick))).collect()
}

struct Battle {
    world: World,
    /// With where each stands, in thousandths.
    archers: Vec<(Handle<Archer>, [i64; 2])>,
    draws: Lehmer,
}

fn point(thousandths: [i64; 2]) -> Point {
    let [x, y] = thousandths.map(|along| Number::from_millionths(along * 1_000));
    Point::new(x, y)
}

impl Battle {
    fn new(mut world: World, size: usize) -> Self {
        let teams = [(); 2].map(|()| world.make(Team::default()).expect("there is room"));
        let (width, mut draws) = (((size * 16) as f64).sqrt() * 1e3, Lehmer::default());
        let archers = (0..size).map(|index| {
            let (team, place) = (Some(teams[index % 2].into()), [(); 2].map(|()| draws.below(width as u32).into()));
            let archer = if index / 2 % 20 == 0 {
                world.make_at(Captain { team, ..Captain::default() }, point(place)).map(Handle::upcast)
            } else {
                world.make_at(Archer { team, ..Archer::default() }, point(place))
            };
            (archer.expect("there is room"), place)
        });
        Self { archers: archers.collect(), world, draws }
    }

    fn tick(&mut self, tick: usize) {
        let moves = self.archers.iter_mut().skip(tick % 10).step_by(10).map(|(archer, place)| {
            *place = place.map(|along| along + i64::from(self.draws.below(2 * STEP + 1)) - i64::from(STEP));
            (*archer, point(*place))
        });
        self.world.place_all(moves);
        self.world.tick();
    }
}

impl Trial for Battle {
    fn run(&mut self) {
        (0..TICKS).for_each(|tick| self.tick(tick));
    }

    fn totals(&self) -> Totals {
        assert_no_fault(&self.world);
        let health = self.archers.iter().filter_map(|&(archer, _)| Some(self.world.get(archer)?.health().to_f64()));
        let total: f64 = health.sum();
        assert!(total < 400.0 * self.archers.len() as f64, "the armies never fought");
        // The two battles differ in size, so they have nothing to agree on.
        Vec::new()
    }
}
