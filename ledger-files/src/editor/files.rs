//! The texts that are open, the files around them, and the catalogs that plays name.
//!
//! A file is known by where it really is, however a root, a play or the editor reaches it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use crate::internal::tree::Node;
use crate::internal::{CatalogKey, Diagnostics, Dialect, Reader, SourceFile, Sources, parse_play};
use lsp_types::{DidChangeTextDocumentParams, TextDocumentItem, Uri};

use super::log::{log, log_once};
use super::place::{offset_of, path_of, real, tidy, uri_of};
use super::project::{Catalog, Members, Unsaved, reader_of};
use super::search::search;
use super::stretches::{Stretch, stretches};

/// How many folders up the rest of a file's catalog is looked for.
const MOST_FOLDERS_UP: usize = 3;

/// The catalogs found so far, which spares a search for each play that names one of them.
type Known = BTreeMap<CatalogKey, Catalog>;

pub fn is_sheet(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["csv", "tsv"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

pub struct Document {
    pub uri: Uri,
    pub path: PathBuf,
    pub version: i32,
    text: Arc<SourceFile>,
}

#[derive(Default)]
pub struct Files {
    /// As the editor reaches them.
    pub roots: Vec<PathBuf>,
    /// The one edited last is last. One file may be open twice, once through a link.
    pub documents: Vec<Document>,
    /// Every file, saved or open, with the path by which the editor would reach it.
    reached: BTreeMap<PathBuf, PathBuf>,
    /// The catalog of each stretch of each play.
    plays: BTreeMap<PathBuf, Vec<(Range<u32>, Catalog)>>,
    /// Each catalog that a play names, with all its plays, smallest first.
    named: Vec<Rc<Members>>,
}

impl Files {
    pub fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        self.close(&uri);
        self.documents.push(Document { path: real(&path_of(&uri)), uri, version, text: SourceFile::of_text("", text) });
    }

    /// Gives the file that was changed.
    pub fn change(&mut self, params: DidChangeTextDocumentParams) -> Option<PathBuf> {
        let Some(mut document) = self.close(&params.text_document.uri) else {
            log(format_args!("can't edit {}: it was never opened", params.text_document.uri.as_str()));
            return None;
        };
        document.version = params.text_document.version;
        for change in params.content_changes {
            let old = &document.text;
            let (start, end) = match change.range {
                Some(range) => (offset_of(old, range.start), offset_of(old, range.end)),
                None => (0, old.text().len()),
            };
            let text = [&old.text()[..start], &change.text, &old.text()[end.max(start)..]].concat();
            document.text = SourceFile::of_text("", text);
        }
        let path = document.path.clone();
        self.documents.push(document);
        Some(path)
    }

    pub fn close(&mut self, uri: &Uri) -> Option<Document> {
        let path = path_of(uri);
        let at = self.documents.iter().position(|open| path_of(&open.uri) == path)?;
        Some(self.documents.remove(at))
    }

    /// Looks again at which files there are, and at what each play names.
    pub fn rescan(&mut self) {
        self.documents.iter_mut().for_each(|open| open.path = real(&path_of(&open.uri)));
        let mut found: Vec<_> = self.roots.iter().flat_map(|root| search(root).files).collect();
        let mut searched = Vec::new();
        for open in &self.documents {
            let path = self.through_root(&open.path).unwrap_or_else(|| path_of(&open.uri));
            let folder = path.parent().filter(|_| path.is_absolute() && self.root_of(&path).is_none());
            if let Some(folder) = folder.filter(|folder| !searched.iter().any(|known: &PathBuf| known == folder)) {
                found.extend(search(folder).files);
                searched.push(folder.to_owned());
            }
            found.push((open.path.clone(), path));
        }
        // Of two ways to one file, the first is kept.
        self.reached = found.into_iter().rev().collect();
        self.plays.clear();
        self.read_plays(self.reached.keys().cloned().collect());
    }

    /// Looks again at whether each of these is a play, and at what it names.
    pub fn read_plays(&mut self, mut paths: Vec<PathBuf>) {
        paths.retain(|path| self.plays.remove(path).is_some() | self.is_play(path));
        if paths.is_empty() && !self.plays.is_empty() {
            return;
        }
        let (mut reader, mut known) = (reader_of(&self.unsaved()), BTreeMap::new());
        for path in paths {
            if self.is_play(&path) {
                let catalogs = self.catalogs_of(&path, &mut reader, &mut known);
                self.plays.insert(path, catalogs);
            }
        }
        let mut named: Vec<Members> = Vec::new();
        for (play, stretches) in &self.plays {
            for (lines, catalog) in stretches {
                let at = named.iter().position(|members| members.catalog == *catalog).unwrap_or_else(|| {
                    named.push(Members { catalog: catalog.clone(), plays: BTreeMap::new() });
                    named.len() - 1
                });
                named[at].plays.entry(play.clone()).or_default().push(lines.clone());
            }
        }
        named.sort_by_key(|members| members.catalog().len());
        self.named = named.into_iter().map(Rc::new).collect();
    }

    pub fn is_play(&self, path: &Path) -> bool {
        let starts_a_play = |line: &str| line.starts_with("catalog ") || line.starts_with("play \"");
        let reads_as_play = || self.document(path).is_some_and(|open| open.text.text().lines().any(starts_a_play));
        Dialect::of(self.reached(path)).map_or_else(reads_as_play, |dialect| dialect == Dialect::Play)
    }

    fn catalogs_of(&mut self, play: &Path, reader: &mut Reader, known: &mut Known) -> Vec<(Range<u32>, Catalog)> {
        let (mut sources, mut diagnostics) = (Sources::new(), Diagnostics::new());
        let file = reader.file(self.reached(play), &mut sources, &mut diagnostics);
        let Ok(file) = file.inspect_err(|unreadable| log_once(unreadable)) else { return Vec::new() };
        let tree = parse_play(&sources, file, &mut diagnostics);
        let with_catalog = |Stretch { lines, paths }| (lines, self.catalog_of(paths, &sources, reader, known));
        stretches(&tree, &sources).into_iter().map(with_catalog).collect()
    }

    fn catalog_of(
        &mut self,
        paths: &[Node<String>],
        play: &Sources,
        reader: &mut Reader,
        known: &mut Known,
    ) -> Catalog {
        let first = paths.first().ok_or("this play names no catalog: start it with 'catalog PATH'")?;
        let folder = Path::new(play.file(first.span.file).name()).parent().unwrap_or(Path::new(""));
        let key = reader.key(paths.iter().map(|path| folder.join(&path.kind)));
        if let Some(catalog) = known.get(&key) {
            return catalog.clone();
        }
        // A half-typed path, such as `/`, may name a whole disk.
        if let Some(vast) = paths.iter().find(|path| search(&folder.join(&path.kind)).gave_up) {
            return Err(format!("{} has too many files to search while you type", vast.kind));
        }
        let files = reader.named_files(paths, play).map_err(|error| error.to_string())?;
        if files.is_empty() {
            return Err("there is no .ledger file in this catalog".to_owned());
        }
        let note = |path: &PathBuf| {
            let file = real(path);
            self.reached.entry(file.clone()).or_insert_with(|| tidy(path));
            file
        };
        known.entry(key).or_insert(Ok(Rc::new(files.iter().map(note).collect()))).clone()
    }

    pub fn unsaved(&self) -> Unsaved {
        self.documents.iter().map(|open| (open.path.clone(), open.text.clone())).collect()
    }

    /// The `.ledger` files that may name this spreadsheet.
    pub fn users_of(&self, sheet: &Path) -> Vec<PathBuf> {
        let (mut reader, name) = (reader_of(&self.unsaved()), self.reached(sheet).file_name().unwrap_or_default());
        let names_it =
            |file: &&PathBuf| reader.read(file).is_ok_and(|read| read.text().contains(&*name.to_string_lossy()));
        self.reached.keys().filter(|file| self.is_catalog(file)).filter(names_it).cloned().collect()
    }

    fn is_catalog(&self, path: &Path) -> bool {
        !self.plays.contains_key(path) && !is_sheet(path)
    }

    /// Each catalog that a play names, or that a play names this file in, smallest first.
    pub fn named(&self, path: &Path) -> Vec<Rc<Members>> {
        let holds = |members: &Members| {
            members.plays.contains_key(path) || members.catalog().iter().any(|file| file.as_os_str() == path)
        };
        self.named.iter().filter(|members| holds(members)).cloned().collect()
    }

    /// The folders whose files might be the rest of this one's catalog, nearest first.
    pub fn folders_around(&self, path: &Path) -> Vec<PathBuf> {
        let path = self.reached(path);
        let Some(root) = self.root_of(path).or(path.parent()).filter(|_| path.is_absolute()) else { return Vec::new() };
        let folders = path.ancestors().skip(1).take(MOST_FOLDERS_UP);
        folders.take_while(|folder| folder.starts_with(root)).map(Path::to_owned).collect()
    }

    /// The `.ledger` files under a folder, in load order.
    pub fn catalog_in(&self, folder: &Path) -> Vec<PathBuf> {
        let is_inside = |(file, reached): &(&PathBuf, &PathBuf)| reached.starts_with(folder) && self.is_catalog(file);
        let mut files: Vec<_> = self.reached.iter().filter(is_inside).collect();
        files.sort_by_cached_key(|(_, reached)| reached.to_string_lossy().replace('\\', "/"));
        files.into_iter().map(|(file, _)| file.clone()).collect()
    }

    /// Whether a change on disk to this file or folder could change a catalog.
    pub fn is_touched_by(&self, path: &Path) -> bool {
        let real = real(path);
        Dialect::of(path).is_some()
            || is_sheet(path)
            || self.reached.iter().any(|(file, reached)| file.starts_with(&real) || reached.starts_with(path))
            || !search(path).files.is_empty()
    }

    pub fn document(&self, path: &Path) -> Option<&Document> {
        self.documents.iter().rfind(|open| open.path == path)
    }

    /// As the editor spells it, if it is open.
    pub fn uri(&self, path: &Path) -> Option<Uri> {
        self.document(path).map(|open| open.uri.clone()).or_else(|| uri_of(self.reached(path)))
    }

    fn reached<'a>(&'a self, path: &'a Path) -> &'a Path {
        self.reached.get(path).map_or(path, PathBuf::as_path)
    }

    fn root_of(&self, reached: &Path) -> Option<&Path> {
        self.roots.iter().map(PathBuf::as_path).find(|root| reached.starts_with(root))
    }

    fn through_root(&self, path: &Path) -> Option<PathBuf> {
        self.roots.iter().find_map(|root| Some(root.join(path.strip_prefix(real(root)).ok()?)))
    }
}
