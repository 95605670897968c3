//! `menu`: one hero's ten commands in a turn-based fight. For each, the game asks whether it may be given to the one
//! under the cursor, and lists all at whom it may be aimed.

use std::hint::black_box;

use ledger_runtime::{Actor, Aim, Make, Refused};

use crate::inputs::input;
use crate::measure::{Side, Totals, Trial, Workload};
use crate::sides::{assert_no_fault, ledger_sides};
use rules::{Ability, Archetype, Effect, Link, Pile, Pool, World};

mod rules {
    ledger_runtime::include_catalog!("menu");
}

const FIGHTS: usize = 16;
const HEROES: usize = 4;
/// The heroes, and then six monsters.
const FIGHTERS: usize = 10;
/// The items in each hero's bag.
const ITEMS: usize = 30;
const MAX_HEALTH: i32 = 60;
const MENUS: usize = 10 * FIGHTS * HEROES;

pub fn workloads() -> Vec<Workload> {
    let plain = Side::new("plain", || Menus::new(Plain::new));
    let ours =
        ledger_sides("content/menu.ledger", |empty| Menus::new(|fight| Ledger::new(fight, World::clone(&empty))));
    vec![Workload::game("menu", MENUS, 15.0, plain, ours)]
}

/// Whom a command is aimed at.
#[derive(Clone, Copy)]
enum Noun {
    Enemy,
    Ally,
    Item,
    Nothing,
}

const COMMANDS: [(Ability, Noun); 10] = [
    (Ability::Slash, Noun::Enemy),
    (Ability::Snipe, Noun::Enemy),
    (Ability::Scorch, Noun::Enemy),
    (Ability::Dispatch, Noun::Enemy),
    (Ability::Gamble, Noun::Enemy),
    (Ability::Mend, Noun::Ally),
    (Ability::Rouse, Noun::Ally),
    (Ability::Purge, Noun::Ally),
    (Ability::Drink, Noun::Item),
    (Ability::Guard, Noun::Nothing),
];

#[derive(Clone, Copy)]
struct Fighter {
    health: i32,
    mana: i32,
    hushed: bool,
    hidden: bool,
    poisoned: bool,
    has_bow: bool,
    /// Whether Guard is on cooldown.
    has_guarded: bool,
}

/// One in eight has fallen, and about as many are unhurt.
fn fighter(fight: usize, index: usize) -> Fighter {
    let draw = |which: usize, bound: u64| (input((fight << 16 | index << 8 | which) as u64) % bound) as i32;
    Fighter {
        health: (draw(0, 80) - 9).clamp(0, MAX_HEALTH),
        mana: draw(1, 31),
        hushed: draw(2, 6) == 0,
        hidden: draw(3, 5) == 0,
        poisoned: draw(4, 3) == 0,
        has_bow: index % 2 == 1,
        has_guarded: draw(5, 3) == 0,
    }
}

fn is_potion(fight: usize, hero: usize, item: usize) -> bool {
    input((1 << 24 | fight << 16 | hero << 8 | item) as u64).is_multiple_of(5)
}

/// Fighters are numbered from 0, and the items after them, bag by bag.
fn first_item(hero: usize) -> usize {
    FIGHTERS + hero * ITEMS
}

/// The number of the fighter or item under the cursor.
fn cursor(noun: Noun, hero: usize, turn: usize) -> usize {
    match noun {
        Noun::Enemy => HEROES + turn % (FIGHTERS - HEROES),
        Noun::Ally => turn % HEROES,
        Noun::Item => first_item(hero) + turn % ITEMS,
        Noun::Nothing => hero,
    }
}

/// One line of a menu.
struct Row<T> {
    answer: Result<(), Refused>,
    targets: Vec<T>,
}

trait Fight {
    type Target;

    fn fill(&self, row: &mut Row<Self::Target>, hero: usize, command: (Ability, Noun), turn: usize);

    /// A target's number, by which the two sides are compared.
    fn number(&self, target: &Self::Target) -> usize;
}

/// The menus of every hero in every fight, which are filled in again in turn.
struct Menus<F: Fight> {
    fights: Vec<F>,
    menus: Vec<[Row<F::Target>; COMMANDS.len()]>,
    turn: usize,
}

impl<F: Fight> Menus<F> {
    fn new(fight: impl Fn(usize) -> F) -> Self {
        let menu = |_| COMMANDS.map(|_| Row { answer: Ok(()), targets: Vec::new() });
        Self { fights: (0..FIGHTS).map(fight).collect(), menus: (0..FIGHTS * HEROES).map(menu).collect(), turn: 0 }
    }
}

impl<F: Fight> Trial for Menus<F> {
    fn run(&mut self) {
        for _ in 0..MENUS / self.menus.len() {
            self.turn += 1;
            for (index, menu) in black_box(&mut self.menus).iter_mut().enumerate() {
                for (row, command) in menu.iter_mut().zip(COMMANDS) {
                    row.targets.clear();
                    self.fights[index / HEROES].fill(row, index % HEROES, command, self.turn + index);
                }
            }
        }
    }

    fn totals(&self) -> Totals {
        // Weighing each row by its place shows a right answer in the wrong row.
        let (mut answers, mut targets) = (0, 0);
        for (place, row) in self.menus.iter().flatten().enumerate() {
            let fight = &self.fights[place / COMMANDS.len() / HEROES];
            answers += (place + 1) * row.answer.map_or_else(|reason| reason as usize + 1, |()| 0);
            targets += (place + 1) * row.targets.iter().map(|target| fight.number(target) + 1).sum::<usize>();
        }
        vec![("weighted answers", answers as f64), ("weighted targets", targets as f64)]
    }
}

