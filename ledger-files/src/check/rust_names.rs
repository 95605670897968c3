//! What content's names become in Rust, and the refusal of two that become the same.
//!
//! A Rust name depends on the one name that it is made from, so adding content never renames an item. Every door
//! refuses a collision, so that a catalog which `ledger check` takes always builds.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use unicode_normalization::UnicodeNormalization;

use super::Catalog;
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::{
    AbilityId, ArchetypeId, CommandId, EffectId, EventId, FactId, GlobalId, Id, LinkId, Model, PileId, PoolId,
    PropertyId, StatId, TagId,
};
use crate::source::Span;

pub(super) const SAME_IN_RUST: Mistake = Mistake {
    id: "L0360",
    name: "names-same-in-rust",
    explanation: "A game's code spells each name in Rust's way: the stat MaxHealth is read as max_health, and the link \
        team is Link::Team. Two names that differ only in capitals, underscores or a dot can come out the same, and \
        the game could not tell them apart. Rename one of them.",
    wrong: "stat MaxHealth\nproperty max_health number\n",
    right: "stat MaxHealth\nproperty health_cap number\n",
};

/// Words that Rust can't take even as raw identifiers, and the field that every maker has.
const UNUSABLE: [&str; 6] = ["Self", "self", "crate", "super", "_", "__rest"];

/// The name of a variant or a type: `team` is `Team`, `fire_bolt` is `FireBolt` and `More.Fire` is `MoreFire`. A name
/// that starts with a capital is kept.
pub(crate) fn type_name(name: &str) -> String {
    let mut spelled = String::new();
    for part in name.split('.') {
        if !part.starts_with(char::is_lowercase) {
            spelled += part;
            continue;
        }
        for (index, word) in part.split('_').enumerate() {
            let mut letters = word.chars();
            match letters.next() {
                Some(first) if first.is_alphabetic() => spelled.extend(first.to_uppercase().chain(letters)),
                _ => spelled.extend((index > 0).then_some('_').into_iter().chain(word.chars())),
            }
        }
    }
    usable(&spelled)
}

/// The name of a field or a method: `MaxHealth` is `max_health`, `HPRegen` is `hp_regen` and `More.Fire` is
/// `more_fire`.
pub(crate) fn member_name(name: &str) -> String {
    let letters: Vec<_> = name.chars().map(|letter| if letter == '.' { '_' } else { letter }).collect();
    let mut spelled = String::new();
    for (index, letter) in letters.iter().enumerate() {
        let starts_word = letter.is_uppercase()
            && letters[..index].last().is_some_and(|&before| {
                before != '_' && (!before.is_uppercase() || letters.get(index + 1).is_some_and(|c| c.is_lowercase()))
            });
        spelled.extend(starts_word.then_some('_').into_iter().chain(letter.to_lowercase()));
    }
    usable(&spelled)
}

/// A var's variant is its effect's name and then its own.
pub(crate) fn var_name(effect: &str, var: &str) -> String {
    type_name(&format!("{effect}.{var}"))
}

/// As rustc will compare it.
fn usable(spelled: &str) -> String {
    // Normalising is slow, and most names need none.
    let mut name: String = match spelled.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        true => spelled.to_owned(),
        false => spelled.nfc().map(|c| if unicode_ident::is_xid_continue(c) { c } else { '_' }).collect(),
    };
    if !name.starts_with(|first| first == '_' || unicode_ident::is_xid_start(first)) {
        name.insert(0, '_');
    }
    if UNUSABLE.contains(&name.as_str()) {
        name.push('_');
    }
    name
}

/// A name, and what it becomes.
struct Claim {
    rust: String,
    kind: &'static str,
    name: String,
    /// None if it is built in.
    span: Option<Span>,
}

