//! Each order as its call of the public API.

use ledger_runtime::*;

use crate::orders::{Amount, DOSED, Dose, Order, Target};
use crate::space::{Yard, in_space};

/// The ids of the names that every catalog has.
pub struct Ids<'w, C: Catalog>(pub &'w World<C>);

impl<C: Catalog> Ids<'_, C> {
    fn of<I: Id>(&self, name: &str) -> I {
        crate::orders::id(self.0, name)
    }

    /// Vars have no name of their own, so this counts on the order of the effects that have one.
    fn dose(&self, effect: &str) -> VarId {
        let mut doses = self.0.ids::<VarId>().filter(|&var| self.0.name(var) == "dose");
        DOSED.iter().position(|dosed| *dosed == effect).and_then(|place| doses.nth(place)).expect("it has a dose")
    }

    fn change(&self, Amount { amount, tags, by }: &Amount) -> Change {
        let change = tags.iter().fold(Change::of(*amount), |change, tag| change.tagged(self.of::<TagId>(tag)));
        with(change, *by, Change::by)
    }
}

/// Adds a clause to an order, if there is one.
fn with<O, T>(order: O, clause: Option<T>, add: impl FnOnce(O, T) -> O) -> O {
    match clause {
        Some(clause) => add(order, clause),
        None => order,
    }
}

/// Gives an order, and tells which actor it made.
pub fn give<C: Catalog>(
    world: &mut World<C>,
    ids: &Ids<'_, C>,
    has_yard: bool,
    order: &Order,
) -> Result<Option<Actor>, Refused> {
    let mut yard = Yard;
    let done = in_space!(has_yard, world or &mut world.lend(&mut yard), match *order {
        Order::Tick(ticks) => {
            (0..ticks).for_each(|_| world.tick());
            Ok(())
        }
        Order::Make { archetype, at, team, friend, power } => {
            let make = Make::new(ids.of::<ArchetypeId>(archetype));
            let make = with(make, team, |make, team| make.link(ids.of::<LinkId>("team"), team));
            let make = with(make, friend, |make, friend| make.link(ids.of::<LinkId>("friend"), friend));
            let make = with(make, power, |make, power| make.base(ids.of::<StatId>("Power"), power));
            return match at {
                Some(at) => world.make_at(make, at).map(Some),
                None => world.make(make).map(Some),
            };
        }
        Order::MakeIn { archetype, keeper, pile } => {
            return world.make_in(ids.of::<ArchetypeId>(archetype), keeper, ids.of::<PileId>(pile)).map(Some);
        }
        Order::Destroy(who) => world.destroy(who),
        Order::Place(who, at) => world.place(who, at),
        Order::PlaceAll(ref places) => {
            world.place_all(places.iter().copied());
            Ok(())
        }
        Order::Move { item, keeper, pile, to_top: false } => world.move_to(item, keeper, ids.of::<PileId>(pile)),
        Order::Move { item, keeper, pile, to_top: true } => world.move_to_top(item, keeper, ids.of::<PileId>(pile)),
        Order::Shuffle(keeper, pile) => world.shuffle(keeper, ids.of::<PileId>(pile)),
        Order::Act { who, ability, at, through } => {
            let aim = match at {
                Target::Nothing => Aim::NONE,
                Target::Actor(actor) => Aim::at(actor),
                Target::Point(point) => Aim::at(point),
            };
            world.act(who, ids.of::<AbilityId>(ability), with(aim, through, Aim::through))
        }
        Order::Stop { who, by: None } => world.stop(who),
        Order::Stop { who, by: Some(by) } => world.stop_by(who, by),
        Order::Report(flight, met) => world.report_meeting(flight, met),
        Order::EndFlight(flight, None) => world.end_flight(flight),
        Order::EndFlight(flight, Some(at)) => world.end_flight_at(flight, at),
        Order::KeepActing(who, ability, at) => world.keep_acting(who, ids.of::<AbilityId>(ability), at),
        Order::KeepGoing(who, to) => world.keep_going(who, to),
        Order::Halt(who) => world.halt(who),
        Order::Deal(to, ref amount) => world.deal(to, ids.change(amount)),
        Order::Heal(to, ref amount) => world.heal(to, ids.change(amount)),
        Order::Gain(who, pool, ref amount) => world.gain(who, ids.of::<PoolId>(pool), ids.change(amount)),
        Order::Lose(who, pool, ref amount) => world.lose(who, ids.of::<PoolId>(pool), ids.change(amount)),
        Order::Revive(who, at) => world.revive(who, at),
        Order::Apply { to, effect, by, ticks, stacks, dose } => {
            let apply = with(Apply::new(ids.of::<EffectId>(effect)), by, Apply::by);
            let apply = with(with(apply, ticks, Apply::lasting), stacks, Apply::stacks);
            let var = || ids.dose(effect);
            world.apply(to, with(apply, dose, |apply, dose| match dose {
                Dose::Set(dose) => apply.with(var(), dose),
                Dose::Add(dose) => apply.adding(var(), dose),
            }))
        }
        Order::Remove { from, tag, up_to, stacks, given_by } => {
            let remove = with(Remove::new(ids.of::<TagId>(tag)), up_to, Remove::up_to);
            world.remove(from, with(with(remove, stacks, Remove::stacks), given_by, Remove::given_by))
        }
        Order::Raise { event, of, amount: Amount { amount, ref tags, by } } => {
            let raise = Raise::new(ids.of::<EventId>(event)).amount(amount);
            let raise = tags.iter().fold(raise, |raise, tag| raise.tagged(ids.of::<TagId>(tag)));
            world.raise(with(with(raise, of, Raise::of), by, Raise::by))
        }
        Order::SetBase(who, stat, value) => world.set_base(who, ids.of::<StatId>(stat), value),
        Order::SetPool(who, pool, value) => world.set_pool(who, ids.of::<PoolId>(pool), value),
        Order::SetLink(who, link, Some(to)) => world.set_link(who, ids.of::<LinkId>(link), to),
        Order::SetLink(who, link, None) => world.clear_link(who, ids.of::<LinkId>(link)),
        Order::SetBoss(Some(boss)) => world.set_global(ids.of::<GlobalId>("boss"), boss),
        Order::SetBoss(None) => world.clear_global(ids.of::<GlobalId>("boss")),
        Order::SetWorth(who, worth) => world.set_property(who, ids.of::<PropertyId>("Worth"), worth),
        Order::SetElement(who, tag) => world.set_property(who, ids.of::<PropertyId>("Element"), ids.of::<TagId>(tag)),
        Order::SetHome(who, home) => world.set_property(who, ids.of::<PropertyId>("Home"), home),
        Order::Reseed(seed) => {
            world.reseed(seed);
            Ok(())
        }
    });
    done.map(|()| None)
}
