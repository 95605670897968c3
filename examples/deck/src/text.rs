//! Words for the player, made from the catalog's names and comments.

use ledger_runtime::{ActorView, EffectView};

use crate::rules::{Archetype, Effect, View};

/// `CinderCloak` as `Cinder Cloak`.
pub fn spaced(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !words.is_empty() {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}

pub fn name(actor: &ActorView<'_>) -> String {
    spaced(actor.name())
}

/// The comment above the actor's archetype, with a card's own number filled in.
pub fn about(actor: &View<'_>) -> String {
    let comment = Archetype::try_from(actor.archetype()).map_or("", Archetype::doc);
    comment.replace("{Amount}", &actor.amount().to_string())
}

pub fn about_effect(effect: &EffectView<'_>) -> &'static str {
    Effect::try_from(effect.effect()).map_or("", Effect::doc)
}

/// `Burn 4`, or only the name for one stack.
pub fn status(effect: &EffectView<'_>) -> String {
    match effect.stacks() {
        1 => spaced(effect.name()),
        stacks => format!("{} {stacks}", spaced(effect.name())),
    }
}
