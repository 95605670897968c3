//! Words for the player, made from the catalog's names, texts and comments.

use ledger_runtime::{ActorView, EffectView};

use crate::rules::{Ability, Effect, Tag, View, World};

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

// ANCHOR: text
/// A card's text with its numbers as they are now, or else the comment above the archetype.
pub fn about(world: &World, actor: &View<'_>) -> String {
    match world.meta(actor.archetype(), "text") {
        Some(text) => text.shown_for(actor.actor()).to_string(),
        None => world.comment(actor.archetype()).to_owned(),
    }
}
// ANCHOR_END: text

/// The move that a monster will make next.
pub fn intent(monster: &View<'_>) -> Option<Ability> {
    Ability::try_from(monster.intent().filter(|_| !monster.has(Tag::Fallen))?).ok()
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
