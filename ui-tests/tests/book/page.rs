//! A page of the book, as mdBook reads it.

use std::path::PathBuf;
use std::sync::LazyLock;

use ledger_files::internal::Reader;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::copies::MARK;
use crate::{read, repository};

pub static PAGES: LazyLock<Vec<Page>> = LazyLock::new(|| {
    let root = repository().join("book").join("src");
    let files = Reader::new().find(&[&root], "md").expect("the book can be read");
    let page = |file: &PathBuf| {
        let name = file.strip_prefix(&root).expect("it was found there").to_string_lossy().replace('\\', "/");
        Page::new(&name, &read(file).expect("a page can be read"))
    };
    files.iter().map(page).collect()
});

pub fn page(name: &str) -> Option<&'static Page> {
    PAGES.iter().find(|page| page.name == name)
}

#[derive(Default)]
pub struct Page {
    /// Its path under `book/src`.
    pub name: String,
    pub text: String,
    pub anchors: Vec<String>,
    /// Where its links and images lead.
    pub links: Vec<String>,
    pub fences: Vec<Fence>,
    pub rows: Vec<Row>,
}

#[derive(Default)]
pub struct Fence {
    pub line: usize,
    /// What follows the backticks, such as `ledger,refused`.
    pub kind: String,
    pub text: String,
    /// It is a copy of a file, which is tested where it lives.
    pub is_copy: bool,
    /// The quotation right under it, on one line.
    pub quotation: Option<String>,
}

/// The first cell of a table's row.
pub struct Row {
    pub heading: String,
    pub code: Vec<String>,
    /// That of the section it is in.
    pub anchor: String,
}

impl Page {
    pub fn new(name: &str, text: &str) -> Self {
        let mut page = Self { name: name.to_owned(), text: text.to_owned(), ..Self::default() };
        let options = Options::ENABLE_TABLES | Options::ENABLE_HEADING_ATTRIBUTES;
        let (events, spans): (Vec<_>, Vec<_>) = Parser::new_ext(text, options).into_offset_iter().unzip();
        let mut heading = String::new();
        for (at, event) in events.iter().enumerate() {
            let Event::Start(tag) = event else { continue };
            let inside = |end| events[at..].split(move |event| *event == Event::End(end)).next().unwrap_or_default();
            match tag {
                Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => page.links.push(dest_url.to_string()),
                Tag::Heading { id: Some(id), .. } => page.anchors.push(id.to_string()),
                Tag::Heading { .. } => page.add_anchor(&words(inside(tag.to_end()))),
                Tag::CodeBlock(CodeBlockKind::Fenced(kind)) => page.fences.push(Fence {
                    line: text[..spans[at].start].matches('\n').count() + 1,
                    kind: kind.to_string(),
                    text: words(inside(TagEnd::CodeBlock)),
                    is_copy: text[..spans[at].start].lines().last().is_some_and(|above| above.starts_with(MARK)),
                    quotation: None,
                }),
                Tag::BlockQuote(_) if events[..at].ends_with(&[Event::End(TagEnd::CodeBlock)]) => {
                    if let Some(fence) = page.fences.last_mut() {
                        fence.quotation = Some(words(inside(tag.to_end())));
                    }
                }
                Tag::TableHead => heading = words(inside(TagEnd::TableCell)),
                Tag::TableRow => page.rows.push(Row {
                    heading: heading.clone(),
                    code: inside(TagEnd::TableCell).iter().filter_map(code).collect(),
                    anchor: page.anchors.last().cloned().unwrap_or_default(),
                }),
                _ => {}
            }
        }
        page
    }

    fn add_anchor(&mut self, heading: &str) {
        let kept = heading.chars().filter(|&c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
        let plain = kept.collect::<String>().to_lowercase().replace(' ', "-");
        let mut choices = std::iter::once(plain.clone()).chain((1..).map(|repeat| format!("{plain}-{repeat}")));
        let free = choices.find(|anchor| !self.anchors.contains(anchor));
        self.anchors.extend(free);
    }

    pub fn path(&self) -> PathBuf {
        repository().join("book").join("src").join(&self.name)
    }
}

fn code(event: &Event<'_>) -> Option<String> {
    if let Event::Code(code) = event { Some(code.to_string()) } else { None }
}

fn words(events: &[Event<'_>]) -> String {
    let word = |event: &Event<'_>| match event {
        Event::Text(text) | Event::Code(text) => text.to_string(),
        Event::SoftBreak => " ".to_owned(),
        _ => String::new(),
    };
    events.iter().map(word).collect()
}
