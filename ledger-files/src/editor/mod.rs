//! What an editor is told about its files, in the language server protocol's terms. `ledger lsp` and the playground both
//! ask a [`Session`]. Each feature is a file of its own.

mod catalog;
mod colour;
mod complete;
mod diagnose;
mod files;
mod hover;
mod index;
mod log;
mod navigate;
mod outline;
mod place;
mod project;
mod publish;
mod rename;
mod requests;
mod search;
mod statement;
mod stretches;
mod workspace;

use std::path::PathBuf;

use lsp_types::notification::{self as told, Notification as _};
use lsp_types::{PublishDiagnosticsParams, Uri};
use serde_json::Value;

pub use log::log;
pub use place::escape;
use place::path_of;
use publish::Published;
pub use requests::{Answer, Declined, capabilities};
use workspace::Workspace;

/// One editor's files, and what it has been told of them.
#[derive(Default)]
pub struct Session {
    workspace: Workspace,
    published: Published,
}

impl Session {
    /// For an editor that sent these parameters with `initialize`.
    pub fn new(params: &Value) -> Self {
        let mut session = Self::default();
        session.workspace.files.roots = roots(params);
        session.workspace.rescan();
        session
    }

    /// Answers a request.
    pub fn answer(&mut self, method: &str, params: Value) -> Answer {
        requests::answer(&mut self.workspace, method, params)
    }

    /// The diagnostics of the files that have been edited.
    pub fn check_edited(&mut self) -> Vec<PublishDiagnosticsParams> {
        self.published.update_edited(&mut self.workspace)
    }

    /// Compiles one more of the catalogs that have a file open. False if none was left.
    pub fn compile_next(&mut self) -> bool {
        self.workspace.compile_next()
    }

    /// The diagnostics that have changed, in any file.
    pub fn check_all(&mut self) -> Vec<PublishDiagnosticsParams> {
        self.published.update(&mut self.workspace)
    }

    /// Frees what was compiled from older texts.
    pub fn sweep(&mut self) {
        self.workspace.sweep();
    }

    /// Takes in a notification. `None` if it changes nothing.
    pub fn hear(&mut self, method: &str, params: Value) -> Option<()> {
        fn read<N: told::Notification>(params: Value) -> Option<N::Params> {
            serde_json::from_value(params).inspect_err(|why| log(format_args!("can't read {}: {why}", N::METHOD))).ok()
        }
        let files = &mut self.workspace.files;
        match method {
            told::DidChangeTextDocument::METHOD => {
                let change = read::<told::DidChangeTextDocument>(params)?;
                self.published.note_edit(&change.text_document.uri);
                self.workspace.change(change);
                return Some(());
            }
            told::DidOpenTextDocument::METHOD => {
                let document = read::<told::DidOpenTextDocument>(params)?.text_document;
                self.published.note_edit(&document.uri);
                files.open(document);
            }
            told::DidCloseTextDocument::METHOD => {
                files.close(&read::<told::DidCloseTextDocument>(params)?.text_document.uri)?;
            }
            told::DidChangeWorkspaceFolders::METHOD => {
                let event = read::<told::DidChangeWorkspaceFolders>(params)?.event;
                files.roots.retain(|root| event.removed.iter().all(|folder| path_of(&folder.uri) != *root));
                files.roots.extend(event.added.iter().map(|folder| path_of(&folder.uri)));
            }
            told::DidChangeWatchedFiles::METHOD => {
                let changes = read::<told::DidChangeWatchedFiles>(params)?.changes;
                changes.iter().find(|change| files.is_touched_by(&path_of(&change.uri)))?;
            }
            told::DidSaveTextDocument::METHOD
            | told::DidCreateFiles::METHOD
            | told::DidRenameFiles::METHOD
            | told::DidDeleteFiles::METHOD => {}
            _ => return None,
        }
        self.workspace.rescan();
        Some(())
    }
}

/// Each is read by itself, so that nothing else that an editor says can lose them.
fn roots(params: &Value) -> Vec<PathBuf> {
    let folders = params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
    let read = |uri: &Value| {
        let read = serde_json::from_value::<Uri>(uri.clone());
        read.inspect_err(|why| log(format_args!("can't read the folder {uri}: {why}"))).ok()
    };
    let uris = folders.chain([&params["rootUri"]]).filter(|uri| !uri.is_null()).filter_map(read);
    let mut roots: Vec<_> = uris.map(|uri| path_of(&uri)).collect();
    roots.sort();
    roots.dedup();
    roots
}
