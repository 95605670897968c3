//! Joining the records of two worlds that run the same rules, and share no handle.

use alloc::vec::Vec;

use crate::save::{held::Held, record::Record};

/// The parts of a save, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Heading,
    Roll,
    Piles,
    Actors,
    Flights,
    Bodies,
}

/// In each part the newcomers' records come after the world's own, which keeps its clock, its dice and its links.
pub(super) fn merge(mut own: Vec<Held>, coming: Vec<Held>) -> Vec<Held> {
    let is_linked = |name: &str| own.iter().any(|record| matches!(record, Record::Global(own, _) if **own == *name));
    let (mut newcomers, mut counts, mut latest) = (Vec::new(), (0, 0), 0);
    for (part, record) in in_parts(coming) {
        match &record {
            Record::World(_, _, _, births, flights) => counts = (*births, *flights),
            Record::Serials(serial) => latest = *serial,
            Record::Global(name, _) if is_linked(name) => {}
            Record::Stream(..) => {}
            // What lines said matters only under a patch.
            _ if part == Part::Heading => {}
            _ => newcomers.push((part, record)),
        }
    }
    for record in &mut own {
        match record {
            Record::World(_, _, _, births, flights) => (*births, *flights) = counts,
            Record::Serials(serial) => *serial = latest,
            _ => {}
        }
    }
    let mut all: Vec<_> = in_parts(own).chain(newcomers).collect();
    all.sort_by_key(|&(part, _)| part);
    all.into_iter().map(|(_, record)| record).collect()
}

fn in_parts(records: Vec<Held>) -> impl Iterator<Item = (Part, Held)> {
    records.into_iter().scan(Part::Heading, |part, record| {
        *part = match record {
            Record::Stream(..) | Record::Actor(..) => Part::Roll,
            Record::Global(..) | Record::Piled(..) | Record::Once(..) => Part::Piles.max(*part),
            Record::About(..) => Part::Actors,
            Record::Flight(..) => Part::Flights,
            Record::Paused(..) => Part::Bodies,
            _ => *part,
        };
        Some((*part, record))
    })
}
