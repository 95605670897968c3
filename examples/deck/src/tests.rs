//! The game as a player meets it: keys go in, and a screen comes out.

use ledger_runtime::Value;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;

use crate::app::App;
use crate::run::{Run, Stage};
use crate::{rules, save, text, ui};

fn screen_of(app: &App, width: u16, height: u16) -> String {
    let Ok(mut terminal) = Terminal::new(TestBackend::new(width, height));
    let Ok(_) = terminal.draw(|frame| ui::draw(frame, app));
    terminal.backend().to_string()
}

fn screen(app: &App) -> String {
    screen_of(app, 130, 36)
}

#[track_caller]
fn assert_shows(app: &App, words: &str) {
    let screen = screen(app);
    assert!(screen.contains(words), "expected {words:?} on\n{screen}");
}

fn in_first_fight(seed: u64) -> App {
    let mut app = App::new(Run::new(seed), seed);
    assert_shows(&app, "Take one, and climb on.");
    app.press(KeyCode::Enter);
    app
}

/// Plays every card that it can, answers with whichever the cursor is on, and ends the turn unless that won the fight.
fn take_turn(app: &mut App) {
    let mut passed_over = 0;
    while app.run.hero().has(rules::Tag::InFight) && passed_over < app.run.picks().len() {
        let can_play = app.picked_order().is_ok();
        passed_over = if can_play { 0 } else { passed_over + 1 };
        app.press(if can_play { KeyCode::Enter } else { KeyCode::Right });
    }
    app.press(KeyCode::Char('e'));
}

fn pick(app: &mut App, card: &str) {
    let is_it = |&pick: &_| app.run.shown(pick).is_some_and(|(world, it)| text::name(&world.get(it).unwrap()) == card);
    let at = app.run.picks().iter().position(is_it).expect("it is among the picks");
    while app.cursor != at {
        app.press(KeyCode::Right);
    }
}

#[test]
fn plays() {
    ledger_files::play::test::<rules::Catalog>("plays");
}

#[test]
fn a_whole_fight_is_won_from_the_keyboard() {
    let mut app = in_first_fight(1);
    for words in ["floor 1 of 5", "Gnaw 6", "15/15", "draw 5  discard 0"] {
        assert_shows(&app, words);
    }
    for _ in 0..10 {
        take_turn(&mut app);
    }
    for words in [" falls.", "Take one, and climb on.", "Rest", "Hone"] {
        assert_shows(&app, words);
    }
    app.press(KeyCode::Enter);
    assert_shows(&app, "Gargoyle");
}

#[test]
fn runs_end_both_ways_without_a_fault_and_can_be_started_again() {
    let mut app = App::new(Run::new(1), 1);
    let mut endings = Vec::new();
    while !(endings.contains(&Stage::Won) && endings.contains(&Stage::Lost)) {
        assert!(endings.len() < 100, "every run ended alike");
        match app.run.stage() {
            Stage::Choosing => app.press(KeyCode::Enter),
            Stage::Fighting => take_turn(&mut app),
            ending => {
                assert_shows(&app, if ending == Stage::Won { "You have won!" } else { "Your lamp has gone out." });
                assert_eq!(app.run.world.fault_count(), 0);
                endings.push(ending);
                app.press(KeyCode::Char('n'));
            }
        }
    }
}

#[test]
fn the_forecast_is_what_happens() {
    let mut app = in_first_fight(1);
    let (before, checksum, shown) = (app.run.hero().health(), app.run.world.checksum(), screen(&app));
    assert_eq!(app.run.world.checksum(), checksum, "drawing changed the world");
    app.press(KeyCode::Char('e'));
    let lost = before - app.run.hero().health();
    assert!(shown.contains(&format!("end turn: lose {lost} ")), "lost {lost} after\n{shown}");
}

#[test]
fn tooltips_explain_a_stat_and_a_refusal() {
    let mut app = in_first_fight(1);
    for _ in 0..2 {
        app.run.world.make_in(rules::Archetype::Shatter, app.run.hero, rules::Pile::Hand).unwrap();
    }
    app.run.world.set_pool(app.run.hero, rules::Pool::Energy, 3).unwrap();
    pick(&mut app, "Shatter");
    app.press(KeyCode::Enter);
    assert_shows(&app, "Taken 1.5: base 1, x1.5 Exposed");
    assert_shows(&app, "Shatter hits Rat for 8.");
    pick(&mut app, "Shatter");
    assert_shows(&app, "(not enough Energy)");
    app.run.world.apply(app.run.hero, rules::Effect::Might).unwrap();
    assert_shows(&app, "Deal 9. Apply 2 Exposed.");
}

#[test]
fn a_card_s_choice_is_answered_from_the_keyboard_even_after_a_save() {
    let mut app = in_first_fight(1);
    app.run.world.make_in(rules::Archetype::Glimmer, app.run.hero, rules::Pile::Hand).unwrap();
    pick(&mut app, "Glimmer");
    app.press(KeyCode::Enter);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.json");
    save::write(&path, &app.run).unwrap();

    let mut app = App::new(save::read(&path).unwrap().unwrap(), 0);
    let Value::Archetype(second) = app.run.picks()[1] else { panic!("an archetype is on offer") };
    for words in ["Glimmer: pick a card.", app.run.world.name(second)] {
        assert_shows(&app, words);
    }
    for key in [KeyCode::Char('e'), KeyCode::Right, KeyCode::Enter] {
        assert_eq!((app.run.stage(), app.run.picks().len()), (Stage::Choosing, 3));
        app.press(key);
    }
    let found = app.run.views(app.run.hero().hand()).pop().unwrap();
    assert_eq!((app.run.stage(), found.archetype(), found.price()), (Stage::Fighting, second, 0.into()));
}

#[test]
fn a_resumed_run_goes_on_as_the_first_would_have() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.json");
    assert!(save::read(&path).unwrap().is_none());

    let mut app = in_first_fight(3);
    app.press(KeyCode::Char('e'));
    save::write(&path, &app.run).unwrap();
    let mut resumed = App::new(save::read(&path).unwrap().unwrap(), 0);
    take_turn(&mut app);
    take_turn(&mut resumed);
    assert_eq!(resumed.run.world.checksum(), app.run.world.checksum());

    let json = std::fs::read(&path).unwrap();
    std::fs::write(&path, &json[..json.len() / 2]).unwrap();
    assert!(save::read(&path).is_err());
}

#[test]
fn it_fits_a_small_terminal_and_says_when_it_cannot() {
    let mut app = in_first_fight(1);
    assert!(screen_of(&app, 80, 24).contains("Gnaw 6"));
    assert!(screen_of(&app, 79, 24).contains("needs 80 columns"));
    app.press(KeyCode::Char('d'));
    assert!(screen_of(&app, 80, 24).contains("4 × Jab"));
}
