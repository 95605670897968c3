//! The raid's leader, who stands in for a player. It gives standing orders and nothing else: what a raider casts, and
//! when, is up to the `auto` lines of the content.

use ledger_runtime::{Actor, Point, Refused, StandingOrder};

use crate::fight::Fight;
use crate::rules::{Tag, World};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Leader {
    /// Calls raiders out of whirlpools, and turns the ranged ones on each Tidecaller.
    Careful,
    /// Sends everyone at the boss, and says no more.
    Careless,
}

impl Leader {
    // ANCHOR: orders
    pub fn give_orders(self, fight: &mut Fight) -> Result<(), Refused> {
        let (world, is_careful) = (&mut fight.world, self == Self::Careful);
        let caller = world.query().having(Tag::Tidecaller).first().filter(|_| is_careful);
        for &raider in &fight.party {
            let Some(view) = world.get(raider).filter(|view| !view.has(Tag::Fallen)) else { continue };
            let Some(attack) = view.abilities().find(|grant| grant.has(Tag::Basic)) else { continue };
            let target = caller.filter(|_| view.has(Tag::Ranged)).unwrap_or(fight.boss.into());
            let attack = attack.ability();

            match view.standing_order() {
                Some(StandingOrder::Going(_)) => {}
                _ if is_careful && view.has(Tag::Swirling) => world.keep_going(raider, refuge(world, raider))?,
                Some(order) if order == StandingOrder::Acting(attack, target) => {}
                _ => world.keep_acting(raider, attack, target)?,
            }
        }
        Ok(())
    }
    // ANCHOR_END: orders
}

/// Five steps to the side of the whirlpool: the raider's own side, or from its very middle, towards the raid's.
fn refuge(world: &World, raider: Actor) -> Point {
    let place = |actor: Option<Actor>| actor.and_then(|actor| world.get(actor)?.place()).unwrap_or_default();
    let (own, whirlpool) = (place(Some(raider)), place(world.query().having(Tag::Whirlpool).nearest(raider)));
    let goes_up = if own.y() == whirlpool.y() { own.y() < 0 } else { own.y() > whirlpool.y() };
    Point::new(own.x(), whirlpool.y().to_f64() + if goes_up { 5.0 } else { -5.0 })
}
