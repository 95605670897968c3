//! Cutting a bundle's ties to the actors that are not in it. What is left of such an actor is a handle that has gone.

use alloc::{collections::BTreeSet, vec::Vec};

use super::{Placing, actors_in};
use crate::{
    Actor, Number, Point,
    save::{
        error::{Dropped, DroppedKind},
        held::Held,
        record::{Datum, Origin, Record},
    },
};

pub(super) fn sever(
    records: &[Held],
    left: &[Actor],
    mut placing: Option<Placing<'_>>,
    dropped: &mut dyn FnMut(Dropped<'_>),
) -> Vec<Held> {
    let (present, left): (BTreeSet<_>, BTreeSet<_>) = (actors_in(records).collect(), left.iter().collect());
    let is_absent = |actor: &Actor| !present.contains(actor);
    let piled = records.iter().filter_map(|record| match record {
        Record::Piled(keeper, _, item) if !is_absent(keeper) => Some(*item),
        _ => None,
    });
    let (piled, mut kept): (BTreeSet<_>, _) = (piled.collect(), Vec::new());
    let starts_anew = |record: &Held| matches!(record, Record::About(..) | Record::Flight(..) | Record::Paused(..));
    for group in records.chunk_by(|_, next| !starts_anew(next)) {
        let owner = match group[0] {
            Record::About(actor) | Record::Flight(_, _, [actor, ..], ..) | Record::Paused(_, _, _, actor, ..) => {
                Some(actor)
            }
            _ => None,
        };
        let mut tell = |kind, name: &str, actor: Option<Actor>| dropped(Dropped { kind, name, actor: actor.or(owner) });
        let lacks_chooser =
            || group.iter().any(|record| matches!(record, Record::Choice(chooser, ..) if is_absent(chooser)));
        match &group[0] {
            Record::Paused(name, ..) if lacks_chooser() => tell(DroppedKind::Body, name, None),
            // Its course is through the world that was left.
            Record::Flight(_, name, ..) if placing.is_some() => tell(DroppedKind::Flight, name, None),
            _ => {
                for record in group {
                    match record {
                        Record::Link(name, to) if is_absent(to) => tell(DroppedKind::Link, name, None),
                        Record::Piled(keeper, name, item) if is_absent(keeper) => {
                            tell(DroppedKind::Pile, name, Some(*item))
                        }
                        Record::KeepsActing(name, target) if left.contains(target) => {
                            tell(DroppedKind::Order, name, None)
                        }
                        Record::KeepsGoing(_) if placing.is_some() => tell(DroppedKind::Order, "going", None),
                        Record::Reaches(_, _, actor) | Record::Offers(Datum::Actor(actor)) if is_absent(actor) => {}
                        Record::Actor(actor, name, place) if !piled.contains(actor) => {
                            let place = placing.as_mut().map_or(*place, |placing| {
                                let old = place
                                    .map(|place| Point::from(<(_, _, _)>::from(place.map(Number::from_millionths))));
                                placing(*actor, old).map(|new| [new.x(), new.y(), new.z()].map(Number::millionths))
                            });
                            kept.push(Record::Actor(*actor, name.clone(), place));
                        }
                        _ => kept.push(record.clone()),
                    }
                    match record {
                        Record::Var(name, Datum::Actor(actor)) if left.contains(actor) => {
                            tell(DroppedKind::Var, name, None)
                        }
                        Record::Effect(name, Origin::Applied, source, ..) if left.contains(source) => {
                            tell(DroppedKind::Source, name, None);
                        }
                        _ => {}
                    }
                }
            }
        }
    }
    kept
}
