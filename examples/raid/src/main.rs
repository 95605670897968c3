//! Five raiders fight the Tidemother. All the rules are in `content/`: this program leads the raid and reports on it.

mod fight;
mod leader;
mod record;
mod report;
#[cfg(test)]
mod tests;

mod rules {
    ledger_macros::ledger!("content");
}

use std::error::Error;
use std::io;

use clap::Parser;

use fight::Fight;
use leader::Leader;
use record::Record;

/// Fights the Tidemother, and prints what happened.
#[derive(Parser)]
struct Options {
    /// The same seed gives the same fight.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How well the raid is led.
    #[arg(long, value_enum, default_value_t = Leader::Careful)]
    leader: Leader,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let (fight, record) = fight_it_out(options.seed, options.leader)?;
    match report::write(&mut anstream::stdout(), &fight, &record) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

// ANCHOR: loop
fn fight_it_out(seed: u64, leader: Leader) -> Result<(Fight, Record), Box<dyn Error>> {
    let (mut fight, mut record) = (Fight::new(seed)?, Record::default());
    while !fight.is_over() {
        leader.give_orders(&mut fight)?;
        fight.world.tick();
        record.take_from(&mut fight);
    }
    Ok((fight, record))
}
// ANCHOR_END: loop
