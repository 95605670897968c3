//! Edits to a random catalog that shouldn't matter: under them a world plays on exactly as it would have.
//!
//! `PROPTEST_CASES` says how many seeds are played.

use std::collections::BTreeMap;

use ledger_runtime::*;
use serde_json::Value;

use crate::catalogs::{self, Dice};
use crate::game::{World, rules};
use crate::{Outcome, content};

/// Lines whose order doesn't matter, since each counts in a pool of its own.
const CLOCKWORK: &str = "
pool TallyA
pool TallyB
pool TallyC
pool TallyD
effect Clockwork
  every 7t
    gain 1 TallyA
  every 11t
    gain 1 TallyB
  when holder.TallyA > 0
    gain 1 TallyC
  when holder.TallyB > 1 every 5t
    gain 1 TallyD
archetype Clock
  start TallyA 0
  start TallyB 0
  start TallyC 0
  start TallyD 0
  has Clockwork
";

const UNUSED: &str =
    "stat Idle\nlink nobody\neffect Dormant\n  Idle + 1\nability Rest\narchetype Statue\n  has Dormant\n";
const INERT_LINES: [&str; 3] = [
    "  every 13t\n    set holder.Idle = 0\n",
    "  when holder.Idle > 0\n    heal 1 to holder once per 1s\n",
    "  aura Dormant on all actors having Statue\n",
];

const EFFECTS: [&str; 9] = ["Banner", "Beacon", "Halo", "Ward", "Venom", "Rush", "Hex", "Knack", "Guard"];
const ABILITIES: [&str; 6] = ["Strike", "Jab", "Bolt", "Drain", "Shout", "Throw"];
const RENAMABLE: [(&str, &[&str]); 12] = [
    ("stat", &["Power", "MaxHealth", "Size", "More"]),
    ("pool", &["Health", "Mana", "TallyA", "TallyB"]),
    ("link", &["team", "friend", "boss"]),
    ("property", &["Worth", "Element", "Spawn"]),
    ("pile", &["Bag", "Worn"]),
    ("stream", &["luck"]),
    ("tag", &["Fire", "Boon", "Magic"]),
    ("event", &["Died", "Rang", "Turned"]),
    ("cooldown", &["Global"]),
    ("effect", &EFFECTS),
    ("ability", &ABILITIES),
    ("archetype", &["Fighter", "Imp", "Ring", "Clock"]),
];
/// What a new name ends in.
const ANEW: &str = "Anew";

/// Each line with this indent, and the lines under it.
fn blocks(text: &str, indent: usize) -> Vec<String> {
    let mut blocks = Vec::<String>::new();
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        if line.len() - line.trim_start().len() == indent {
            blocks.push(String::new());
        }
        blocks.last_mut().into_iter().for_each(|block| block.extend([line, "\n"]));
    }
    blocks
}

/// Shuffles blocks, but for keeping the order among those of one class.
fn shuffled(blocks: Vec<String>, class: impl Fn(&str) -> Option<&'static str>, dice: &mut Dice) -> String {
    let mut places: Vec<_> = blocks.iter().map(|block| (dice.below(1000), block)).collect();
    places.sort_by_key(|&(place, _)| place);
    let mut queues = BTreeMap::<_, Vec<_>>::new();
    blocks.iter().rev().for_each(|block| queues.entry(class(block)).or_default().push(block));
    let in_turn = |(_, block): (_, &String)| match class(block) {
        None => block.clone(),
        class => queues.entry(class).or_default().pop().cloned().unwrap_or_default(),
    };
    places.into_iter().map(in_turn).collect()
}

fn first_word(block: &str) -> &str {
    block.split_whitespace().next().unwrap_or_default()
}

fn reordered_effect(effect: &str, dice: &mut Dice) -> String {
    let (heading, lines) = effect.split_once('\n').unwrap_or_default();
    let mut lines = blocks(lines, 2);
    lines.extend(INERT_LINES.iter().filter(|_| dice.below(2) == 0).map(|&line| line.to_owned()));
    let class = |line: &str| match first_word(line) {
        _ if heading == "effect Clockwork" || INERT_LINES.contains(&line) => None,
        "every" | "when" | "aura" => Some("beats"),
        "var" | "stacks" | "again" | "per" => None,
        word if word.starts_with(char::is_uppercase) => Some("terms"),
        _ => Some("the rest"),
    };
    format!("{heading}\n{}", shuffled(lines, class, dice))
}

/// The catalog, edited, and the names that have changed.
fn edited(text: &str, dice: &mut Dice) -> (String, Vec<&'static str>) {
    let reordered = |block: String| if first_word(&block) == "effect" { reordered_effect(&block, dice) } else { block };
    let definitions = blocks(text, 0).into_iter().map(reordered).chain(blocks(UNUSED, 0)).collect();
    let movable = ["stat", "link", "property", "ability", "archetype", "template", "table"];
    let text = shuffled(definitions, |block| (!movable.contains(&first_word(block))).then_some("fixed"), dice);

    let words: Vec<_> = text.split_inclusive(|letter: char| !letter.is_alphanumeric()).collect();
    let bare = |word: &'_ str| word.trim_end_matches(|letter: char| !letter.is_alphanumeric()).to_owned();
    let (mut renamed, mut lines) = (Vec::new(), String::new());
    for (kind, names) in RENAMABLE {
        for &name in names.iter().filter(|&&name| words.iter().any(|word| bare(word) == name) && dice.below(2) == 0) {
            lines += &format!("renamed {kind} {name} to {name}Between\nrenamed {kind} {name}Between to {name}{ANEW}\n");
            renamed.push(name);
        }
    }
    for effect in ["Beacon", "Ward", "Venom"] {
        let now = if renamed.contains(&effect) { ANEW } else { "" };
        lines += &format!("renamed var {effect}.dose to {effect}{now}.dose{ANEW}\n");
    }
    renamed.push("dose");
    let rename = |word: &&str| match bare(word) {
        name if renamed.contains(&&*name) => word.replacen(&name, &format!("{name}{ANEW}"), 1),
        _ => (*word).to_owned(),
    };
    (words.iter().map(rename).chain([lines]).collect(), renamed)
}

