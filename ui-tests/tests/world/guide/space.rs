use ledger_runtime::{Actor, FactId, Located, Number, Point, Refused, Space};

use super::duel;
use super::rules::{Ability, Fact, Pool};
use crate::Outcome;

// ANCHOR: space
/// A board of squares, on which a diagonal step is as long as a straight one.
struct Board {
    in_cover: Vec<Actor>,
}

impl Space for Board {
    fn distance(&self, from: Located, to: Located) -> Option<Number> {
        let (from, to) = (from.point(), to.point());
        Some((to.x() - from.x()).to_f64().abs().max((to.y() - from.y()).to_f64().abs()).into())
    }

    // On 8 squares by 8, no distance is as much as 3 shorter than the straight line.
    fn margin(&self) -> Number {
        3.into()
    }

    fn would_stand(&self, _: Actor, at: Point) -> Option<Point> {
        let (x, y) = (at.x().floor(), at.y().floor());
        ((0..8).contains(&x) && (0..8).contains(&y)).then(|| Point::new(x, y))
    }

    fn fact(&self, fact: FactId, _: Actor, second: Actor) -> Number {
        if fact == Fact::Cover && self.in_cover.contains(&second) { 0.5.into() } else { Number::ZERO }
    }
}
// ANCHOR_END: space

#[test]
fn a_board() -> Outcome {
    let (mut world, anna, boris) = duel()?;
    // ANCHOR: lending
    let mut board = Board { in_cover: vec![boris.into()] };
    world.lend(&mut board).place(boris, (3.5, 3.5))?;
    assert_eq!(world.lend(&mut board).place(boris, (9, 0)), Err(Refused::NoPlace));

    assert!(world.show(&board).can(anna, Ability::Hit, boris).is_ok());
    assert!(world.can(anna, Ability::Hit, boris).is_err(), "on the plane he is 4.24 away");
    // ANCHOR_END: lending
    assert_eq!(world.get(boris).and_then(|hero| hero.place()), Some(Point::new(3, 3)));
    assert_eq!(world.show(&board).query().enemies_of(anna).within(3, anna).count(), 1);

    // ANCHOR: flights
    world.act(anna, Ability::Throw, ())?;
    let axe = world.flights().find(|flight| flight.is_moved_by_game()).ok_or("nothing was thrown")?.flight();

    // Later, the game's physics sees the axe touch Boris, and then a wall.
    world.lend(&mut board).report_meeting(axe, boris)?;
    assert_eq!(world.report_meeting(axe, boris), Err(Refused::AlreadyMet));
    assert!(world.flight(axe).is_some_and(|axe| axe.met().eq([boris])));
    world.end_flight_at(axe, (7, 7))?;
    // ANCHOR_END: flights
    assert_eq!(world.pool(boris, Pool::Health), Some(96.into()));
    assert!(world.flight(axe).is_none());
    Ok(())
}
