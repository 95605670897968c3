use std::collections::BTreeMap;

use ledger_runtime::internal::Untyped;
use ledger_runtime::*;
use ui_tests::random::{Game, Maze};

use crate::{id, make, random_catalog, seeds, world};

/// Holds a preview to the order, really given under this many seeds.
fn compare(world: &World<Untyped>, order: &Order, preview: &Preview, runs: u64, context: &str) {
    let (actors, pools) = (Vec::from_iter(world.actors()), Vec::from_iter(world.ids::<PoolId>()));
    let (mut changes, mut odds) = (BTreeMap::<_, BTreeMap<Number, f64>>::new(), BTreeMap::<_, f64>::new());
    let (mut copy, share) = (world.clone(), 1.0 / runs as f64);
    for seed in 0..runs {
        copy.clone_from(world);
        copy.reseed(seed);
        copy.give(order).unwrap();
        for &actor in &actors {
            let (before, Some(after)) = (world.view(actor).unwrap(), copy.view(actor)) else {
                *odds.entry((actor, Err("goes"))).or_default() += share;
                continue;
            };
            for &pool in &pools {
                let change = after.pool(pool).unwrap_or_default() - before.pool(pool).unwrap_or_default();
                if change != 0 {
                    *changes.entry((actor, pool)).or_default().entry(change).or_default() += share;
                }
            }
            if after.has(TagId::FALLEN) && !before.has(TagId::FALLEN) {
                *odds.entry((actor, Err("falls"))).or_default() += share;
            }
            let mut gained = Vec::from_iter(after.effects().map(|effect| effect.effect()));
            gained.sort();
            gained.dedup();
            gained.retain(|&effect| after.stacks(effect) > before.stacks(effect));
            gained.into_iter().for_each(|effect| *odds.entry((actor, Ok(effect))).or_default() += share);
        }
    }
    // Five standard errors of a share at its widest, and those of the preview's own samples.
    let own = if preview.is_exact() { 0.0 } else { 1.0 / f64::from(preview.runs()) };
    let error = 2.5 * (share + own).sqrt();
    let near = |foreseen: f64, real: f64, what: &dyn std::fmt::Debug| {
        assert!((foreseen - real).abs() <= error, "{context}: {what:?} has odds {foreseen}, but came {real}");
        assert!(!preview.is_exact() || foreseen > 0.0 || real == 0.0, "{context}: {what:?} was not foreseen");
    };
    for &actor in &actors {
        let real = |what| odds.get(&(actor, what)).copied().unwrap_or(0.0);
        near(preview.odds_of_going(actor), real(Err("goes")), &(actor, "going"));
        world.ids().for_each(|effect| near(preview.odds_of_gaining(actor, effect), real(Ok(effect)), &(actor, effect)));
        // One that has gone can't be read.
        if preview.odds_of_going(actor) > 0.0 || real(Err("goes")) > 0.0 {
            continue;
        }
        near(preview.odds_of_falling(actor), real(Err("falls")), &(actor, "falling"));
        for &pool in &pools {
            let (spread, real) = (preview.change(actor, pool), changes.remove(&(actor, pool)).unwrap_or_default());
            near(spread.odds(), real.values().sum(), &(actor, pool));
            let width = (spread.most() - spread.least()).to_f64();
            let mean: f64 = real.iter().map(|(change, odds)| change.to_f64() * odds).sum();
            assert!(
                (spread.mean().to_f64() - mean).abs() <= error * width + 1e-3 * mean.abs().max(1.0),
                "{context}: {mean}"
            );
            for (&change, &real) in real.iter().filter(|_| preview.is_exact()) {
                near(spread.outcomes().find(|it| it.0 == change).map_or(0.0, |it| it.1), real, &(actor, pool, change));
            }
        }
    }
}

#[test]
fn previews_on_random_catalogs_agree_with_real_runs() {
    let (mut exact, mut sampled) = (Vec::new(), 0);
    for seed in seeds(100..150) {
        let (mut game, mut previewer, mut compared) =
            (Game::new(&random_catalog(seed), seed), Previewer::new().samples(200), 0);
        for turn in 0..70 {
            let order = game.order();
            if matches!(order, Order::Force { .. }) {
                continue;
            }
            let (before, preview) = (game.world.clone(), previewer.preview(&game.world, &order));
            assert_eq!(game.world.checksum(), before.checksum());
            assert_eq!(preview.as_ref().err(), game.world.give(&order).err().as_ref(), "seed {seed}, turn {turn}");
            let Some(preview) = preview.ok().filter(|_| compared < 3) else { continue };
            let varies = |actor| before.ids::<PoolId>().any(|pool| preview.change(actor, pool).outcomes().count() > 1);
            let runs = if preview.actors().any(varies) { 300 } else { 1 };
            if runs > 1 || preview.runs() == 1 {
                compare(&before, &order, &preview, runs, &format!("seed {seed}, turn {turn}"));
            }
            compared += usize::from(runs > 1);
            match (runs > 1, preview.is_exact()) {
                (true, true) => exact.push((before, order, preview, seed)),
                (true, false) => sampled += 1,
                (false, _) => {}
            }
        }
    }
    assert!(exact.len() >= 5 && sampled >= 2, "{} exact and {sampled} sampled", exact.len());
    // The smallest worlds, for the sake of time.
    exact.sort_by_key(|(world, _, preview, _)| (preview.runs() < 3, world.actors().count()));
    exact.dedup_by_key(|(.., seed)| *seed);
    std::thread::scope(|threads| {
        for (world, order, preview, seed) in &exact[..2] {
            threads.spawn(move || compare(world, order, preview, 100_000, &format!("seed {seed}")));
        }
    });
}

