//! Each way to give the macro a catalog. They are also several catalogs in one crate.

/// The Health of a hero who has hit itself once.
macro_rules! health_after_a_hit {
    () => {{
        let mut world = World::new(1);
        let hero = world.make(actors::Hero::default()).unwrap();
        world.act(hero, Ability::Hit, hero).unwrap();
        world.get(hero).unwrap().health()
    }};
}

#[test]
fn inline_lines() {
    ledger_macros::ledger! {
        pool Health max 50 // Rust drops this comment.
        damage Health

        template Strike(Name, Size)
          /// Documents the party's ability.
          ability {Name}
            target one actor
            cooldown 0.5s + 250ms + 3t
            deal (Size
              * 50%) to target # and the catalog drops this one

        use Strike(Hit, 40)

        archetype Hero
          full Health
          grants Hit
    }
    assert_eq!(health_after_a_hit!(), 30);
}

#[test]
fn a_raw_string() {
    ledger_macros::ledger!(
        r#"
        pool Health max 50   # the "party's" \ health
        damage Health
        ability Hit
          target one actor
          deal 15 to target
        archetype Hero
          full Health
          grants Hit
        "#
    );
    assert_eq!(health_after_a_hit!(), 35);
}

#[test]
fn a_raw_string_of_one_line() {
    ledger_macros::ledger!(r"stat Might");
    assert_eq!(Stat::all(), [Stat::Might]);
}

#[test]
fn a_file_under_the_package() {
    ledger_macros::ledger!("tests/doors/content/hit.ledger");
    assert_eq!(health_after_a_hit!(), 30);
}

#[test]
fn a_path_with_backslashes() {
    ledger_macros::ledger!(r"tests\doors\content");
    assert_eq!(health_after_a_hit!(), 30);
}

#[test]
fn folders_beside_the_calling_file() {
    ledger_macros::ledger!("content", "content-patch",);
    assert_eq!(health_after_a_hit!(), 25);
}

/// UTF-16 with Windows line ends, tabs, a non-breaking space, and a comment that rustc would refuse in Rust.
#[test]
fn a_file_as_notepad_saves_it() {
    ledger_macros::ledger!("from notepad");
    assert_eq!(health_after_a_hit!(), 30);
}
