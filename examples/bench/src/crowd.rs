//! Large catalogs, written by loops.

/// How many rules `wide` adds.
pub const WIDE: usize = 2_000;

/// The catalog of `hit`.
pub const COMBAT: &str = include_str!("../content/combat.ledger");

/// `combat.ledger`, and then this many more rules.
pub fn catalog(rules: usize) -> String {
    COMBAT.to_owned() + &unheld_effects(rules)
}

/// This many `Damage` rules, two to an effect that no one holds. No two rules are the same.
pub fn unheld_effects(rules: usize) -> String {
    let effect = |index: usize| {
        let (stat, size) = (["Power", "Armor", "MaxShield"][index % 3], index + 100);
        let scale = match index % 4 {
            0 => format!("{size} / (holder.{stat} + {size})"),
            1 => format!("1 + event.credit.{stat} / {size}"),
            2 => format!("if(holder.Health < {size}, 0.5, 1)"),
            _ => format!("1 + 1 / {size}"),
        };
        let (whom, step) = match index % 5 {
            0 => ("by", format!("heal event.amount / {size} to holder")),
            1 => ("of", format!("gain holder.{stat} / {size} Shield")),
            2 => ("of", format!("if event.amount > {size}\n      apply Empowered to holder for 2s")),
            3 => ("by", format!("lose {size} Shield from event.subject")),
            _ => ("of", format!("deal min(event.amount, {size}) * 10% Poison to event.credit")),
        };
        format!(
            "\neffect Extra{index}\n  before Damage of holder at Taken\n    scale {scale}\n  \
             after Damage {whom} holder\n    {step}\n"
        )
    };
    (0..rules / 2).map(effect).collect()
}

/// How many card archetypes `draw` picks among.
pub const CARDS: usize = 6_000;

/// What tells one card archetype from another.
pub struct Card {
    pub rarity: usize,
    pub school: usize,
    pub price: usize,
}

impl Card {
    /// One in twenty is of rarity 0 and school 0, and only those cost 9.
    pub fn numbered(index: usize) -> Self {
        let (rarity, school) = (index % 4, index / 4 % 5);
        Self { rarity, school, price: if rarity + school == 0 { 9 } else { index % 7 } }
    }
}

/// This many card archetypes, and a collector who draws three of them by their tags.
pub fn cards(count: usize) -> String {
    let card = |index| {
        let Card { rarity, school, price } = Card::numbered(index);
        format!("\narchetype Card{index}\n  tags Rarity{rarity} School{school}\n  base Price {price}\n  gives Play\n")
    };
    include_str!("../content/cards.ledger").to_owned() + &(0..count).map(card).collect::<String>()
}
