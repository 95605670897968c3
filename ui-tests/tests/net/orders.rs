//! Random orders, chosen so that most are carried out and the fight goes on.

use ledger_runtime::*;

use crate::catalogs::Dice;

/// An order, with the catalog's names as text so that a transcript can be read.
#[derive(Clone, Debug)]
pub enum Order {
    Tick(u32),
    Make { archetype: Name, at: Option<Point>, team: Option<Actor>, friend: Option<Actor>, power: Option<f64> },
    MakeIn { archetype: Name, keeper: Actor, pile: Name },
    Destroy(Actor),
    Place(Actor, Point),
    PlaceAll(Vec<(Actor, Point)>),
    Move { item: Actor, keeper: Actor, pile: Name, to_top: bool },
    Shuffle(Actor, Name),
    Act { who: Actor, ability: Name, at: Target, through: Option<Actor> },
    Stop { who: Actor, by: Option<Actor> },
    Report(Flight, Actor),
    EndFlight(Flight, Option<Point>),
    KeepActing(Actor, Name, Actor),
    KeepGoing(Actor, Point),
    Halt(Actor),
    Deal(Actor, Amount),
    Heal(Actor, Amount),
    Gain(Actor, Name, Amount),
    Lose(Actor, Name, Amount),
    Revive(Actor, f64),
    Apply { to: Actor, effect: Name, by: Option<Actor>, ticks: Option<u64>, stacks: Option<i32>, dose: Option<Dose> },
    Remove { from: Actor, tag: Name, up_to: Option<u32>, stacks: Option<u32>, given_by: Option<Actor> },
    Raise { event: Name, of: Option<Actor>, amount: Amount },
    SetBase(Actor, Name, f64),
    SetPool(Actor, Name, f64),
    SetLink(Actor, Name, Option<Actor>),
    SetBoss(Option<Actor>),
    SetWorth(Actor, f64),
    SetElement(Actor, Name),
    SetHome(Actor, Point),
    Reseed(u64),
}

type Name = &'static str;

#[derive(Clone, Copy, Debug)]
pub enum Target {
    Nothing,
    Actor(Actor),
    Point(Point),
}

#[derive(Clone, Debug)]
pub struct Amount {
    pub amount: f64,
    pub tags: Vec<Name>,
    pub by: Option<Actor>,
}

#[derive(Clone, Copy, Debug)]
pub enum Dose {
    Set(f64),
    Add(f64),
}

const ABILITIES: [Name; 9] = ["Strike", "Strike", "Jab", "Bolt", "Bolt", "Drain", "Shout", "Blast", "Throw"];
const EFFECTS: [Name; 11] =
    ["Banner", "Beacon", "Halo", "Ward", "Venom", "Rush", "Hex", "Knack", "Guard", "Guard", "Temper"];
const POOLS: [Name; 5] = ["Health", "Mana", "Mana", "Shield", "Rage"];
const PILES: [Name; 2] = ["Bag", "Worn"];
pub const DOSED: [Name; 3] = ["Beacon", "Ward", "Venom"];
pub const TAGS: [Name; 6] = ["Boon", "Bane", "Swift", "Magic", "Fire", "Cold"];

pub fn id<I: Id>(world: &World<impl Catalog>, name: &str) -> I {
    world.id(name).unwrap_or_else(|| panic!("every catalog has {name}"))
}

impl Dice {
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// Mostly on a lattice, so that distances tie and fall on the edge of a reach.
    pub fn point(&mut self) -> Point {
        let (x, y) = (self.below(13) as f64 - 4.0, self.below(9) as f64 - 4.0);
        match self.below(12) {
            0 => Point::new(x * 9.0, y * 7.0),
            1 | 2 => Point::new(x * 0.731, y * 1.37),
            _ => Point::new(x, y),
        }
    }

    fn number(&mut self) -> f64 {
        self.pick(&[1.0, 2.0, 3.0, 5.0, 8.0, 12.5, 20.0, 40.0, 0.333333, 0.0])
    }
}

/// Who and what there is to give orders about.
#[derive(Default)]
pub struct Scene {
    pub teams: Vec<Actor>,
    /// Every actor, and some that have gone.
    pub anyone: Vec<Actor>,
    /// The fighters and imps that have not fallen.
    pub standing: Vec<Actor>,
    pub fighters: Vec<Actor>,
    pub fallen: Vec<Actor>,
    pub items: Vec<Actor>,
    /// Each pair of a fighter and an actor that is its enemy.
    pub feuds: Vec<(Actor, Actor)>,
    pub flights: Vec<Flight>,
}