struct Plain {
    fighters: [Fighter; FIGHTERS],
    /// Whether each item is a potion.
    bags: [[bool; ITEMS]; HEROES],
}

impl Plain {
    fn new(fight: usize) -> Self {
        let bags = std::array::from_fn(|hero| std::array::from_fn(|item| is_potion(fight, hero, item)));
        Self { fighters: std::array::from_fn(|index| fighter(fight, index)), bags }
    }

    /// The checks that are the same for every target.
    fn may_use(hero: &Fighter, ability: Ability) -> Result<(), Refused> {
        let spell_cost = match ability {
            Ability::Scorch => 8,
            Ability::Mend => 5,
            Ability::Rouse => 20,
            Ability::Purge => 3,
            _ => 0,
        };
        if ability == Ability::Snipe && !hero.has_bow {
            Err(Refused::NotGranted)
        } else if hero.health == 0 || (hero.hushed && spell_cost > 0) {
            Err(Refused::Blocked)
        } else if ability == Ability::Guard && hero.has_guarded {
            Err(Refused::OnCooldown)
        } else if hero.mana < spell_cost {
            Err(Refused::CantPay)
        } else {
            Ok(())
        }
    }

    fn suits(&self, hero: usize, ability: Ability, target: usize) -> bool {
        let standing = |test: fn(&Fighter) -> bool| self.fighters[target].health > 0 && test(&self.fighters[target]);
        match ability {
            Ability::Slash | Ability::Scorch => standing(|it| !it.hidden),
            Ability::Snipe | Ability::Gamble => standing(|_| true),
            Ability::Dispatch => standing(|it| it.health < 20),
            Ability::Mend => standing(|it| it.health < MAX_HEALTH),
            Ability::Purge => standing(|it| it.poisoned),
            Ability::Rouse => self.fighters[target].health == 0,
            Ability::Drink => self.bags[hero][target - first_item(hero)],
            Ability::Guard => true,
        }
    }
}

impl Fight for Plain {
    type Target = usize;

    #[inline(never)]
    fn fill(&self, row: &mut Row<usize>, hero: usize, (ability, noun): (Ability, Noun), turn: usize) {
        row.answer = Self::may_use(&self.fighters[hero], ability);
        if row.answer.is_err() {
            return;
        }
        let is_met = ability != Ability::Gamble || self.fighters[hero].health > 30;
        if !self.suits(hero, ability, cursor(noun, hero, turn)) {
            row.answer = Err(Refused::BadTarget);
        } else if !is_met {
            row.answer = Err(Refused::Unmet);
        }
        let candidates = match noun {
            Noun::Enemy => HEROES..FIGHTERS,
            Noun::Ally => 0..HEROES,
            Noun::Item => first_item(hero)..first_item(hero + 1),
            Noun::Nothing => return,
        };
        if is_met {
            row.targets.extend(candidates.filter(|&target| self.suits(hero, ability, target)));
        }
    }

    fn number(&self, &target: &usize) -> usize {
        target
    }
}

struct Ledger {
    world: World,
    /// The fighters and the items in bags, by number.
    actors: Vec<Actor>,
}

impl Ledger {
    fn new(fight: usize, mut world: World) -> Self {
        let [party, monsters] = [(); 2].map(|()| world.make(Make::new(Archetype::Side)).unwrap());
        let mut actors = Vec::new();
        for index in 0..FIGHTERS {
            let (archetype, team) =
                if index < HEROES { (Archetype::Hero, party) } else { (Archetype::Monster, monsters) };
            actors.push(world.make(Make::new(archetype).link(Link::Team, team)).unwrap());
        }
        for index in 0..FIGHTERS {
            let (actor, sheet) = (actors[index], fighter(fight, index));
            world.deal(actor, MAX_HEALTH - sheet.health.max(1)).unwrap();
            for (holds, effect) in
                [(sheet.hushed, Effect::Hushed), (sheet.hidden, Effect::Hidden), (sheet.poisoned, Effect::Poisoned)]
            {
                if holds {
                    world.apply(actor, effect).unwrap();
                }
            }
            if index < HEROES {
                world.set_pool(actor, Pool::Mana, sheet.mana).unwrap();
                if sheet.has_bow {
                    world.make_in(Make::new(Archetype::Bow), actor, Pile::Worn).unwrap();
                }
                if sheet.has_guarded {
                    world.act(actor, Ability::Guard, ()).unwrap();
                }
                for item in 0..ITEMS {
                    let archetype = if is_potion(fight, index, item) { Archetype::Potion } else { Archetype::Trinket };
                    actors.push(world.make_in(Make::new(archetype), actor, Pile::Bag).unwrap());
                }
            }
            if sheet.health == 0 {
                world.deal(actor, MAX_HEALTH).unwrap();
            }
        }
        assert_no_fault(&world);
        Self { world, actors }
    }
}

impl Fight for Ledger {
    type Target = Actor;

    #[inline(never)]
    fn fill(&self, row: &mut Row<Actor>, hero: usize, (ability, noun): (Ability, Noun), turn: usize) {
        let (who, is_aimed) = (self.actors[hero], !matches!(noun, Noun::Nothing));
        let aim = if is_aimed { Aim::at(self.actors[cursor(noun, hero, turn)]) } else { Aim::at(()) };
        row.answer = self.world.can(who, ability, aim).map_err(|denial| denial.reason());
        if is_aimed {
            row.targets.extend(self.world.targets(who, ability));
        }
    }

    fn number(&self, target: &Actor) -> usize {
        self.actors.iter().position(|actor| actor == target).expect("no command is aimed at a side or a bow")
    }
}
