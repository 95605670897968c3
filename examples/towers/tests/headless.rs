//! The game with no window: one update is one tick.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_ledger::{Happened, HotReloadPlugin, LedgerActor, LedgerFlight, Mirror, Reloaded};
use ledger_runtime::Handle;
use towers::rules::actors::{Creep, Keep, Plot, Tower};
use towers::rules::{self, Ability, Event, Tag};
use towers::{Ledger, ROAD, TILE};

struct Game {
    app: App,
    keep: Handle<Keep>,
}

impl Game {
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, towers::plugin)).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        app.update();
        let keep = app.world().resource::<Ledger>().all().next().unwrap();
        Self { app, keep }
    }

    fn ledger(&self) -> &Ledger {
        self.app.world().resource()
    }

    fn build(&mut self, ability: Ability, plot: usize) -> Handle<Tower> {
        let mut ledger = self.app.world_mut().resource_mut::<Ledger>();
        let plot = ledger.all::<Plot>().nth(plot).unwrap();
        ledger.act(self.keep, ability, plot).unwrap();
        ledger.all().last().unwrap()
    }

    fn call_wave(&mut self) {
        self.app.world_mut().resource_mut::<Ledger>().act(self.keep, Ability::CallWave, ()).unwrap();
    }

    fn tick<M: Message>(&mut self) -> Vec<M> {
        self.app.update();
        self.app.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }

    fn entities<C: Component>(&mut self) -> usize {
        self.app.world_mut().query::<&C>().iter(self.app.world()).count()
    }

    /// Ticks until the road is clear, and gives all that happened.
    fn fight_wave(&mut self) -> Vec<Happened> {
        let mut journal = Vec::new();
        while self.ledger().has(self.keep, Tag::UnderAttack) {
            journal.extend(self.tick());
            assert_eq!(self.entities::<LedgerActor>(), self.ledger().actors().count());
            assert_eq!(self.entities::<LedgerFlight>(), self.ledger().flights().count());
            assert!(self.ledger().clock().get() < 3000, "the wave never ended");
        }
        assert_eq!((self.ledger().fault_count(), self.ledger().journal_dropped()), (0, 0));
        journal
    }

    fn save_and_wait(&mut self, file: &Path, text: &str) -> Reloaded {
        fs::write(file, text).unwrap();
        let began = Instant::now();
        loop {
            std::thread::sleep(Duration::from_millis(50));
            if let Some(reloaded) = self.tick().pop() {
                return reloaded;
            }
            assert!(began.elapsed() < Duration::from_secs(30), "the change was never noticed");
        }
    }
}

fn copy_of_content() -> PathBuf {
    let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("content");
    _ = fs::remove_dir_all(&copy);
    fs::create_dir_all(&copy).unwrap();
    for file in fs::read_dir("content").unwrap().map(Result::unwrap) {
        fs::copy(file.path(), copy.join(file.file_name())).unwrap();
    }
    copy
}

#[test]
fn plays() {
    ledger_files::play::test::<rules::Catalog>("plays");
}

#[test]
fn two_towers_hold_the_first_wave() {
    let mut game = Game::new();
    game.build(Ability::BuildArcher, 1);
    game.build(Ability::BuildCannon, 4);
    game.call_wave();
    let journal = game.fight_wave();

    let deaths: Vec<_> = journal.iter().filter(|happened| happened.event() == Event::Died).collect();
    assert_eq!(deaths.len(), 8);
    assert!(deaths.iter().all(|death| death.place.is_some()), "a creep that has gone still has its last place");
    let keep = game.ledger().get(game.keep).unwrap();
    assert_eq!((keep.lives(), keep.gold()), (20.into(), (180 - 50 - 80 + 8 * 5 + 30).into()));
}

#[test]
fn with_no_towers_every_creep_reaches_the_keep() {
    let mut game = Game::new();
    game.call_wave();
    game.fight_wave();
    assert_eq!(game.ledger().get(game.keep).unwrap().lives(), 20 - 8);
}

#[test]
fn starting_again_in_the_middle_of_a_wave_leaves_nothing_behind() {
    let mut game = Game::new();
    let at_first = game.ledger().actors().count();
    game.build(Ability::BuildCannon, 0);
    game.call_wave();
    (0..90).for_each(|_| game.app.update());
    towers::start_again(&mut game.app.world_mut().resource_mut::<Ledger>()).unwrap();
    let keep = game.ledger().all().next().unwrap();
    game.keep = keep;
    game.call_wave();
    game.fight_wave();
    assert_eq!(game.entities::<LedgerActor>(), at_first);
    assert_eq!(game.ledger().get(game.keep).unwrap().gold(), 180 + 30);
}

#[test]
fn an_entity_follows_its_actor() {
    let mut game = Game::new();
    game.call_wave();
    (0..90).for_each(|_| game.app.update());
    let creep = game.ledger().all::<Creep>().next().unwrap();
    let walked = game.ledger().get(creep).unwrap().progress().to_f32();
    let entity = game.app.world().resource::<Mirror>().entity(creep).unwrap();
    let drawn = game.app.world().get::<Transform>(entity).unwrap().translation.truncate() / TILE;
    assert!(walked > 3.0 && drawn.distance(Vec2::from(ROAD[0]) + Vec2::X * walked) < 0.1, "{drawn} after {walked}");
}

#[test]
fn a_saved_file_changes_the_running_game_and_a_mistake_does_not() {
    let (mut game, content) = (Game::new(), copy_of_content());
    game.app.add_plugins(HotReloadPlugin::<rules::Catalog>::new(&content));
    let archer = game.build(Ability::BuildArcher, 1);
    game.call_wave();
    let tooltip = |game: &Game| game.ledger().meta(Ability::Arrow, "text").unwrap().shown_for(archer).to_string();
    let file = content.join("towers.csv");
    let text = fs::read_to_string(&file).unwrap();

    let reloaded = game.save_and_wait(&file, &text.replace("Arrow,11", "Arrow,99"));
    assert!(matches!(&reloaded, Reloaded::Done { dropped } if dropped.is_empty()), "{reloaded:?}");
    assert_eq!(tooltip(&game), "99 damage within 3.2");

    let reloaded = game.save_and_wait(&file, &text.replace("Arrow,11", "Arrow,Powr"));
    let names_it = |why: &str| why.contains("towers.csv:") && why.contains("Powr");
    assert!(matches!(&reloaded, Reloaded::Refused(why) if names_it(why)), "{reloaded:?}");
    assert_eq!(tooltip(&game), "99 damage within 3.2");

    game.fight_wave();
    assert_eq!(game.ledger().get(game.keep).unwrap().lives(), 20);
}