impl Scene {
    pub fn of<C: Catalog>(world: &World<C>, gone: &[Actor]) -> Self {
        let mut scene = Self { anyone: world.actors().chain(gone.iter().copied()).collect(), ..Self::default() };
        for view in world.actors().filter_map(|actor| world.view(actor)) {
            match view.name() {
                "Team" => scene.teams.push(view.actor()),
                "Ring" | "Sword" => scene.items.push(view.actor()),
                _ if view.has(TagId::FALLEN) => scene.fallen.push(view.actor()),
                name => {
                    scene.standing.push(view.actor());
                    scene.fighters.extend((name != "Imp").then_some(view.actor()));
                }
            }
        }
        for &fighter in scene.fighters.iter().take(6) {
            let enemies = scene.standing.iter().filter(|&&other| world.are_enemies(fighter, other));
            scene.feuds.extend(enemies.take(4).map(|&enemy| (fighter, enemy)));
        }
        scene.flights = world.flights().map(|flight| flight.flight()).collect();
        scene
    }

    /// Usually one of those preferred, and now and then anyone at all.
    pub fn among(&self, preferred: &[Actor], dice: &mut Dice) -> Actor {
        if preferred.is_empty() || dice.one_in(12) { dice.pick(&self.anyone) } else { dice.pick(preferred) }
    }

    pub fn someone(&self, dice: &mut Dice) -> Actor {
        self.among(&self.standing, dice)
    }

    fn perhaps_someone(&self, one_in: usize, dice: &mut Dice) -> Option<Actor> {
        dice.one_in(one_in).then(|| self.someone(dice))
    }

    fn attacker_and_victim(&self, dice: &mut Dice) -> (Actor, Actor) {
        if self.feuds.is_empty() || dice.one_in(4) {
            return (self.among(&self.fighters, dice), self.someone(dice));
        }
        dice.pick(&self.feuds)
    }

    fn amount(&self, by: Actor, dice: &mut Dice) -> Amount {
        let kind = dice.one_in(2).then(|| dice.pick(&["Fire", "Cold", "Blunt"]));
        let tags = kind.into_iter().chain(dice.one_in(4).then(|| dice.pick(&TAGS[..4]))).collect();
        let amount = if dice.one_in(8) { 200.0 } else { dice.number() };
        Amount { amount, tags, by: (!dice.one_in(5)).then_some(by) }
    }

    /// The next order that makes an actor: the two teams first.
    pub fn recruit(&self, dice: &mut Dice) -> Order {
        if self.teams.len() < 2 {
            return Order::Make { archetype: "Team", at: None, team: None, friend: None, power: None };
        }
        if self.fighters.len() > 2 && dice.one_in(3) {
            let (archetype, pile) = (dice.pick(&["Ring", "Sword"]), dice.pick(&["Bag", "Worn", "Worn"]));
            return Order::MakeIn { archetype, keeper: self.someone(dice), pile };
        }
        let archetypes = ["Fighter", "Captain", "Imp"];
        Order::Make {
            archetype: dice.pick(if self.fighters.len() < 3 { &archetypes[..2] } else { &archetypes }),
            at: (!dice.one_in(16)).then(|| dice.point()),
            team: (!dice.one_in(16)).then_some(self.teams[self.standing.len() % 2]),
            friend: (!self.standing.is_empty() && !dice.one_in(4)).then(|| self.someone(dice)),
            power: dice.one_in(3).then(|| dice.number()),
        }
    }

