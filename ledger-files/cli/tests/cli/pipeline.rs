use crate::folder::{Folder, RULES};

/// Written out of order, so that neither file order nor names give the right answer.
const LAYERS: &str = "\
stat MaxHealth default 100
stat Armor
pool Health max MaxHealth whole
pool Shield
pool Mana
damage Health
types Physical Fire carried
tags Crit
stages Ward Soak
stages Armor before Soak
event Downed
pile Kit gives

effect Vengeful
  after Damage of holder
    raise Downed
  after Change Health of holder at Ward
    gain 1 Mana

effect Capped
  before Change of holder order 2
    cap 500

effect Shielded
  before Damage of holder at Soak
    absorb up to 5 from Shield

template effect Resisting(TYPE, KEY)
  before Damage of holder having TYPE at Armor order KEY
    scale 100 / (100 + holder.Armor)

effect Armoured from Resisting(Physical, 2)

effect Kindled
  before Damage of holder at Armor order 1 when event.amount > 0
    convert 50% Physical to Fire
    mark Crit

effect Frail
  before Damage of holder order 1
    add 1

effect Immune
  blocks Damage having Fire unless Physical

effect Mortal
  falls at no Health raising Downed

effect Stubborn
  prevents death

effect Asleep
  ends on Damage of holder

effect Thrifty
  before Cost
    scale 0.5
  before Gain Mana order 3
    add 1

ability Lull
  cost 1 Mana
  apply Asleep to holder

archetype Amulet
  gives Stubborn

archetype Knight
  base Armor 50
  full Health
  start Shield 20
  has Vengeful Capped Shielded Armoured Kindled Frail Mortal Asleep

archetype Squire
  base Armor 10
  full Health

archetype Statue
  base Armor 200
";

#[test]
fn it_lists_all_that_a_change_meets_and_who_lacks_a_layer() {
    let folder = Folder::with(&[("rules.ledger", LAYERS)]);
    insta::assert_snapshot!("health", folder.run("pipeline rules.ledger Health").exits(0).out);
    insta::assert_snapshot!("mana", folder.run("pipeline rules.ledger Mana").exits(0).out);
}

#[test]
fn a_pool_that_nothing_hears_says_so() {
    let ran = Folder::with(&[("rules.ledger", RULES)]).run("pipeline . Health").exits(0);
    assert_eq!(ran.out, "Health: a change to it meets no rule\nno archetype lacks a layer its like hold\n");
}

#[test]
fn an_unknown_pool_or_a_refused_catalog_gives_no_pipeline() {
    let folder = Folder::with(&[("rules.ledger", RULES), ("bad.ledger", "pool Health max Oops\n")]);
    folder.run("pipeline rules.ledger Helth").exits(2).complains("did you mean 'Health'?");
    folder.run("pipeline bad.ledger Health").exits(1).says("bad.ledger:1:17");
    folder.run("pipeline rules.ledger").exits(2);
}

#[test]
fn its_order_is_the_one_in_which_the_journal_sees_the_rules_run() {
    let play = "catalog rules.ledger\nplay \"a hit\"\n  make k Knight\n  deal 40 to k Physical\n";
    let folder = Folder::with(&[("rules.ledger", LAYERS), ("hit.play", play)]);
    let place = |line: &str| Some(line.split_once("(rules.ledger:")?.1.split_once(')')?.0.to_owned());

    let journal = folder.run("play hit.play --journal 4").exits(0).out;
    let rules = journal.lines().filter(|line| line.contains("before: ") || line.contains("after: "));
    let ran: Vec<_> = rules.filter_map(place).collect();

    let (pipeline, mut is_rule, mut listed) =
        (folder.run("pipeline rules.ledger Health").exits(0).out, false, Vec::new());
    for line in pipeline.lines() {
        is_rule = line.starts_with("before") || line.starts_with("after") || (is_rule && line.starts_with(' '));
        listed.extend(place(line).filter(|_| is_rule));
    }
    assert_eq!(listed.len(), 7);
    assert_eq!(ran, listed);
}

#[test]
fn tallies_whiles_and_steps_that_pause_are_shown() {
    let rules = "pool Health\ndamage Health\nstat Focus\nevent Round\ntally Taken sums Damage of holder until Heal of holder\n\
        effect Ward\n  while holder.Focus > 0\n  before Damage of holder order oldest\n    add -1\n  \
        after Damage of holder repeating when event.amount > 5\n    wait 1s\n    create copy of holder\n";
    (Folder::with(&[("a.ledger", rules)]).run("pipeline a.ledger Health").exits(0))
        .says("  Ward: Damage of holder order oldest, while holder.Focus > 0 (a.ledger:8)\n")
        .says("tallies\n  Taken: sums Damage of holder (a.ledger:5)\n    goes up by what landed; kept by every actor\n")
        .says("  Taken: until Heal of holder (a.ledger:5)\n")
        .says("repeating when event.amount > 5, while holder.Focus > 0 (a.ledger:10)\n    waits, copies an actor;");
}
