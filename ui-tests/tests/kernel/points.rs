//! What a game is asked and told about points.

use ledger_runtime::{Actor, FactId, Make, Number, Party, Point, Space};

use crate::Outcome;
use rules::{Ability, Archetype, Stat, World};

mod rules {
    ledger_macros::ledger! {
        stat OfActor
        stat OfPoint
        stat Gap
        fact Height
        command Flash
        link pal
        ability Survey
          set holder.OfActor = fact(Height, holder, holder)
          set holder.OfPoint = fact(Height, holder, point(7, 2))
          request Flash point(7, 2) by 3
          request Flash holder
        effect Pacing
          after Place of holder
            set holder.Gap = distance(holder, holder.pal)
        archetype Unit
          has Pacing
          grants Survey
    }
}

/// It knows only of actors.
struct Flat;

impl Space for Flat {
    fn fact(&self, _: FactId, _: Actor, _: Actor) -> Number {
        5.into()
    }
}

/// The ground rises along the first axis.
struct Slope;

impl Space for Slope {
    fn fact_about(&self, _: FactId, _: Party, second: Party) -> Number {
        second.point().map_or(Number::ZERO, Point::x)
    }
}

#[test]
fn a_space_is_asked_about_points_only_if_it_answers_for_them() -> Outcome {
    for (space, expected) in [(&mut Flat as &mut dyn Space, [5, 0]), (&mut Slope, [4, 7])] {
        let mut world = World::new(1);
        let anna = world.make_at(Make::new(Archetype::Unit), (4, 0))?;
        world.lend(space).act(anna, Ability::Survey, ())?;
        assert_eq!(
            [Stat::OfActor, Stat::OfPoint].map(|stat| world.stat(anna, stat)),
            expected.map(|it| Some(it.into()))
        );
    }
    Ok(())
}

#[test]
fn a_request_at_a_point_has_its_requester_as_subject() -> Outcome {
    let mut world = World::new(1);
    let anna = world.make_at(Make::new(Archetype::Unit), (4, 0))?;
    world.act(anna, Ability::Survey, ())?;
    let requests: Vec<_> = world.drain_requests().map(|it| (it.subject(), it.point(), it.amount().floor())).collect();
    assert_eq!(requests, [(anna, Some(Point::new(7, 2)), 3), (anna, None, 1)]);
    Ok(())
}

#[test]
fn an_order_places_all_its_actors_before_any_rule_hears() -> Outcome {
    let mut world = World::new(1);
    let boris = world.make_at(Make::new(Archetype::Unit), (1, 0))?;
    let anna = world.make_at(Make::new(Archetype::Unit).link(rules::Link::Pal, boris), (0, 0))?;
    world.place_all([(anna, (10, 0)), (boris, (13, 0))]);
    assert_eq!(world.stat(anna, Stat::Gap), Some(3.into()));
    Ok(())
}
