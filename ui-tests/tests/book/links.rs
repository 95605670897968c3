//! Links, and the table of contents.

use crate::assert_none;
use crate::page::{PAGES, Page, page};

#[test]
fn every_link_leads_somewhere() {
    assert_none(PAGES.iter().flat_map(problems));
}

#[test]
fn every_page_is_in_the_summary() {
    let summary = page("SUMMARY.md").expect("the book has a summary");
    let pages = PAGES.iter().filter(|page| page.name != summary.name);
    let unlisted = pages.filter(|page| !summary.links.contains(&page.name));
    assert_none(unlisted.map(|page| format!("{} is not in SUMMARY.md", page.name)));
}

#[test]
fn what_leads_nowhere_is_noticed() {
    let count = |text| problems(&Page::new("language/new.md", text)).len();
    assert_eq!(count("# Top\n[a](#top) [b](../limits.md#room)"), 0);
    for broken in ["[a](#top)", "[a](limits.md)", "[a](../limits.md#rooms)", "[a](../../book.toml)", "![a](absent.png)"]
    {
        assert_eq!(count(broken), 1, "{broken}");
    }
}

fn problems(page: &Page) -> Vec<String> {
    let links = page.links.iter().filter_map(|link| follow(page, link).err().map(|why| format!("{link} {why}")));
    links.map(|problem| format!("{}: {problem}", page.name)).collect()
}

fn follow(from: &Page, link: &str) -> Result<(), &'static str> {
    if link.contains("://") {
        return Ok(());
    }
    let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
    // The playground reads its address, and has no headings.
    let anchor = if path.ends_with("playground/index.md") { "" } else { anchor };
    let to = if path.is_empty() {
        from
    } else if path.ends_with(".md") {
        page(&beside(&from.name, path)?).ok_or("is no page")?
    } else {
        let file = crate::repository().join("book/src").join(beside(&from.name, path)?);
        return if file.is_file() { Ok(()) } else { Err("is no file") };
    };
    if anchor.is_empty() || to.anchors.iter().any(|known| known == anchor) { Ok(()) } else { Err("names no heading") }
}

/// The name of what is at `path`, seen from the page called `name`.
fn beside(name: &str, path: &str) -> Result<String, &'static str> {
    let mut parts: Vec<_> = name.split('/').collect();
    parts.pop();
    for part in path.split('/') {
        match part {
            "." => {}
            ".." => drop(parts.pop().ok_or("leaves the book, and so would not be published with it")?),
            _ => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}
