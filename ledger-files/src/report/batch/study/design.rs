//! What a study varies, and which of its variants it compares.

use serde::{Deserialize, Serialize};

use super::values::{Quantity, Sweep};
use crate::compile::Setting;
use crate::model::ONE;
use crate::play::runner::Playable;

/// The most variants in one study, each of which stays loaded throughout.
pub(super) const MOST_VARIANTS: usize = 1000;

/// In a ranking of up to so many, each is compared with the best, which takes sums for every pair.
const MOST_PAIRED: usize = 64;

/// What is varied. With nothing, it is a plain batch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Design {
    /// What every variant has.
    pub set: Vec<Setting>,
    /// At most two. The second's values change fastest.
    pub sweeps: Vec<Sweep>,
    /// Each with one more than it has.
    pub weights: Vec<Setting>,
    /// Whether each variant is run under another catalog too.
    pub against: bool,
}

/// One way to run the plays.
#[derive(Clone, Debug)]
pub struct Variant {
    /// How it differs from the others.
    pub label: String,
    /// The constants that it sets.
    pub set: Vec<Setting>,
    /// Whether it is under the other catalog.
    pub is_other: bool,
}

impl Variant {
    pub(in crate::report::batch) fn value_of(&self, name: &str) -> Option<&str> {
        self.set.iter().rfind(|setting| setting.name == name).map(|setting| &*setting.value)
    }
}

impl Design {
    /// Adds a variant in which a constant is higher than in `base` by 1, by 1% or by a second.
    pub fn weigh(&mut self, name: &str, base: &Playable) -> Result<(), String> {
        let amount = base.script.compiled().constants().find(|(known, _)| *known == name).and_then(|(_, it)| it);
        let amount = amount.ok_or_else(|| format!("{name} is not a number, so there can't be one more of it"))?;
        let now = Quantity::of(amount, base.tables().settings.rate.into());
        self.weights.push(Setting { name: name.to_owned(), value: now.with(now.millionths + ONE as i64).to_string() });
        Ok(())
    }

    /// Whether it can be run and shown.
    pub fn check(&self) -> Result<(), String> {
        if self.sweeps.len() > 2 {
            return Err("a grid has two sides, so give at most two sweeps; --set fixes any other constant".to_owned());
        }
        if !self.weights.is_empty() && (self.against || !self.sweeps.is_empty()) {
            return Err("weights can't go with a sweep or another catalog".to_owned());
        }
        let swept = self.sweeps.iter().map(|sweep| &sweep.name);
        for names in [
            swept.chain(self.set.iter().map(|it| &it.name)).collect(),
            Vec::from_iter(self.weights.iter().map(|it| &it.name)),
        ] {
            if let Some((_, twice)) = names.iter().enumerate().find(|(place, name)| names[..*place].contains(name)) {
                return Err(format!("the constant {twice} is given twice"));
            }
        }
        match self.cells() * (1 + usize::from(self.against)) + self.weights.len() {
            1..=MOST_VARIANTS => Ok(()),
            count => Err(format!(
                "the grid is too large: {count} variants, where the most is {MOST_VARIANTS}; take longer steps"
            )),
        }
    }

    /// How many combinations its sweeps have.
    pub(super) fn cells(&self) -> usize {
        self.sweeps.iter().map(|sweep| sweep.values.len()).product()
    }

    /// Each cell; then each under the other catalog, or each weight.
    pub fn variants(&self) -> Vec<Variant> {
        let mut cells = vec![Vec::new()];
        for Sweep { name, values } in &self.sweeps {
            let with_each = |cell: &Vec<Setting>| -> Vec<_> {
                let with = |value: &String| {
                    [cell.clone(), vec![Setting { name: name.clone(), value: value.clone() }]].concat()
                };
                values.iter().map(with).collect()
            };
            cells = cells.iter().flat_map(with_each).collect();
        }
        let variant = |own: &[Setting], is_other: bool| {
            let mut words: Vec<_> = own.iter().map(Setting::to_string).collect();
            words.extend(self.against.then(|| format!("{} catalog", if is_other { "other" } else { "this" })));
            let label = if words.is_empty() { "base".to_owned() } else { words.join(", ") };
            let kept = self.set.iter().filter(|setting| own.iter().all(|own| own.name != setting.name));
            Variant { label, set: kept.chain(own).cloned().collect(), is_other }
        };
        let others = cells.iter().filter(|_| self.against).map(|cell| variant(cell, true));
        let weights = self.weights.chunks(1).map(|weight| variant(weight, false));
        cells.iter().map(|cell| variant(cell, false)).chain(others).chain(weights).collect()
    }

    /// Whether it is one sweep of names, which are shown from the highest mean down.
    pub(super) fn is_ranked(&self) -> bool {
        matches!(&self.sweeps[..], [sweep] if sweep.quantities().is_none())
    }

    /// Whether each variant is compared with the one that has the highest mean, and not with the first.
    pub(super) fn compares_with_best(&self) -> bool {
        self.is_ranked() && !self.against && self.cells() <= MOST_PAIRED
    }

    /// The variants whose differences are summed: the first of each pair, less the second.
    pub(super) fn pairs(&self) -> Vec<(usize, usize)> {
        let cells = self.cells();
        if self.against {
            (0..cells).map(|cell| (cell, cells + cell)).collect()
        } else if self.compares_with_best() {
            (0..cells).flat_map(|one| (0..one).map(move |other| (one, other))).collect()
        } else {
            (1..cells + self.weights.len()).map(|one| (one, 0)).collect()
        }
    }
}