/// A world, and the names that it now knows by others.
struct Twin {
    world: World,
    renamed: Vec<&'static str>,
}

impl Twin {
    fn id<I: Id>(&self, name: &str) -> I {
        let ending = if self.renamed.contains(&name) { ANEW } else { "" };
        self.world.id(&format!("{name}{ending}")).unwrap_or_else(|| panic!("nothing is called {name}"))
    }

    fn give(&mut self, order: u64) -> Result<(), Refused> {
        let (mut dice, actors) = (Dice::new(order), self.world.actors().collect::<Vec<_>>());
        let at = (dice.below(9) as i32, dice.below(5) as i32);
        if actors.len() < 7 {
            let make = Make::new(self.id::<ArchetypeId>(["Clock", "Fighter", "Captain", "Imp"][actors.len() % 4]));
            let team = actors.get(dice.below(2)).map(|&team| (self.id::<LinkId>("team"), team));
            return self
                .world
                .make_at(team.into_iter().fold(make, |make, (link, to)| make.link(link, to)), at)
                .map(drop);
        }
        let [who, other] = [0; 2].map(|_| actors[dice.below(actors.len())]);
        match dice.below(12) {
            0..3 => self.world.act(who, self.id::<AbilityId>(ABILITIES[dice.below(ABILITIES.len())]), other),
            3..5 => {
                self.world.apply(who, Apply::new(self.id::<EffectId>(EFFECTS[dice.below(EFFECTS.len())])).by(other))
            }
            5 => self.world.deal(who, Change::of(12).by(other)),
            6 => self.world.place(who, at),
            7 => self.world.raise(Raise::new(self.id::<EventId>(["Rang", "Turned"][dice.below(2)])).of(who)),
            8 => self.world.make_in(self.id::<ArchetypeId>("Ring"), who, self.id::<PileId>("Worn")).map(drop),
            _ => {
                (0..3).for_each(|_| self.world.tick());
                Ok(())
            }
        }
    }

    /// The records of its save under the first names, less what tells which line is which, and sorted for each subject.
    fn state(&self) -> Vec<Vec<String>> {
        let mut subjects = vec![Vec::new()];
        for record in content::records(&self.world) {
            let Some((kind, fields)) = record.as_object().and_then(|record| record.iter().next()) else { continue };
            let fields = match kind.as_str() {
                "Content" | "Lines" | "Line" | "Mentions" | "Beat" => continue,
                "Found" => &Value::Null,
                "Reaches" => &fields[2],
                "Struck" => &fields[1],
                "Actor" | "Piled" | "About" | "Effect" | "Grant" | "Flight" | "Met" => {
                    subjects.push(Vec::new());
                    fields
                }
                _ => fields,
            };
            subjects.last_mut().into_iter().for_each(|told| told.push(format!("{kind} {fields}").replace(ANEW, "")));
        }
        subjects.iter_mut().for_each(|told| told.sort());
        subjects
    }
}

/// Whether any patch at all would leave a world as it is. One settles it, and holds it to limits that are expressions.
fn is_within_its_limits(world: &World, text: &str) -> Outcome<bool> {
    let mut patched = world.clone();
    patched.reload(rules(&format!("{text}\ntags Unused")), |_| {})?;
    Ok(patched.checksum() == world.checksum())
}

#[test]
fn a_world_plays_on_as_if_unpatched() -> Outcome {
    let seeds = std::env::var("PROPTEST_CASES").map_or(Ok(16), |cases| cases.parse())?;
    let mut patches = 0;
    for seed in catalogs::seeds().take(seeds) {
        let (text, mut dice) = (format!("{}\n{CLOCKWORK}", catalogs::text(seed)), Dice::new(seed));
        let mut plain = Twin { world: World::with_catalog(rules(&text), seed, None)?, renamed: Vec::new() };
        for round in 0..3 {
            let mut patched = Twin { world: plain.world.clone(), renamed: Vec::new() };
            let edits = edited(&text, &mut dice);
            if round != 0 && is_within_its_limits(&plain.world, &text)? {
                patched
                    .world
                    .reload(rules(&edits.0), |dropped| panic!("seed {seed} dropped {dropped}\n{}", edits.0))?;
                (patched.renamed, patches) = (edits.1, patches + 1);
            }
            for step in 0..30 {
                let order = seed << 32 | round << 16 | step;
                assert_eq!(plain.give(order), patched.give(order), "seed {seed}, order {round}.{step}");
                let (expected, got) = (plain.state(), patched.state());
                let difference = expected.iter().zip(&got).find(|(expected, got)| expected != got);
                assert!(expected == got, "seed {seed}, order {round}.{step}: {difference:?}\n{}", edits.0);
            }
        }
    }
    assert!(patches > seeds, "only {patches} worlds were patched");
    Ok(())
}
