//! The texts that are open, the files around them, and which of those make a catalog together.
//!
//! No file says which catalog it belongs to, but a play names one. So a `.ledger` file is in each catalog that some play
//! names it in, and one that no play names is tried alone and with its folder.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use ledger_files::internal::{Diagnostics, Dialect, Reader, SourceFile, Sources, Span, parse_play};
use lsp_types::{DidChangeTextDocumentParams, Location, TextDocumentItem, TextDocumentPositionParams, Uri};

use super::place::{offset_of, path_of, range_of, tidy, uri_of};
use super::project::{Files, Project};

/// How many entries a search of one folder reads, so that a file opened in a home folder doesn't stall the editor.
const MOST_ENTRIES: usize = 50_000;
/// How many folders up the rest of a file's catalog is looked for.
const MOST_FOLDERS_UP: usize = 3;

pub struct Document {
    pub uri: Uri,
    pub version: i32,
    text: Arc<SourceFile>,
}

pub struct Workspace {
    roots: Vec<PathBuf>,
    pub documents: BTreeMap<PathBuf, Document>,
    /// Every `.ledger` file, saved or open.
    catalog_files: BTreeSet<PathBuf>,
    /// Every play, with the files of its catalog or why it has none.
    plays: BTreeMap<PathBuf, Result<Vec<PathBuf>, String>>,
    /// What has been compiled since any text last changed.
    compiled: BTreeMap<Files, Rc<Project>>,
}

impl Workspace {
    pub fn new(roots: &[Uri]) -> Self {
        let roots = roots.iter().map(path_of).collect();
        let (documents, catalog_files, plays, compiled) = Default::default();
        let mut workspace = Self { roots, documents, catalog_files, plays, compiled };
        workspace.rescan();
        workspace
    }

    pub fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        self.documents.insert(path_of(&uri), Document { uri, version, text: lined(text) });
        self.rescan();
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        let path = path_of(&params.text_document.uri);
        let Some(document) = self.documents.get_mut(&path) else { return };
        document.version = params.text_document.version;
        for change in params.content_changes {
            let old = &document.text;
            let (start, end) = match change.range {
                Some(range) => (offset_of(old, range.start), offset_of(old, range.end)),
                None => (0, old.text().len()),
            };
            document.text = lined([&old.text()[..start], &change.text, &old.text()[end.max(start)..]].concat());
        }
        self.compiled.clear();
        self.file(path, &mut self.reader());
    }

    pub fn close(&mut self, uri: &Uri) {
        self.documents.remove(&path_of(uri));
        self.rescan();
    }

    /// Looks again at which files there are, and at what each play names.
    pub fn rescan(&mut self) {
        let strays = self.documents.keys().filter(|path| path.is_absolute() && self.root_of(path).is_none());
        let folders: BTreeSet<&Path> =
            self.roots.iter().map(PathBuf::as_path).chain(strays.filter_map(|path| path.parent())).collect();
        let paths: BTreeSet<_> =
            folders.into_iter().flat_map(|folder| search(folder).files).chain(self.documents.keys().cloned()).collect();
        (self.catalog_files, self.plays, self.compiled) = Default::default();
        let mut reader = self.reader();
        paths.into_iter().for_each(|path| self.file(path, &mut reader));
    }

    fn root_of(&self, path: &Path) -> Option<&Path> {
        self.roots.iter().map(PathBuf::as_path).find(|root| path.starts_with(root))
    }

    fn file(&mut self, path: PathBuf, reader: &mut Reader) {
        let starts_a_play = |line: &str| line.starts_with("catalog ") || line.starts_with("play \"");
        let reads_as_play =
            || self.documents.get(&path).is_some_and(|open| open.text.text().lines().any(starts_a_play));
        if Dialect::of(&path).map_or_else(reads_as_play, |dialect| dialect == Dialect::Play) {
            let catalog = catalog_of(&path, reader);
            self.plays.insert(path, catalog);
        } else {
            self.plays.remove(&path);
            self.catalog_files.insert(path);
        }
    }

    /// One that reads open files as the editor has them.
    pub fn reader(&self) -> Reader {
        self.documents.iter().fold(Reader::new(), |reader, (path, open)| reader.with_overlay(path, open.text.text()))
    }

    /// Each catalog that the file belongs to, with its plays. The first is the one that it makes most sense in.
    pub fn projects(&mut self, path: &Path) -> Vec<Rc<Project>> {
        let catalogs: BTreeSet<Vec<PathBuf>> = match self.plays.get(path) {
            Some(Ok(catalog)) => BTreeSet::from([catalog.clone()]),
            Some(Err(why)) => {
                let files = Files { catalog: Err(why.clone()), plays: vec![path.to_owned()] };
                return vec![self.compile(files)];
            }
            None => self.plays.values().flatten().filter(|files| files.iter().any(|it| it == path)).cloned().collect(),
        };
        let mut projects: Vec<_> = catalogs.into_iter().map(|catalog| self.compile_catalog(catalog)).collect();
        projects.sort_by_cached_key(|project| (project.errors_in(path), project.catalog_size()));
        if projects.is_empty() {
            projects.push(self.guess(path));
        }
        projects
    }

    /// The file alone or with the folders around it, whichever has the fewest errors; the widest on a tie.
    fn guess(&mut self, path: &Path) -> Rc<Project> {
        let mut best = self.compile_catalog(vec![path.to_owned()]);
        let root = self.root_of(path).or(path.parent()).map(Path::to_owned).filter(|_| path.is_absolute());
        let Some(root) = root else { return best };
        for folder in path.ancestors().skip(1).take(MOST_FOLDERS_UP).take_while(|folder| folder.starts_with(&root)) {
            let mut catalog: Vec<_> = self.catalog_files.iter().filter(|it| it.starts_with(folder)).cloned().collect();
            catalog.sort_by_cached_key(|file| file.to_string_lossy().replace('\\', "/"));
            let wider = self.compile_catalog(catalog);
            let (clashes, errors) = (wider.clashes(), wider.errors_in(path));
            if wider.file_at(path).is_some() && errors + clashes <= best.errors_in(path) {
                best = wider;
            }
            if clashes > 0 || (errors == 0 && best.catalog_size() > 1) {
                break;
            }
        }
        best
    }

    fn compile_catalog(&mut self, catalog: Vec<PathBuf>) -> Rc<Project> {
        let catalog = Ok(catalog);
        let plays = self.plays.iter().filter(|(_, named)| **named == catalog).map(|(play, _)| play.clone()).collect();
        self.compile(Files { catalog, plays })
    }

    fn compile(&mut self, files: Files) -> Rc<Project> {
        if let Some(project) = self.compiled.get(&files) {
            return project.clone();
        }
        let project = Rc::new(Project::compile(files.clone(), self.reader()));
        self.compiled.insert(files, project.clone());
        project
    }

    /// The catalogs of all that is open, each once.
    pub fn open_projects(&mut self) -> Vec<Rc<Project>> {
        let paths: Vec<_> = self.documents.keys().cloned().collect();
        let all = paths.iter().flat_map(|path| self.projects(path));
        all.map(|project| (project.files.clone(), project)).collect::<BTreeMap<_, _>>().into_values().collect()
    }

    /// A file's first project, and all its text.
    pub fn whole(&mut self, uri: &Uri) -> Option<(Rc<Project>, Span)> {
        let path = path_of(uri);
        let project = self.projects(&path).into_iter().next()?;
        let file = project.file_at(&path)?;
        let length = project.file(file).text().len();
        Some((project, Span::new(file, 0..length)))
    }

    /// A file's first project, and the empty span at the cursor.
    pub fn cursor(&mut self, at: &TextDocumentPositionParams) -> Option<(Rc<Project>, Span)> {
        let (project, Span { file, .. }) = self.whole(&at.text_document.uri)?;
        let offset = offset_of(project.file(file), at.position);
        Some((project, Span::new(file, offset..offset)))
    }

    /// As the editor spells it, if it is open.
    pub fn uri(&self, path: &Path) -> Option<Uri> {
        self.documents.get(path).map(|open| open.uri.clone()).or_else(|| uri_of(path))
    }

    pub fn location(&self, project: &Project, span: Span) -> Option<Location> {
        Some(Location::new(self.uri(project.path(span.file))?, range_of(project.file(span.file), span.range())))
    }
}

