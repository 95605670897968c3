//! The game as a player meets it: keys go in, and a screen comes out.

use ledger_runtime::{Order, Recording};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;

use crate::app::App;
use crate::game::{Game, Rules};
use crate::rules::{self, Ability, Pool, Tag};
use crate::{foe, ui};

fn screen(app: &App<impl Rules>) -> String {
    let Ok(mut terminal) = Terminal::new(TestBackend::new(120, 28));
    let Ok(_) = terminal.draw(|frame| ui::draw(frame, app));
    terminal.backend().to_string()
}

#[track_caller]
fn assert_shows(app: &App<impl Rules>, words: &str) {
    let screen = screen(app);
    assert!(screen.contains(words), "expected {words:?} on\n{screen}");
}

fn start<C: Rules>(rules: C, seed: u64) -> App<C> {
    App::new(Game::new(rules, seed).unwrap())
}

/// Gives an order by the keys that a player would press.
fn press_for(app: &mut App<impl Rules>, order: &Order) {
    let digit = |place: usize| KeyCode::Char((b'1' + place as u8) as char);
    match *order {
        Order::Act { ability, .. } if ability == Ability::EndTurn => app.press(KeyCode::Char('e')),
        Order::Act { ability, .. } => {
            app.press(digit(app.abilities().iter().position(|&it| it == ability).unwrap())).unwrap();
            while app.aimed_order() != Some(order) {
                app.press(KeyCode::Tab).unwrap();
            }
            app.press(KeyCode::Enter)
        }
        _ => app.press(digit(app.legal.iter().position(|it| it == order).unwrap())),
    }
    .unwrap();
}

fn legal(app: &App<impl Rules>, wanted: Ability) -> Option<Order> {
    app.legal.iter().find(|order| matches!(order, Order::Act { ability, .. } if *ability == wanted)).cloned()
}

/// The squad plays as its foes do, until it is the player's turn and the condition holds.
fn play_until<C: Rules>(app: &mut App<C>, is_done: impl Fn(&App<C>) -> bool) {
    for _ in 0..600 {
        if !app.awaits_key() {
            app.go_on().unwrap();
        } else if is_done(app) {
            return;
        } else {
            let active = app.game.active().unwrap_or_else(|| panic!("the game is over\n{}", screen(app)));
            let order = legal(app, Ability::Descend).unwrap_or_else(|| foe::best_order(&app.game, active));
            press_for(app, &order);
        }
    }
    panic!("the game goes nowhere\n{}", screen(app));
}

#[test]
fn plays() {
    ledger_files::play::test::<rules::Catalog>("plays");
}

#[test]
fn a_whole_floor_is_played_replayed_and_left_with_the_same_squad() {
    let mut app = start(rules::Catalog, 3);
    play_until(&mut app, |app| legal(app, Ability::Descend).is_some());
    let log: Vec<_> = app.game.log.iter().map(ToString::to_string).collect();
    assert_eq!(log.iter().filter(|line| line.starts_with(['H', 'G']) && line.ends_with(" dies.")).count(), 5);

    let recording: Recording = serde_json::from_str(&serde_json::to_string(app.game.recording()).unwrap()).unwrap();
    let mut replay = recording.replay(rules::Catalog, |lost| panic!("{lost}")).unwrap();
    replay.finish().unwrap();
    assert_eq!(replay.world().checksum(), app.game.shown().checksum());
    app.press(KeyCode::Char('r')).unwrap();
    assert_shows(&app, "floor 1: replay");
    assert_eq!(app.stills.back().unwrap().1, app.game.log);
    app.press(KeyCode::Esc).unwrap();

    let squad = |app: &App<rules::Catalog>| -> Vec<_> {
        let world = app.game.shown();
        let soldiers = world.query().having(Tag::Squad).iter().map(|soldier| world.get(soldier).unwrap());
        let affixes = |weapon| world.view(weapon).unwrap().effects().map(|it| it.effect()).collect::<Vec<_>>();
        soldiers.map(|it| (it.archetype(), it.pool(Pool::Health), it.held().map(affixes).collect::<Vec<_>>())).collect()
    };
    let upstairs = squad(&app);
    let descend = legal(&app, Ability::Descend).unwrap();
    press_for(&mut app, &descend);
    assert_shows(&app, "floor 2");
    assert_eq!(squad(&app), upstairs);
}

#[test]
fn a_shot_shows_its_odds_and_can_be_taken_back() {
    let mut app = start(rules::Catalog, 2);
    play_until(&mut app, |app| legal(app, Ability::Shoot).is_some());
    let (before, shot) = (app.game.shown().checksum(), legal(&app, Ability::Shoot).unwrap());
    let place = app.abilities().iter().position(|&it| it == Ability::Shoot).unwrap();
    app.press(KeyCode::Char((b'1' + place as u8) as char)).unwrap();
    assert_shows(&app, "% to hit, for ");
    assert_eq!(app.game.shown().checksum(), before);

    press_for(&mut app, &shot);
    assert_ne!(app.game.shown().checksum(), before);
    app.press(KeyCode::Char('u')).unwrap();
    assert_eq!(app.game.shown().checksum(), before);
    app.press(KeyCode::Char('e')).unwrap();
    assert_eq!(app.game.replay().unwrap().last().unwrap().0.checksum(), app.game.shown().checksum());
}

#[test]
fn the_log_gives_the_reasons_for_a_hit() {
    let mut app = start(rules::Catalog, 1);
    let sapper = app.game.shown().query().having(Tag::Sapper).first().unwrap();
    app.give(&Order::deal(sapper, 14)).unwrap();
    assert_shows(&app, "Sapper takes 12 from nowhere.  Plating 14 → 12");
}

#[test]
fn the_computer_does_not_foresee_the_dice() {
    let mut app = start(rules::Catalog, 2);
    play_until(&mut app, |app| legal(app, Ability::Shoot).is_some());
    let (actor, game) = (app.game.active().unwrap(), &mut app.game);
    let chosen = foe::best_order(game, actor);
    for seed in 0..5 {
        game.world.lend(&mut game.map).reseed(seed);
        assert_eq!(foe::best_order(game, actor), chosen);
    }
}

#[test]
fn a_mod_gives_the_medic_an_ability_and_a_choice_waits_for_its_key() {
    let mut app = start(crate::modded(&["mods".into()]).unwrap(), 1);
    play_until(&mut app, |app| legal(app, Ability::Tend).is_some());
    assert_shows(&app, "Smoke");
    let tend = legal(&app, Ability::Tend).unwrap();
    press_for(&mut app, &tend);
    assert_shows(&app, "2 Padding: Halves the next hit");
    app.press(KeyCode::Char('2')).unwrap();
    assert_eq!(app.game.shown().query().having(Tag::Padding).count(), 1);
}