const DUEL: &str = "pool Health max 10\ndamage Health\nevent Died\neffect Mortal\n  dies at no Health raising Died\n\
    effect Hex\neffect Jinx\ntable Curses of effect\n  3 Hex\n  1 Jinx\n  4 nothing\n\
    ability Shoot\n  target one other\n  if chance(85%)\n    deal roll(2, 6) * if(chance(10%), 2, 1) to target\n\
    ability Curse\n  target one other\n  for each 2 distinct draws from Curses as curse\n    apply curse to target\n\
    ability Singe\n  target one other\n  deal random(2, 4) to target\n\
    ability Shove\n  target one other\n  request Push target by 3\n  deal distance(holder, target) to target\n  place holder at point(0, 1)\n\
    archetype Hero\n  full Health\n  has Mortal\n  grants Shoot Curse Singe Shove\n";

fn duel(ability: &str) -> (World<Untyped>, Order, Actor, PoolId) {
    let mut world = world(DUEL);
    let (anna, boris) = (make(&mut world, "Hero", 0), make(&mut world, "Hero", 1));
    let (order, health) = (Order::act(anna, id::<AbilityId>(&world, ability), boris), id(&world, "Health"));
    (world, order, boris, health)
}

#[track_caller]
fn assert_near(got: f64, expected: f64) {
    assert!((got - expected).abs() < 1e-9, "{got} is not {expected}");
}

#[test]
fn a_shot_is_exact_even_where_it_kills_and_tells_nothing_of_the_dice() {
    let (mut world, shot, boris, health) = duel("Shoot");
    let preview = world.preview(&shot).unwrap();
    assert_eq!((preview.is_exact(), preview.runs()), (true, 23));
    let change = preview.change(boris, health);
    assert_eq!((change.least(), change.most(), change.if_any().unwrap().most()), ((-10).into(), 0.into(), (-2).into()));
    assert_near(change.odds(), 0.85);
    assert_near(preview.odds_of_falling(boris), 0.85 * (0.9 * 6.0 / 36.0 + 0.1 * 30.0 / 36.0));
    assert_eq!(preview.odds_of_going(boris), preview.odds_of_falling(boris));
    world.reseed(99);
    world.force([0.99]).unwrap();
    assert_eq!(world.preview(&shot).unwrap(), preview);
    assert_eq!(world.journal().filter(|entry| entry.event() == EventId::DAMAGE).count(), 0);
}

#[test]
fn a_table_is_followed_line_by_line() {
    let (world, curse, boris, _) = duel("Curse");
    let preview = world.preview(&curse).unwrap();
    let odds = |effect| preview.odds_of_gaining(boris, id::<EffectId>(&world, effect));
    assert!(preview.is_exact());
    assert_near(odds("Hex"), 3.0 / 8.0 + 1.0 / 8.0 * 3.0 / 7.0 + 4.0 / 8.0 * 3.0 / 4.0);
    assert_eq!(Vec::from_iter(preview.gains(boris).map(|(_, odds)| odds)), [odds("Hex"), odds("Jinx")]);
}

#[test]
fn a_range_or_too_many_branches_is_sampled_and_says_so() {
    let (world, singe, boris, health) = duel("Singe");
    let preview = world.preview(&singe).unwrap();
    assert_eq!((preview.is_exact(), preview.runs()), (false, 1000));
    assert!((preview.change(boris, health).mean().to_f64() + 3.0).abs() < 0.1);

    let is_a_tick_exact = |text: &str| crate::world(text).preview(&Order::tick()).unwrap().is_exact();
    assert_eq!([DUEL, &format!("ties drawn\n{DUEL}")].map(is_a_tick_exact), [true, false]);

    let (world, shot, ..) = duel("Shoot");
    let exact_with = |branches| Previewer::new().branches(branches).preview(&world, &shot).unwrap().is_exact();
    assert_eq!([0, 22, 23].map(exact_with), [false, false, true]);
}

#[test]
fn the_space_is_asked_and_never_told() {
    let ((mut world, shove, boris, health), mut maze) = (duel("Shove"), Maze::default());
    assert_eq!(world.preview(&shove).unwrap().change(boris, health).mean(), -4);
    assert_eq!(world.lend(&mut maze).preview(&shove).unwrap().change(boris, health).mean(), -1, "a wall stops him");
    assert_eq!(maze, Maze::default());
}