pub(super) fn check(catalog: &Catalog<'_>, diagnostics: &mut Diagnostics) {
    let model = catalog.model;
    let built_in_events = ledger_runtime::EventId::BUILT_IN.iter().map(|&name| Claim {
        rust: name.to_owned(),
        kind: "event",
        name: name.to_owned(),
        span: None,
    });
    let vars = model.ranked::<EffectId>().into_iter().flat_map(|(_, effect)| {
        effect.vars.iter().map(|var| Claim {
            rust: var_name(&effect.head.name, &var.name),
            kind: "var",
            name: format!("{}.{}", effect.head.name, var.name),
            span: Some(var.span),
        })
    });
    let members = [
        claims::<StatId>(model, member_name),
        claims::<PoolId>(model, member_name),
        claims::<LinkId>(model, member_name),
        claims::<PropertyId>(model, member_name),
        claims::<PileId>(model, member_name),
    ];
    let scopes = [
        members.into_iter().flatten().collect(),
        claims::<StatId>(model, type_name),
        claims::<PoolId>(model, type_name),
        claims::<LinkId>(model, type_name),
        claims::<GlobalId>(model, type_name),
        claims::<PropertyId>(model, type_name),
        claims::<PileId>(model, type_name),
        claims::<FactId>(model, type_name),
        claims::<CommandId>(model, type_name),
        claims::<EffectId>(model, type_name),
        claims::<AbilityId>(model, type_name),
        claims::<ArchetypeId>(model, type_name),
        claims::<TagId>(model, type_name),
        built_in_events.chain(claims::<EventId>(model, type_name)).collect(),
        vars.collect(),
    ];
    // A name can collide in several scopes, and is reported for the first.
    let mut reported = std::collections::BTreeSet::new();
    for mut scope in scopes {
        scope.sort_by_key(|claim| claim.span.map(|span| (span.file, span.start)));
        let mut taken: BTreeMap<&str, &Claim> = BTreeMap::new();
        for later in &scope {
            let first = match taken.entry(&later.rust) {
                Entry::Occupied(first) => *first.get(),
                Entry::Vacant(free) => *free.insert(later),
            };
            // The very same name twice is another pass's to refuse.
            if let Some(span) = later.span.filter(|&span| first.name != later.name && reported.insert(span)) {
                report(first, later, span, diagnostics);
            }
        }
    }
}

fn claims<I: Id>(model: &Model, spell: fn(&str) -> String) -> Vec<Claim> {
    let heads = model.all::<I>().map(|(_, entry)| entry.as_ref()).filter(|head| !head.removed);
    heads
        .map(|head| Claim { rust: spell(&head.name), kind: I::WORD, name: head.name.clone(), span: head.span })
        .collect()
}

fn report(first: &Claim, later: &Claim, span: Span, diagnostics: &mut Diagnostics) {
    let built_in = if first.span.is_none() { "built-in " } else { "" };
    let message = format!(
        "the {} {} and the {built_in}{} {} would both be called {} in Rust",
        later.kind, later.name, first.kind, first.name, later.rust
    );
    let found = SAME_IN_RUST.at(span, message).with_help(format!("give {} another name", later.name));
    diagnostics.push(match first.span {
        Some(other) => found.also(other, format!("{} is here", first.name)),
        None => found,
    });
}

#[cfg(test)]
mod tests {
    use super::{member_name, type_name, var_name};

    #[test]
    fn each_name_has_a_type_form_and_a_member_form() {
        let cases = [
            ("MaxHealth", "MaxHealth", "max_health"),
            ("team", "Team", "team"),
            ("fire_bolt", "FireBolt", "fire_bolt"),
            ("Fire_Bolt", "Fire_Bolt", "fire_bolt"),
            ("tier_1_0", "Tier_1_0", "tier_1_0"),
            ("More.Fire", "MoreFire", "more_fire"),
            ("HPRegen", "HPRegen", "hp_regen"),
            ("Slot2Max", "Slot2Max", "slot2_max"),
            ("Self", "Self_", "self_"),
            ("Crate", "Crate", "crate_"),
            ("_", "__", "__"),
            ("Größe", "Größe", "größe"),
            ("体力", "体力", "体力"),
        ];
        for (name, as_type, as_member) in cases {
            assert_eq!((type_name(name).as_str(), member_name(name).as_str()), (as_type, as_member));
        }
        assert_eq!(var_name("Burning", "dose"), "BurningDose");
    }
}
