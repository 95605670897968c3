//! The computer's player. It tries its orders on copies of the world, and knows no rule: `Prospects` judges for it.

use ledger_runtime::{Actor, Insistent, Number, Order};

use crate::game::{Game, Rules};
use crate::map::Map;
use crate::rules::{Ability, Stat};

/// How many times each order is tried.
const TRIES: u64 = 3;

// ANCHOR: foe
/// The order that is best by itself or with one more after it. With nothing to gain, it ends the turn.
pub fn best_order<C: Rules>(game: &Game<C>, actor: Actor) -> Order {
    let end_turn = Order::act(actor, Ability::EndTurn, ());
    let (mut map, mut first, mut second) = (game.map.clone(), game.world.clone(), game.world.clone());
    let mut worth = |order: &Order| -> Number {
        let tried = (0..TRIES).map(|seed| {
            try_on(&mut first, &game.world, &mut map, order, seed);
            let follow_ups: Vec<_> = first.show(&map).legal_orders(actor).filter(|it| *it != end_turn).collect();
            let alone = prospects(&first, &map, actor);
            let followed = follow_ups.iter().map(|next| {
                try_on(&mut second, &first, &mut map, next, TRIES + seed);
                prospects(&second, &map, actor)
            });
            followed.fold(alone, Number::max)
        });
        tried.sum::<Number>() / TRIES
    };
    let orders = game.legal_orders().into_iter().filter(|order| *order != end_turn);
    let best = orders.map(|order| (worth(&order), order)).max_by_key(|&(worth, _)| worth);
    let must_answer = game.shown().choice(actor).is_some();
    best.filter(|&(worth, _)| must_answer || worth > prospects(&game.world, &game.map, actor))
        .map_or(end_turn, |it| it.1)
}

/// A copy has the real world's dice, so it is given others first.
fn try_on<C: Rules>(copy: &mut Insistent<C>, world: &Insistent<C>, map: &mut Map, order: &Order, seed: u64) {
    copy.clone_from(world);
    let mut copy = copy.lend(map);
    copy.reseed(!seed);
    _ = copy.give(order);
}
// ANCHOR_END: foe

fn prospects<C: Rules>(world: &Insistent<C>, map: &Map, actor: Actor) -> Number {
    world.show(map).stat(actor, Stat::Prospects).unwrap_or(-Number::from(1000))
}
