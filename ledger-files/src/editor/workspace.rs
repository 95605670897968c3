//! Which catalog a file belongs to, compiled when it is wanted.
//!
//! No file says which catalog it belongs to, but a play names one. So a `.ledger` file is in each catalog that some play
//! names it in, and one that no play names is tried alone and with its folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::internal::{FileId, Span};
use lsp_types::{DidChangeTextDocumentParams, Location, TextDocumentPositionParams, Uri};

use super::files::{Files, is_sheet};
use super::place::{offset_of, path_of, range_of, real};
use super::project::{Members, Project};

#[derive(Default)]
pub struct Workspace {
    pub files: Files,
    /// Whether to look again at which files there are. That waits, so that a burst of changes costs one look.
    wants_rescan: bool,
    /// The files edited since that look.
    edited: BTreeSet<PathBuf>,
    /// What has been compiled since any text last changed.
    fresh: Vec<Rc<Project>>,
    /// What was compiled before that. A catalog whose texts are the same need not be compiled again.
    stale: Vec<Rc<Project>>,
    /// The catalog guessed for each file that no play names, since any text last changed.
    guesses: BTreeMap<PathBuf, Rc<Project>>,
    /// Of a file's several catalogs, the one that it made most sense in when all were last compiled.
    homes: BTreeMap<PathBuf, Rc<Members>>,
}

impl Workspace {
    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        self.edited.extend(self.files.change(params));
    }

    /// Any file may have come, gone or changed.
    pub fn rescan(&mut self) {
        self.wants_rescan = true;
    }

    fn catch_up(&mut self) {
        let edited = std::mem::take(&mut self.edited);
        if std::mem::take(&mut self.wants_rescan) {
            self.files.rescan();
        } else if edited.is_empty() {
            return;
        } else {
            self.files.read_plays(edited.into_iter().collect());
        }
        self.guesses.clear();
        self.stale.retain(|old| self.fresh.iter().all(|new| new.members.catalog != old.members.catalog));
        self.stale.append(&mut self.fresh);
    }

    /// Frees what was compiled from older texts.
    pub fn sweep(&mut self) {
        self.stale.clear();
    }

    /// Each catalog that the file belongs to, with its plays. The first is the one that it makes most sense in.
    pub fn projects(&mut self, path: &Path) -> Vec<Rc<Project>> {
        self.catch_up();
        if is_sheet(path) {
            let mut projects: Vec<_> = self.files.users_of(path).iter().flat_map(|user| self.projects(user)).collect();
            projects.retain(|project| project.file_at(path).is_some());
            projects.sort_by_cached_key(|project| project.misfit(path));
            return projects;
        }
        let mut projects: Vec<_> = self.files.named(path).into_iter().map(|members| self.compile(members)).collect();
        projects.sort_by_cached_key(|project| project.misfit(path));
        match projects.first() {
            Some(best) => drop(self.homes.insert(path.to_owned(), best.members.clone())),
            None => projects.push(self.guess(path)),
        }
        projects
    }

    /// The catalog that a file makes most sense in, found without compiling all of a game's mods.
    fn home(&mut self, path: &Path) -> Option<Rc<Project>> {
        self.catch_up();
        let named = self.files.named(path);
        let last = self.homes.get(path).and_then(|last| named.iter().find(|it| it.catalog == last.catalog));
        match last.or(named.first()) {
            Some(home) if named.iter().any(|members| self.compiled(members).is_none()) => {
                Some(self.compile(home.clone()))
            }
            _ => self.projects(path).into_iter().next(),
        }
    }

    /// The projects that tell what a file's lines mean: a catalog's file has one, and a play one for each catalog that
    /// it names.
    pub fn parts(&mut self, path: &Path) -> Vec<(Rc<Project>, FileId)> {
        self.catch_up();
        let projects = if self.files.is_play(path) { self.projects(path) } else { Vec::from_iter(self.home(path)) };
        projects.into_iter().filter_map(|project| project.file_at(path).map(|file| (project, file))).collect()
    }

    pub fn parts_at(&mut self, uri: &Uri) -> Vec<(Rc<Project>, FileId)> {
        self.parts(&real(&path_of(uri)))
    }

    /// The file alone or with the folders around it, whichever has the fewest errors; the widest on a tie.
    fn guess(&mut self, path: &Path) -> Rc<Project> {
        if let Some(known) = self.guesses.get(path) {
            return known.clone();
        }
        let playless = |catalog| Rc::new(Members { catalog: Ok(Rc::new(catalog)), plays: BTreeMap::new() });
        let mut best = self.compile(playless(vec![path.to_owned()]));
        for folder in self.files.folders_around(path) {
            let wider = self.compile(playless(self.files.catalog_in(&folder)));
            let (clashes, errors) = (wider.clashes(), wider.errors_in(path));
            if wider.file_at(path).is_some() && errors + clashes <= best.errors_in(path) {
                best = wider;
            }
            if clashes > 0 || (errors == 0 && best.members.catalog().len() > 1) {
                break;
            }
        }
        self.guesses.insert(path.to_owned(), best.clone());
        best
    }

    fn compiled(&self, members: &Rc<Members>) -> Option<&Rc<Project>> {
        self.fresh.iter().find(|project| project.members == *members)
    }

    fn compile(&mut self, members: Rc<Members>) -> Rc<Project> {
        if let Some(project) = self.compiled(&members) {
            return project.clone();
        }
        let earlier = self.fresh.iter().chain(&self.stale).find(|it| it.members.catalog == members.catalog);
        let project = Rc::new(Project::compile(members, &self.files.unsaved(), earlier.map(Rc::as_ref)));
        self.fresh.push(project.clone());
        project
    }

    /// Compiles one more of the catalogs that plays name an open file in. False if none was left.
    pub fn compile_next(&mut self) -> bool {
        self.catch_up();
        let mut named = self.files.documents.iter().flat_map(|open| self.files.named(&open.path));
        named.find(|members| self.compiled(members).is_none()).map(|members| self.compile(members)).is_some()
    }

    /// The catalogs of all that is open, each once.
    pub fn open_projects(&mut self) -> Vec<Rc<Project>> {
        self.catch_up();
        let paths: Vec<_> = self.files.documents.iter().map(|open| open.path.clone()).collect();
        let mut all: Vec<Rc<Project>> = Vec::new();
        for project in paths.iter().flat_map(|path| self.projects(path)) {
            if !all.iter().any(|known| Rc::ptr_eq(known, &project)) {
                all.push(project);
            }
        }
        all
    }

    /// One of a file's projects, and all its text. A spreadsheet has no syntax of ours, and gives none.
    pub fn whole(&mut self, uri: &Uri) -> Option<(Rc<Project>, Span)> {
        let (project, file) = self.parts_at(uri).pop().filter(|(project, file)| !project.sources().is_sheet(*file))?;
        let length = project.file(file).text().len();
        Some((project, Span::new(file, 0..length)))
    }

    /// The project of the cursor's line, and the empty span at the cursor.
    pub fn cursor(&mut self, at: &TextDocumentPositionParams) -> Option<(Rc<Project>, Span)> {
        self.parts_at(&at.text_document.uri).into_iter().find_map(|(project, file)| {
            let offset = offset_of(project.file(file), at.position);
            let cursor = Span::new(file, offset..offset);
            project.covers(cursor).then_some((project, cursor))
        })
    }

    pub fn location(&self, project: &Project, span: Span) -> Option<Location> {
        Some(Location::new(self.files.uri(project.path(span.file))?, range_of(project.file(span.file), span.range())))
    }
}
