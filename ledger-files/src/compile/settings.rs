//! Values for constants that come from outside the files.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::CompiledPlay;
use crate::diagnostic::{Diagnostics, closest};
use crate::source::Sources;
use crate::syntax::lex::is_name;
use crate::syntax::parse_play;
use crate::syntax::tree::Constant;

/// `NAME=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Setting {
    /// The constant.
    pub name: String,
    /// What would follow the `=` of its `let`.
    pub value: String,
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = text.split_once('=').ok_or("there is no '=' in it; write a name, '=' and a value")?;
        let (name, value) = (name.trim(), value.trim());
        if !is_name(name) {
            return Err(format!("{name:?} is no name"));
        }
        if value.is_empty() || value.contains(|c: char| c.is_control() || c == '#') {
            return Err(format!("{name} needs a value after the '=', on one line and with no comment"));
        }
        Ok(Self { name: name.to_owned(), value: value.to_owned() })
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}

/// The names of the constants that some plays have, their catalogs' included.
#[derive(Default)]
pub struct Constants(BTreeSet<String>);

impl Constants {
    /// How many a message lists.
    const LISTED: usize = 12;

    /// Adds those of one file of plays.
    pub fn add(&mut self, plays: &CompiledPlay) {
        self.0.extend(plays.constants().map(|(name, _)| name.to_owned()));
    }

    /// Refuses the first of these names that is not among them.
    pub fn check<'n>(&self, names: impl IntoIterator<Item = &'n String>) -> Result<(), String> {
        let Some(name) = names.into_iter().find(|name| !self.0.contains(*name)) else { return Ok(()) };
        let known: Vec<_> = self.0.iter().map(String::as_str).collect();
        let cure = match closest(name, known.iter().copied()) {
            Some(near) => format!("did you mean {near}?"),
            None if (1..=Self::LISTED).contains(&known.len()) => format!("the constants are {}", known.join(", ")),
            None => format!("a constant is a line like `let {name} = 10`, at the top level of the catalog or the play"),
        };
        Err(format!("there is no constant named {name}; {cure}"))
    }
}

/// Each becomes a source of its own, so that a mistake in it is shown as any other is.
pub(super) fn parse(settings: &[Setting], sources: &mut Sources, diagnostics: &mut Diagnostics) -> Vec<Constant> {
    let parse = |Setting { name, value }: &Setting| {
        let file = sources.add("the command line", format!("let {name} = {value}\n"));
        parse_play(sources, file, diagnostics).constants
    };
    settings.iter().flat_map(parse).collect()
}