/// A text that knows where its lines start.
fn lined(text: String) -> Arc<SourceFile> {
    let mut sources = Sources::new();
    let file = sources.add("", text);
    sources.file(file).clone()
}

fn catalog_of(play: &Path, reader: &mut Reader) -> Result<Vec<PathBuf>, String> {
    let (mut sources, mut diagnostics) = (Sources::new(), Diagnostics::new());
    let file = reader.file(play, &mut sources, &mut diagnostics).map_err(|error| error.to_string())?;
    let tree = parse_play(&sources, file, &mut diagnostics);
    // A half-typed path, such as `/`, may name a whole disk.
    let folder = play.parent().unwrap_or(play);
    if let Some(vast) = tree.catalog.iter().find(|path| search(&folder.join(&path.kind)).gave_up) {
        return Err(format!("{} has too many files to search while you type", vast.kind));
    }
    let paths = reader.catalog_paths(&tree, &sources).map_err(|error| error.to_string())?;
    match (paths.is_empty(), tree.catalog.is_empty()) {
        (true, true) => Err("this play names no catalog: start it with 'catalog PATH'".to_owned()),
        (true, false) => Err("there is no .ledger file in this catalog".to_owned()),
        (false, _) => Ok(paths.iter().map(|path| tidy(path)).collect()),
    }
}

struct Search {
    files: Vec<PathBuf>,
    gave_up: bool,
}

/// Finds the catalogs' and plays' files under a folder, nearest first, leaving out what is hidden or was built.
fn search(root: &Path) -> Search {
    let (mut files, mut waiting, mut entries) = (Vec::new(), VecDeque::from([root.to_owned()]), 0);
    while let Some(folder) = waiting.pop_front().filter(|_| entries < MOST_ENTRIES) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_ENTRIES - entries) {
            entries += 1;
            let (path, name) = (entry.path(), entry.file_name());
            if name.to_string_lossy().starts_with(['.', '#', '~']) || name == "node_modules" {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                waiting.extend((!path.join("CACHEDIR.TAG").exists()).then_some(path));
            } else if Dialect::of(&path).is_some() && path.is_file() {
                files.push(path);
            }
        }
    }
    Search { files, gave_up: entries == MOST_ENTRIES }
}
