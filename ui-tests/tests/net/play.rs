//! Plays a seed's orders on a world, and writes down what can be read after each.

use ledger_runtime::{Actor, Catalog, World};

use crate::catalogs::Dice;
use crate::give::{Ids, give};
use crate::orders::Scene;
use crate::reads::{self, Vocabulary};

/// How many orders follow the muster.
const ORDERS: usize = 100;

/// A play ends early after this many events, so that a few busy seeds don't take all the time.
const MOST_EVENTS: usize = 3000;

/// Reading a world costs far more than an order. Seeds below this are read whole after every order; the rest after one
/// in eight, and their results, journal, faults and requests after every one.
const READ_ALWAYS: u64 = 24;

/// One order, and what could be read after it.
#[derive(Default)]
pub struct Step {
    pub order: String,
    pub reads: String,
    pub journal: String,
}

/// The two ways in which each seed is played. Their reads must be the same.
#[derive(Clone, Copy)]
pub enum Manner {
    /// With a journal. Now and then play goes on in a copy.
    Journaled,
    /// With no journal, for this many steps. Now and then play goes on in a copy, or in a world loaded from a save.
    Saved(usize),
}

pub fn play<C: Catalog + Clone>(catalog: &C, seed: u64, manner: Manner) -> Vec<Step> {
    let (mut dice, mut interruptions) = (Dice::new(!seed), Dice::new(seed << 32));
    let (has_yard, muster) = (dice.one_in(5), if dice.one_in(10) { 36 } else { 8 + dice.below(4) });
    let (journal, length) = match manner {
        Manner::Journaled => (if seed % 16 == 7 { 8 } else { 512 }, muster + ORDERS),
        Manner::Saved(steps) => (0, steps),
    };
    let blank = World::with_catalog(catalog.clone(), seed, None).expect("the room is small");
    let new = || World::with_catalog(catalog.clone(), seed, blank.room().with_journal(journal)).expect("as is this");
    let (mut world, mut spare, mut snapshot) = (new(), new(), new());
    let (mut steps, mut step, mut gone) = (Vec::new(), Step::default(), Vec::<Actor>::new());
    let (names, mut scene) = (Vocabulary::of(&world, &mut step.reads), Scene::default());
    let mut events = 0;
    for number in 0..length {
        if number > muster && dice.one_in(60) {
            step.order = "roll back".into();
            world.copy_from(&snapshot).expect("they are alike");
            gone.clear();
        } else {
            let order = if number < muster { scene.recruit(&mut dice) } else { scene.order(&mut dice) };
            step.order = format!("{order:?} -> {:?}", give(&mut world, &Ids(&blank), has_yard, &order));
            gone.extend(scene.anyone.iter().filter(|&&actor| !world.alive(actor)));
            gone.drain(..gone.len().saturating_sub(1));
        }
        events += world.journal().count();
        reads::drained(&mut world, &mut step.reads);
        reads::journal(&world, &names, &mut step.journal);
        world.clear_journal();
        if number == muster || dice.one_in(10) {
            snapshot.copy_from(&world).expect("they are alike");
        }
        if interrupt(&world, &mut spare, manner, &mut interruptions) {
            std::mem::swap(&mut world, &mut spare);
        }
        scene = Scene::of(&world, &gone);
        if number >= muster && (seed < READ_ALWAYS || number % 8 == 0) {
            reads::state(&world, &names, &mut step.reads);
            reads::questions(&world, has_yard, (&names, &scene), &mut dice, &mut step.reads);
        }
        steps.push(std::mem::take(&mut step));
        if events > MOST_EVENTS {
            break;
        }
    }
    steps
}

/// Now and then puts the world into a spare, which holds an older one, and tells whether it did.
fn interrupt<C: Catalog>(world: &World<C>, spare: &mut World<C>, manner: Manner, dice: &mut Dice) -> bool {
    match (dice.below(30), manner) {
        (0, Manner::Saved(_)) => {
            let bytes = postcard::to_allocvec(&world.save()).expect("a world can be saved");
            let save = &mut postcard::Deserializer::from_bytes(&bytes);
            spare.load(save, |dropped| panic!("{dropped}")).expect("its own save loads");
        }
        (1, _) | (2, Manner::Journaled) => spare.copy_from(world).expect("they are alike"),
        _ => return false,
    }
    true
}
