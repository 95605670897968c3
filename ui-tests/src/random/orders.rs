//! Random orders as data, for a world of any catalog.

use std::collections::BTreeMap;

use ledger_files::internal::Compilation;
use ledger_runtime::internal::Untyped;
use ledger_runtime::*;

/// A world that has mustered two sides, and dice to choose its orders with.
#[derive(Clone)]
pub struct Game {
    /// The catalog.
    pub rules: Untyped,
    /// The world.
    pub world: World<Untyped>,
    dice: u64,
}

impl Game {
    /// An empty world.
    ///
    /// # Panics
    ///
    /// If its room doesn't fit in memory.
    pub fn new(catalog: &Compilation, seed: u64) -> Self {
        let rules = catalog.load_untyped();
        Self { world: World::with_catalog(rules.clone(), seed, None).expect("the room is small"), rules, dice: seed }
    }

    /// Gives this many orders on the plane.
    pub fn play(&mut self, orders: usize) {
        for _ in 0..orders {
            let order = self.order();
            _ = self.world.give(&order);
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.dice = self.dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.dice >> 33) as usize % bound.max(1)
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).cloned()
    }

    fn id<I: Id>(&mut self) -> Option<I> {
        self.pick(&Vec::from_iter(self.world.ids()))
    }

    fn point(&mut self) -> Point {
        Point::new(self.below(9) as i32 - 4, self.below(7) as i32 - 3)
    }

    /// The next order. Many are legal activations, and some are refused.
    pub fn order(&mut self) -> Order {
        self.try_order().unwrap_or(Order::tick())
    }

    fn try_order(&mut self) -> Option<Order> {
        let actors = Vec::from_iter(self.world.actors());
        if actors.len() < 10 || self.below(25) == 0 {
            let (make, side) = (Make::new(self.id::<ArchetypeId>()?), self.pick(&actors[..actors.len().min(2)]));
            return Some(match self.world.id::<LinkId>("team").zip(side) {
                Some((team, side)) => Order::make_at(make.link(team, side), self.point()),
                None => Order::make(make),
            });
        }
        let (who, other, amount) = (self.pick(&actors[2..])?, self.pick(&actors[2..])?, self.below(300) as f64 / 10.0);
        let flight = self.pick(&Vec::from_iter(self.world.flights().map(|flight| flight.flight())));
        Some(match self.below(60) {
            0..=21 => {
                let points = [self.point(), self.point()];
                let legal = actors.iter().flat_map(|&actor| self.world.legal_orders_at(actor, points).take(12));
                self.pick(&Vec::from_iter(legal))?
            }
            22..=26 => Order::apply(who, Apply::new(self.id::<EffectId>()?).by(other)),
            27 => Order::apply(who, Apply::new(self.id::<EffectId>()?).lasting(9).stacks(2)),
            28 => Order::remove(who, Remove::new(self.id::<TagId>()?).up_to(1).stacks(1)),
            29..=31 => Order::deal(who, Change::of(amount).tagged(self.id::<TagId>()?).by(other)),
            32 => Order::heal(who, amount),
            33 => Order::gain(who, self.id::<PoolId>()?, amount),
            34 => Order::lose(who, self.id::<PoolId>()?, amount),
            35 => Order::revive(who, amount),
            36 | 37 => {
                Order::raise(Raise::new(self.pick(&Vec::from_iter(self.world.ids::<EventId>().skip(18)))?).of(who))
            }
            38 => Order::place(who, self.point()),
            39 => Order::place_all([(who, self.point()), (other, self.point())]),
            40 => Order::make_in(self.id::<ArchetypeId>()?, who, self.id::<PileId>()?),
            41 => Order::move_to_top(other, who, self.id::<PileId>()?),
            42 => Order::destroy(who),
            43 => Order::set_link(who, self.id::<LinkId>()?, other),
            44 => Order::set_global(self.id::<GlobalId>()?, who),
            45 => Order::set_pool(who, self.id::<PoolId>()?, amount),
            46 => Order::force([amount / 31.0, 0.5]),
            47 => Order::stop_by(who, other),
            48 => Order::report_meeting(flight?, who),
            49 => Order::act(who, self.id::<AbilityId>()?, other),
            _ => Order::tick(),
        })
    }
}

/// A space with a wall, its own distances, and facts that change as actors come and go, even within one order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Maze {
    /// Where each actor has been told to stand.
    pub stands: BTreeMap<Actor, Point>,
    /// Those that it has been told have gone.
    pub gone: Vec<Actor>,
}

impl Space for Maze {
    fn fact_about(&self, _: FactId, _: Party, second: Party) -> Number {
        (self.stands.values().filter(|&&at| Some(at.x()) == second.point().map(Point::x)).count() % 3).into()
    }

    fn distance(&self, from: Located, to: Located) -> Option<Number> {
        let apart = |axis: fn(Point) -> Number| (axis(from.point()) - axis(to.point())).millionths().abs();
        Some(Number::from_millionths(apart(Point::x) + apart(Point::y)))
    }

    fn sees(&self, watcher: Located, seen: Located) -> bool {
        (watcher.point().x() > 2) == (seen.point().x() > 2)
    }

    fn would_stand(&self, _: Actor, at: Point) -> Option<Point> {
        (at.y() != -3).then_some(at)
    }

    fn would_shove(&self, _: Actor, from: Point, to: Point) -> Point {
        if (from.x() > 2) == (to.x() > 2) { to } else { from }
    }

    fn stand(&mut self, actor: Actor, at: Point) -> Option<Point> {
        self.would_stand(actor, at).inspect(|&at| _ = self.stands.insert(actor, at))
    }

    fn shove(&mut self, actor: Actor, from: Point, to: Point) -> Point {
        let rest = self.would_shove(actor, from, to);
        self.stands.insert(actor, rest);
        rest
    }

    fn lift(&mut self, actor: Actor, _: Point) {
        self.stands.remove(&actor);
    }

    fn gone(&mut self, actor: Actor) {
        self.gone.push(actor);
    }
}
