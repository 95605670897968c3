//! Values for constants that come from outside the files.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostics;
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

/// Each becomes a source of its own, so that a mistake in it is shown as any other is.
pub(super) fn parse(settings: &[Setting], sources: &mut Sources, diagnostics: &mut Diagnostics) -> Vec<Constant> {
    let parse = |Setting { name, value }: &Setting| {
        let file = sources.add("the command line", format!("let {name} = {value}\n"));
        parse_play(sources, file, diagnostics).constants
    };
    settings.iter().flat_map(parse).collect()
}
