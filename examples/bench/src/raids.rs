//! `batch`: how many fights of the raid `ledger batch` runs in a second of CPU time.

use std::path::Path;

use ledger_files::internal::play::Playable;
use ledger_files::internal::report::{Design, Keeping, Study};
use ledger_files::internal::{Catalogs, Reader};

use crate::measure::{median, timed};

const FIGHTS: u64 = 40;

/// What it should reach.
pub const GOAL: f64 = 1000.0;

pub fn fights_a_second(rounds: usize) -> Result<f64, String> {
    let play = Path::new(env!("CARGO_MANIFEST_DIR")).join("../raid/balance/fight.play");
    let compiled = Catalogs::default().play(&mut Reader::new(), &play).map_err(|cause| cause.to_string())?;
    let playables = [Playable::load(compiled)];
    let mut study = Study::new(Design::default(), &playables, Keeping::default());
    let mut seeds = 1..;
    let mut round = || seeds.by_ref().take(FIGHTS as usize).for_each(|seed| study.run(&playables, seed, || {}));
    let nanoseconds = median((0..rounds).map(|_| timed(&mut round)));
    if study.has_failures() { Err("batch: a fight failed".to_owned()) } else { Ok(FIGHTS as f64 * 1e9 / nanoseconds) }
}
