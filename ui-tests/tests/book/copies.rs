//! A listing under `<!-- from FILE[:ANCHOR]… -->` is a copy of tested files. `INSTA_UPDATE=always` makes it again.
//!
//! mdBook could include them itself, but then a page would have holes in a repository's file view.

use std::path::Path;

use crate::page::{PAGES, Page};
use crate::{assert_none, read, rewrite};

pub const MARK: &str = "<!-- from ";

#[test]
fn every_listing_is_as_its_file_is() {
    // A recipe's whole page is made by its own test.
    let pages = PAGES.iter().filter(|page| !page.name.starts_with("cookbook/"));
    let check = |page: &Page| up_to_date(page).and_then(|text| rewrite(page, &text));
    assert_none(pages.filter_map(|page| check(page).err().map(|why| format!("{}: {why}", page.name))));
}

#[test]
fn no_page_has_a_hole() {
    assert_none(PAGES.iter().filter(|page| page.text.contains("{{#")).map(|page| page.name.clone()));
}

#[test]
fn a_stale_or_missing_listing_is_noticed() {
    let page = |source: &str, text: &str| Page::new("new.md", &format!("{MARK}{source} -->\n```rust\n{text}```\n"));
    let made = up_to_date(&page("../../ui-tests/tests/book/copies.rs:sample", "stale\n"));
    // ANCHOR: sample
    assert!(made.unwrap().contains("```rust\nassert!(made"));
    // ANCHOR_END: sample
    assert!(up_to_date(&page("absent.rs", "")).is_err() && up_to_date(&page("limits.md:absent", "")).is_err());
}

fn up_to_date(page: &Page) -> Result<String, String> {
    let mut parts = page.text.split(MARK);
    let mut whole = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (sources, rest) = part.split_once(" -->\n```").ok_or("no fence follows a `from`")?;
        let kind = rest.lines().next().unwrap_or_default();
        let (_, after) = rest.split_once("\n```\n").ok_or("a fence is never closed")?;
        let listings = sources.split(' ').map(|source| listing(&page.path(), source)).collect::<Result<Vec<_>, _>>()?;
        whole += &format!("{MARK}{sources} -->\n```{kind}\n{}```\n{after}", listings.join("\n"));
    }
    Ok(whole)
}

/// A file's lines, or those of one of its anchors, without the indentation that they share.
fn listing(page: &Path, source: &str) -> Result<String, String> {
    let (file, anchor) = source.split_once(':').unwrap_or((source, ""));
    let text = read(&page.with_file_name(file))?;
    let mut lines: Vec<_> = text.lines().collect();
    if !anchor.is_empty() {
        let find = |word: &str| lines.iter().position(|line| line.trim_end().ends_with(&format!("{word}: {anchor}")));
        let (start, end) = find("ANCHOR").zip(find("ANCHOR_END")).ok_or(format!("{file} has no anchor {anchor}"))?;
        lines = lines[start + 1..end].to_vec();
    }
    lines.retain(|line| !line.contains("ANCHOR"));
    let indents = lines.iter().filter(|line| !line.is_empty()).map(|line| line.len() - line.trim_start().len());
    let indent = indents.min().unwrap_or(0);
    Ok(lines.iter().flat_map(|line| [line.get(indent..).unwrap_or_default(), "\n"]).collect())
}
