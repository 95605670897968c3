//! Keeping the diagnostics that the editor shows up to date.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use lsp_types::{Diagnostic, PublishDiagnosticsParams, Uri};

use super::diagnose::of_file;
use super::place::path_of;
use super::workspace::Workspace;

#[derive(Default)]
pub struct Published {
    /// What is on show in each file that has any.
    shown: BTreeMap<Uri, Vec<Diagnostic>>,
    /// The open files that have been edited since they were last told about.
    edited: BTreeSet<Uri>,
}

impl Published {
    /// The file will be told about again, even if there is nothing new to say.
    pub fn note_edit(&mut self, uri: &Uri) {
        self.edited.insert(uri.clone());
    }

    /// The diagnostics of the files that have been edited, which can't wait for every other catalog to be checked.
    pub fn update_edited(&mut self, workspace: &mut Workspace) -> Vec<PublishDiagnosticsParams> {
        let mut news = Vec::new();
        for uri in std::mem::take(&mut self.edited) {
            let Some(open) = workspace.files.documents.iter().find(|open| open.uri == uri) else { continue };
            let (version, parts) = (open.version, workspace.parts_at(&uri));
            let diagnostics = of_file(workspace, &parts);
            self.shown.insert(uri.clone(), diagnostics.clone());
            news.push(PublishDiagnosticsParams::new(uri, diagnostics, Some(version)));
        }
        news
    }

    /// What has changed, for every file of every catalog that has a file open.
    pub fn update(&mut self, workspace: &mut Workspace) -> Vec<PublishDiagnosticsParams> {
        let (mut shown, mut news) = (BTreeMap::new(), Vec::new());
        let mut files: BTreeMap<&Path, Vec<_>> = BTreeMap::new();
        let projects = workspace.open_projects();
        for project in &projects {
            for file in project.sources().ids() {
                files.entry(project.path(file)).or_default().push((project.clone(), file));
            }
        }
        for (path, mut parts) in files {
            if workspace.files.document(path).is_some() {
                parts = workspace.parts(path);
            } else if !workspace.files.is_play(path) {
                parts = Vec::from_iter(parts.into_iter().min_by_key(|(project, _)| project.misfit(path)));
            }
            let diagnostics = of_file(workspace, &parts);
            if diagnostics.is_empty() {
                continue;
            }
            let open = workspace.files.documents.iter().filter(|open| open.path == path);
            let mut uris: Vec<_> = open.map(|open| open.uri.clone()).collect();
            if uris.is_empty() {
                uris.extend(workspace.files.uri(path));
            }
            shown.extend(uris.into_iter().map(|uri| (uri, diagnostics.clone())));
        }
        let told = |uri: &Uri, diagnostics| {
            let open = workspace.files.documents.iter().find(|open| path_of(&open.uri) == path_of(uri));
            PublishDiagnosticsParams::new(uri.clone(), diagnostics, open.map(|open| open.version))
        };
        // Clearing comes first, since the editor may take an old spelling and a new one for the same file.
        let cleared = self.shown.iter().filter(|(uri, old)| !old.is_empty() && !shown.contains_key(*uri));
        news.extend(cleared.map(|(uri, _)| told(uri, Vec::new())));
        let is_new = |uri: &Uri, diagnostics| {
            self.shown.get(uri) != Some(diagnostics) || news.iter().any(|it| path_of(&it.uri) == path_of(uri))
        };
        let changed: Vec<_> = shown.iter().filter(|(uri, diagnostics)| is_new(uri, *diagnostics)).collect();
        news.extend(changed.into_iter().map(|(uri, diagnostics)| told(uri, diagnostics.clone())));
        self.shown = shown;
        news
    }
}
