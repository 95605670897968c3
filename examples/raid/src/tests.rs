use crate::leader::Leader;
use crate::{fight_it_out, report, rules};

fn printed(seed: u64, leader: Leader) -> String {
    let (fight, record) = fight_it_out(seed, leader).unwrap();
    assert_eq!((fight.world.fault_count(), fight.world.journal_dropped()), (0, 0));
    let mut out = anstream::StripStream::new(Vec::new());
    report::write(&mut out, &fight, &record).unwrap();
    String::from_utf8(out.into_inner()).unwrap()
}

#[test]
fn plays() {
    ledger_files::play::test::<rules::Catalog>("plays");
}

#[test]
fn a_kill_goes_through_every_phase_with_taunts_and_interrupts() {
    let report = printed(1, Leader::Careful);
    for words in ["HighTide", "Tempest", "Guardian taunts", "Rogue interrupts Deluge", "Tidecaller dies", "A kill"] {
        assert!(report.contains(words), "expected {words:?} in\n{report}");
    }
}

#[test]
fn the_seed_decides_the_fight() {
    assert_eq!(printed(2, Leader::Careful), printed(2, Leader::Careful));
    assert_ne!(printed(2, Leader::Careful), printed(3, Leader::Careful));
}

#[test]
fn standing_orders_win_fights() {
    let kills = |leader| (1..=12).filter(|&seed| fight_it_out(seed, leader).unwrap().0.is_won()).count();
    let (careful, careless) = (kills(Leader::Careful), kills(Leader::Careless));
    assert!(careful >= 9 && careless <= 5, "of 12, a careful leader won {careful} and a careless one {careless}");
}
