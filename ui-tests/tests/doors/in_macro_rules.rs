//! The macro, called by other macros.

use ledger_runtime::Number;

macro_rules! passes_lines {
    ($($lines:tt)*) => { ledger_macros::ledger! { $($lines)* } };
}

macro_rules! passes_path {
    ($path:literal) => {
        ledger_macros::ledger!($path);
    };
}

macro_rules! fills_in {
    ($archetype:ident, $stat:ident, $base:expr, $bonus:literal) => {
        ledger_macros::ledger! {
            stat $stat
            effect Strong
              $stat + $bonus
            archetype $archetype
              base $stat $base
              has Strong
        }
    };
}

macro_rules! adds_lines {
    ($($lines:tt)*) => {
        ledger_macros::ledger! {
            stat Might
            $($lines)*
            archetype Ogre
              has Strong
        }
    };
}

macro_rules! repeats {
    ($($stat:ident = $default:literal),*) => {
        ledger_macros::ledger! {
            $(
            stat $stat default $default
            )*
            archetype Ogre
        }
    };
}

macro_rules! ogre {
    ($getter:ident) => {{
        let mut world = World::new(1);
        let ogre = world.make(actors::Ogre::default()).unwrap();
        let value: Number = world.get(ogre).unwrap().$getter();
        value
    }};
}

#[test]
fn lines_are_passed_on() {
    passes_lines! {
        stat Might
        archetype Ogre
          base Might 7
    }
    assert_eq!(ogre!(might), 7);
}

#[test]
fn a_path_is_passed_on() {
    passes_path!("tests/doors/content");
    assert_eq!(Ability::all(), [Ability::Hit]);
}

#[test]
fn names_and_numbers_are_filled_in() {
    fills_in!(Ogre, Might, 2 * (3 + 1), 5);
    assert_eq!(ogre!(might), 13);
}

#[test]
fn lines_join_those_of_the_outer_macro() {
    adds_lines! {
        effect Strong
            Might + 4
            Might x 2
    }
    assert_eq!(ogre!(might), 8);
}

#[test]
fn a_line_is_repeated() {
    repeats!(Might = 3, Wits = 1);
    assert_eq!([ogre!(might), ogre!(wits)], [3, 1]);
}