    pub fn order(&self, dice: &mut Dice) -> Order {
        if self.teams.len() < 2 || (self.fighters.len() < 3 && dice.one_in(2)) {
            return self.recruit(dice);
        }
        let (who, whom) = self.attacker_and_victim(dice);
        if !self.flights.is_empty() && dice.one_in(10) {
            let flight = dice.pick(&self.flights);
            let at = dice.one_in(2).then(|| dice.point());
            return if dice.one_in(4) { Order::EndFlight(flight, at) } else { Order::Report(flight, whom) };
        }
        match dice.below(100) {
            0..24 => Order::Tick(dice.pick(&[1, 1, 2, 4])),
            24..44 => self.act(who, whom, dice),
            44..54 => Order::Deal(whom, self.amount(who, dice)),
            54..65 => self.apply(dice),
            65..68 => Order::Remove {
                from: whom,
                tag: if dice.one_in(3) { dice.pick(&TAGS[..2]) } else { dice.pick(&EFFECTS) },
                up_to: dice.one_in(5).then_some(1),
                stacks: dice.one_in(4).then_some(1),
                given_by: dice.one_in(6).then_some(who),
            },
            68..72 => Order::Place(self.someone(dice), dice.point()),
            72..75 => self.shift_crowd(dice),
            75..78 => self.recruit(dice),
            78..82 => Order::Move {
                item: self.among(&self.items, dice),
                keeper: self.someone(dice),
                pile: dice.pick(&PILES),
                to_top: dice.one_in(3),
            },
            82..84 if !self.fallen.is_empty() => Order::Revive(self.among(&self.fallen, dice), dice.number() * 3.0),
            _ => self.rare_order(who, whom, dice),
        }
    }

    fn act(&self, who: Actor, whom: Actor, dice: &mut Dice) -> Order {
        let ability = dice.pick(&ABILITIES);
        let at = match if dice.one_in(20) { dice.pick(&ABILITIES) } else { ability } {
            "Shout" | "Throw" => Target::Nothing,
            "Blast" => Target::Point(dice.point()),
            _ => Target::Actor(whom),
        };
        Order::Act { who, ability, at, through: dice.one_in(16).then(|| self.among(&self.items, dice)) }
    }

    fn apply(&self, dice: &mut Dice) -> Order {
        let effect = dice.pick(&EFFECTS);
        let doses = [Dose::Set(dice.number()), Dose::Add(dice.number())];
        Order::Apply {
            to: self.someone(dice),
            effect,
            by: self.perhaps_someone(2, dice),
            ticks: dice.one_in(4).then(|| dice.pick(&[1, 2, 5, 9, 300])),
            stacks: dice.one_in(4).then(|| dice.pick(&[2, 3, -1, 0])),
            dose: (DOSED.contains(&effect) && dice.one_in(2)).then(|| dice.pick(&doses)),
        }
    }

    fn shift_crowd(&self, dice: &mut Dice) -> Order {
        let count = 1 + dice.below(self.standing.len() + 1);
        Order::PlaceAll((0..count).map(|_| (self.someone(dice), dice.point())).collect())
    }

    fn rare_order(&self, who: Actor, whom: Actor, dice: &mut Dice) -> Order {
        match dice.below(22) {
            0 | 1 => Order::Heal(whom, self.amount(who, dice)),
            2 | 3 => Order::Gain(who, dice.pick(&POOLS), self.amount(whom, dice)),
            4 => Order::Lose(whom, dice.pick(&POOLS), self.amount(who, dice)),
            5 => Order::Destroy(if dice.one_in(2) { whom } else { self.among(&self.items, dice) }),
            6 => Order::Shuffle(who, dice.pick(&PILES)),
            7 => Order::Stop { who, by: self.perhaps_someone(2, dice) },
            8 => Order::KeepActing(who, dice.pick(&ABILITIES), whom),
            9 => Order::KeepGoing(who, dice.point()),
            10 if dice.one_in(2) => Order::Halt(who),
            10 => Order::Reseed(dice.below(9) as u64),
            11 | 12 => Order::Raise {
                event: dice.pick(&["Rang", "Turned"]),
                of: (!dice.one_in(5)).then_some(whom),
                amount: self.amount(who, dice),
            },
            13 | 14 => {
                Order::SetBase(whom, dice.pick(&["Power", "MaxHealth", "Size", "Sight", "Regen"]), dice.number())
            }
            15 => Order::SetPool(whom, dice.pick(&POOLS), dice.number()),
            16 | 17 => Order::SetLink(whom, "friend", (!dice.one_in(4)).then(|| self.someone(dice))),
            18 => Order::SetLink(whom, "team", (!dice.one_in(4)).then(|| dice.pick(&self.teams))),
            19 | 20 => Order::SetBoss((!dice.one_in(4)).then_some(whom)),
            _ => match dice.below(3) {
                0 => Order::SetWorth(whom, dice.number()),
                1 => Order::SetElement(whom, dice.pick(&TAGS)),
                _ => Order::SetHome(whom, dice.point()),
            },
        }
    }
}
