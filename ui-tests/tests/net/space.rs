//! A space of the game's own, which some seeds lend to their world.

use ledger_runtime::{Actor, FactId, Located, Number, Point, Space};

/// A yard with a wall along x = 5 that hides and halts, a pit that no one stands in, and distances by city blocks.
pub struct Yard;

fn is_beyond_the_wall(point: Point) -> bool {
    point.x() > Number::from(5)
}

impl Space for Yard {
    fn fact(&self, _: FactId, first: Actor, second: Actor) -> Number {
        Number::from(if first == second { 0.5 } else { 2.0 })
    }

    fn distance(&self, from: Located, to: Located) -> Option<Number> {
        let apart = |axis: fn(Point) -> Number| (axis(from.point()) - axis(to.point())).millionths().abs();
        Some(Number::from_millionths(apart(Point::x) + apart(Point::y)))
    }

    fn sees(&self, watcher: Located, seen: Located) -> bool {
        is_beyond_the_wall(watcher.point()) == is_beyond_the_wall(seen.point())
    }

    fn stand(&mut self, _: Actor, at: Point) -> Option<Point> {
        (at.y() != Number::from(-3)).then_some(at)
    }

    fn shove(&mut self, _: Actor, from: Point, to: Point) -> Point {
        if is_beyond_the_wall(from) == is_beyond_the_wall(to) { to } else { from }
    }
}

/// Runs the same code on a world, or on what `$lent` makes of it. No public trait covers both types.
macro_rules! in_space {
    ($has_yard:expr, $world:ident or $lent:expr, $code:expr) => {
        if $has_yard {
            let $world = $lent;
            $code
        } else {
            $code
        }
    };
}
pub(crate) use in_space;
