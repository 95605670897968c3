//! Previews: playing an order on a copy of the world, once for each way that its draws can fall.

mod branches;
pub(crate) mod outcome;
mod tally;

use alloc::vec::Vec;

use self::{branches::Branches, outcome::Preview, tally::Tally};
use super::{
    access::{Reading, Reads},
    catalog::Catalog,
    orders::Orders,
    world::World,
};
use crate::{
    Actor, FactId, Located, Number, Order, Party, Point, Refused, Space, Ticks,
    kernel::{Kernel, Lent, Odds, Trial},
    state::{State, layout::Layout},
};

/// # Previews
impl<C: Catalog, A: Reads<C>> World<C, A> {
    /// What an order may do, and how likely each result is, worked out by the rules themselves.
    ///
    /// It changes nothing, and tells nothing of the world's own dice. It gives the refusal that the order would get. Each
    /// call allocates a spare world, which a [`Previewer`] keeps between calls.
    #[doc = example!(
        "let odds = world.preview(&Order::act(anna, Ability::Shoot, boris))?;"
        "let hurt = odds.change(boris, Pool::Health).if_any().ok_or(\"it can't hit\")?;"
        "assert!(odds.is_exact());"
        "assert_eq!((hurt.most(), hurt.least()), ((-2).into(), (-24).into()));"
        "assert_eq!(format!(\"{:.0}% to hit\", 100.0 * odds.change(boris, Pool::Health).odds()), \"85% to hit\");"
    )]
    pub fn preview(&self, order: &Order) -> Result<Preview, Refused> {
        Previewer::new().preview(self, order)
    }
}

/// Makes previews, with limits of the game's own, and keeps its spare world between them.
#[doc = example!(
    "let mut previewer = Previewer::new().then_wait(15); // A fireball winds up, and then flies."
    "let odds = previewer.preview(&world, &Order::act(anna, Ability::Fireball, boris))?;"
    "assert_eq!(odds.change(boris, Pool::Health).mean(), -30);"
    "assert_eq!(odds.odds_of_gaining(boris, Effect::Burning), 1.0);"
)]
#[derive(Clone)]
pub struct Previewer {
    branches: u32,
    samples: u32,
    wait: Ticks,
    spare: Option<(Layout, Vec<u64>)>,
}

/// Gives an order to the kernel that is compiled for a world's rules, on another block.
type Give<'g> = &'g dyn Fn(&mut [u64], &Layout, &mut dyn Trial, &Order) -> Result<Option<Actor>, Refused>;

impl Previewer {
    /// One that follows up to 1,024 branches, takes 1,000 samples beyond that, and stops when the order has settled.
    pub fn new() -> Self {
        Self { branches: 1024, samples: 1000, wait: Ticks::ZERO, spare: None }
    }

    /// Follows up to this many branches. A `chance` has two, a table one for each line, and a `roll` one for each total.
    #[must_use]
    pub fn branches(self, branches: u32) -> Self {
        Self { branches, ..self }
    }

    /// Takes this many samples, and at least one, of an order that has more branches, or that draws from a range.
    #[must_use]
    pub fn samples(self, samples: u32) -> Self {
        Self { samples: samples.max(1), ..self }
    }

    /// Lets this many ticks pass after the order, so that a windup or a flight lands. All else that happens then counts too.
    #[must_use]
    pub fn then_wait(self, time: impl Into<Ticks>) -> Self {
        Self { wait: time.into(), ..self }
    }

    /// As [`World::preview`]. It is refused `NoRoom` if there isn't the memory for a spare world.
    pub fn preview<C: Catalog>(&mut self, world: &World<C, impl Reads<C>>, order: &Order) -> Result<Preview, Refused> {
        let (reloaded, world) = (world.access.reloaded_orders(), world.reading());
        self.run(world, order, &|block, layout, trial, order| match reloaded {
            None => Orders::give(
                &mut Kernel::<C::Fit>::new(State::acting(block, layout), world.rules, Lent::Tried(trial)),
                order,
            ),
            Some(as_orders) => {
                as_orders(&mut Kernel::new(State::acting(block, layout), world.rules, Lent::Tried(trial))).give(order)
            }
        })
    }

