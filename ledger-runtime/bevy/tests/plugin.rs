//! The plugin in an app with no window. The tower defence's tests cover the fixed timestep.

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_ledger::{Happened, LedgerActor, LedgerPlugin, Mirror, Restarted};
use ledger_runtime::{Actor, Point, SavedWorld, Space};

mod rules {
    ledger_macros::ledger!(
        r"
        rate 10
        stat Speed default 10
        pace Speed
        pool Health max 20
        damage Health
        archetype Scout
          full Health
        archetype Tent
    "
    );
}
use rules::Archetype;

type Ledger = bevy_ledger::Ledger<rules::Catalog>;

// ANCHOR: space
#[derive(Resource)]
struct Level {
    wall: i32,
}

impl Space for Level {
    fn would_shove(&self, _: Actor, from: Point, to: Point) -> Point {
        if to.x() < self.wall { to } else { from }
    }
}

fn plugin_in_3d() -> LedgerPlugin<rules::Catalog> {
    let plugin = LedgerPlugin::new(1, rules::World::ROOM.with_journal(64));
    plugin.with_space::<Level>().with_axes(Vec3::X, Vec3::NEG_Z, Vec3::Y).with_scale(2.0)
}
// ANCHOR_END: space

fn app(plugin: LedgerPlugin<rules::Catalog>) -> (App, Actor) {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, plugin)).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let scout = ledger(&mut app).make_at(Archetype::Scout, (0, 1)).unwrap();
    (app, scout)
}

fn ledger(app: &mut App) -> Mut<'_, Ledger> {
    app.world_mut().resource_mut()
}

fn frame<M: Message>(app: &mut App) -> Vec<M> {
    app.update();
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

fn entity(app: &App, actor: Actor) -> Entity {
    app.world().resource::<Mirror>().entity(actor).unwrap()
}

#[test]
fn ticks_wait_for_the_space_and_then_ask_it() {
    let (mut app, scout) = app(plugin_in_3d());
    ledger(&mut app).keep_going(scout, (9, 1)).unwrap();
    (0..3).for_each(|_| app.update());
    assert_eq!(ledger(&mut app).clock().get(), 0);

    app.insert_resource(Level { wall: 4 });
    (0..9).for_each(|_| app.update());
    assert_eq!(ledger(&mut app).view(scout).unwrap().place(), Some(Point::new(3, 1)));
    let translation = app.world().get::<Transform>(entity(&app, scout)).unwrap().translation;
    assert_eq!(translation, Vec3::new(6.0, 0.0, -2.0));
    assert_eq!(app.world().resource::<Mirror>().place(translation), Point::new(3, 1));
}

#[test]
fn by_hand_no_tick_runs_but_an_order_shows_in_its_own_frame() {
    let (mut app, scout) = app(LedgerPlugin::new(1, rules::World::ROOM.with_journal(64)).ticked_by_hand());
    (0..3).for_each(|_| _ = frame::<Happened>(&mut app));
    ledger(&mut app).place(scout, (5, 5)).unwrap();
    ledger(&mut app).deal(scout, 3).unwrap();
    let happened = frame::<Happened>(&mut app);
    assert_eq!(
        Vec::from_iter(happened.iter().map(|it| (it.amount(), it.place))),
        [(3.into(), Some(Vec3::new(5., 5., 0.)))]
    );
    assert_eq!(app.world().get::<Transform>(entity(&app, scout)).unwrap().translation, Vec3::new(5., 5., 0.));
    assert_eq!(ledger(&mut app).clock().get(), 0);
}

#[test]
fn a_reset_or_a_load_gives_each_actor_a_new_entity() {
    let (mut app, scout) = app(LedgerPlugin::new(1, rules::World::ROOM).ticked_by_hand());
    assert!(frame::<Restarted>(&mut app).is_empty());
    let (first, saved) = (entity(&app, scout), SavedWorld::from(ledger(&mut app).save()));

    ledger(&mut app).reset(2);
    assert_eq!(ledger(&mut app).make(Archetype::Tent), Ok(scout), "the handle is given out again");
    assert_eq!(frame::<Restarted>(&mut app).len(), 1);
    let second = entity(&app, scout);
    assert!(app.world().get_entity(first).is_err());

    ledger(&mut app).open(&saved, |_| {}).unwrap();
    assert_eq!(frame::<Restarted>(&mut app).len(), 1);
    assert!(app.world().get_entity(second).is_err());
    assert_eq!(app.world_mut().query::<&LedgerActor>().iter(app.world()).count(), 1);
}

#[cfg(feature = "hot-reload")]
#[test]
fn a_change_in_any_of_the_folders_reloads_them_all() {
    use bevy_ledger::{HotReloadPlugin, Reloaded};

    let folders = ["game", "mods"].map(|name| std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
    for folder in &folders {
        _ = std::fs::remove_dir_all(folder);
        std::fs::create_dir_all(folder).unwrap();
    }
    std::fs::write(folders[0].join("game.ledger"), "pool Health max 20\narchetype Scout\n  full Health\n").unwrap();
    let (mut app, scout) = app(LedgerPlugin::new(1, rules::World::ROOM).ticked_by_hand());
    app.add_plugins(HotReloadPlugin::<rules::Catalog>::new(&folders[0]).and(&folders[1]));
    std::fs::write(folders[1].join("brave.ledger"), "tags Brave\nextend archetype Scout\n  tags Brave\n").unwrap();
    let reloaded = (0..1000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        frame::<Reloaded>(&mut app).pop()
    });
    assert!(matches!(reloaded, Some(Reloaded::Done { .. })), "{reloaded:?}");
    let ledger = ledger(&mut app);
    assert!(ledger.has(scout, ledger.id::<ledger_runtime::TagId>("Brave").unwrap()));
}
