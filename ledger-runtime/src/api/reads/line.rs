//! Where something is written.

use core::fmt;

use crate::catalog::tables::{Site, Tables};

/// A line of content. It displays as `content/spells.ledger:12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line<'w> {
    pub(in crate::api) file: &'w str,
    pub(in crate::api) number: u32,
}

impl<'w> Line<'w> {
    pub(in crate::api) fn at(site: Site, tables: &'w Tables) -> Option<Self> {
        tables.sites.get(site.0 as usize).map(|row| Self { file: tables.name(row.file), number: row.line })
    }

    /// The path of its file.
    pub fn file(&self) -> &'w str {
        self.file
    }

    /// Its number, from 1.
    pub fn number(&self) -> u32 {
        self.number
    }
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}", self.file, self.number)
    }
}