    fn run(&mut self, world: Reading<'_>, order: &Order, give: Give<'_>) -> Result<Preview, Refused> {
        let layout = Layout::new(&world.tables().shape, world.layout.room().without_extras()).ok_or(Refused::NoRoom)?;
        let block = match self.spare.take() {
            Some((kept, block)) if kept == layout => block,
            _ => bytemuck::try_zeroed_vec(layout.words()).map_err(|()| Refused::NoRoom)?,
        };
        let (layout, block) = self.spare.insert((layout, block));
        let space = Unchanged(world.space.unwrap_or(&Plane));
        let mut trial = Trying { space, branches: Branches::new(self.branches), tally: Tally::new(world) };
        // With no seed, the trial picks each draw. This says whether it could.
        let mut play = |trial: &mut Trying<'_>, seed: Option<u64>, share: &dyn Fn(&Branches) -> f64| {
            let mut copy = Kernel::acting(block, layout, world.rules);
            copy.state.copy_saved_from(&world.state());
            copy.reseed(seed.unwrap_or(0));
            copy.state.header_mut().on_trial = seed.is_none().into();
            give(block, layout, trial, order)?;
            (0..self.wait.get()).try_for_each(|_| give(block, layout, trial, &Order::tick()).map(drop))?;
            let after = Reading { block, layout, ..world };
            trial.tally.add(after, share(&trial.branches));
            Ok::<_, Refused>(!has_used_its_seed(world, after))
        };
        while play(&mut trial, None, &Branches::share)? && trial.branches.are_few_enough() {
            if !trial.branches.advance() {
                return Ok(trial.tally.finish(true));
            }
        }
        trial.tally = Tally::new(world);
        for seed in 1..=self.samples {
            play(&mut trial, Some(SAMPLING_SEEDS + u64::from(seed)), &|_| 1.0 / f64::from(self.samples))?;
        }
        Ok(trial.tally.finish(false))
    }
}

/// Whether a copy that was reseeded has drawn from a stream, or has drawn the order of a tick's ties.
fn has_used_its_seed(before: Reading<'_>, after: Reading<'_>) -> bool {
    let (tables, state) = (after.tables(), after.state());
    tables.settings.ties_drawn && after.clock() != before.clock()
        || (0..tables.shape.streams).any(|stream| state.word(state.stream_at(stream)) != 0)
}

/// Far from the small seeds that games give their worlds, so that no sample is the real outcome.
const SAMPLING_SEEDS: u64 = 0x5a3d_91c4_7e06_0000;

impl Default for Previewer {
    fn default() -> Self {
        Self::new()
    }
}

impl core::fmt::Debug for Previewer {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let mut fields = formatter.debug_struct("Previewer");
        fields.field("branches", &self.branches).field("samples", &self.samples).field("wait", &self.wait);
        fields.finish_non_exhaustive()
    }
}

struct Plane;

impl Space for Plane {}

/// A space that is asked everything and told nothing.
pub(super) struct Unchanged<'s>(pub &'s dyn Space);

struct Trying<'w> {
    space: Unchanged<'w>,
    branches: Branches,
    tally: Tally<'w>,
}

macro_rules! asks {
    ($($asker:ty: $($field:tt).+,)*) => {$(
        impl Space for $asker {
            fn fact_about(&self, fact: FactId, first: Party, second: Party) -> Number {
                self.$($field).+.fact_about(fact, first, second)
            }

            fn distance(&self, from: Located, to: Located) -> Option<Number> {
                self.$($field).+.distance(from, to)
            }

            fn margin(&self) -> Number {
                self.$($field).+.margin()
            }

            fn sees(&self, watcher: Located, seen: Located) -> bool {
                self.$($field).+.sees(watcher, seen)
            }

            fn would_stand(&self, actor: Actor, at: Point) -> Option<Point> {
                self.$($field).+.would_stand(actor, at)
            }

            fn would_shove(&self, actor: Actor, from: Point, to: Point) -> Point {
                self.$($field).+.would_shove(actor, from, to)
            }
        }
    )*};
}

asks! {
    Unchanged<'_>: 0,
    Trying<'_>: space,
}

impl Trial for Trying<'_> {
    fn draw(&mut self, odds: Odds<'_>) -> f64 {
        self.branches.draw(odds)
    }

    fn going(&mut self, actor: Actor, has_fallen: bool, columns: &[u64]) {
        self.tally.going(actor, has_fallen, columns);
    }
}
