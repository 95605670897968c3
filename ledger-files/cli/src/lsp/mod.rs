//! The language server: its conversation with an editor. Each feature is a file of its own.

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
mod search;
mod server;
mod statement;
mod stretches;
mod wire;
mod workspace;

use std::io;
use std::path::PathBuf;

use lsp_server::{ErrorCode, Message, Request, Response};
use lsp_types::notification::{self as told, Notification as _};
use lsp_types::request::{self as asked, Request as _};
use lsp_types::{Uri, WatchKind};
use serde_json::{Value, json};

use crate::outcome::{Outcome, Trouble};
use log::log;
use server::Server;
use wire::Wire;
use workspace::Workspace;

/// Serves one editor over standard input and output, until it says `exit` or goes away. The protocol wants exit code 1
/// if it didn't say `shutdown` first.
pub fn run() -> Result<Outcome, Trouble> {
    let was_shut_down = serve().map_err(|cause| Trouble::new(format!("can't talk to the editor: {cause}")))?;
    Ok(Outcome::refused_if(!was_shut_down))
}

fn serve() -> io::Result<bool> {
    let mut wire = Wire::stdio();
    let Request { id, params, .. } = await_initialize(&mut wire)?;
    let info = json!({ "name": "ledger", "version": env!("CARGO_PKG_VERSION") });
    wire.send(Response::new_ok(id, json!({ "capabilities": capabilities(), "serverInfo": info })))?;
    if params["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true {
        // The protocol lets a server ask nothing until the editor has sent its next message, `initialized`.
        wire.waiting(std::time::Duration::MAX);
        wire.send(watch_files())?;
    }
    let mut workspace = Workspace::default();
    workspace.files.roots = roots(&params);
    workspace.rescan();
    Server::new(wire, workspace).run()
}

fn await_initialize(wire: &mut Wire) -> io::Result<Request> {
    let early = "'initialize' must come first";
    loop {
        match wire.next()?.ok_or_else(|| io::Error::other("it went before it sent 'initialize'"))? {
            Message::Request(request) if request.method == asked::Initialize::METHOD => return Ok(request),
            Message::Request(Request { id, .. }) => {
                wire.send(Response::new_err(id, ErrorCode::ServerNotInitialized as i32, early.to_owned()))?;
            }
            Message::Notification(it) if it.method == told::Exit::METHOD => return Err(io::Error::other(early)),
            Message::Notification(_) | Message::Response(_) => log(format_args!("a message was dropped: {early}")),
        }
    }
}

fn capabilities() -> Value {
    let anything = json!({ "filters": [{ "scheme": "file", "pattern": { "glob": "**/*" } }] });
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": 2, "save": true },
        "completionProvider": { "triggerCharacters": ["."] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": { "prepareProvider": true },
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
        "documentFormattingProvider": true,
        "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        "semanticTokensProvider": { "legend": colour::legend(), "full": true },
        "workspace": {
            "workspaceFolders": { "supported": true, "changeNotifications": true },
            "fileOperations": { "didCreate": anything, "didRename": anything, "didDelete": anything },
        },
    })
}

/// Each is read by itself, so that nothing else that an editor says can lose them.
fn roots(params: &Value) -> Vec<PathBuf> {
    let folders = params["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
    let read = |uri: &Value| {
        let read = serde_json::from_value::<Uri>(uri.clone());
        read.inspect_err(|why| log(format_args!("can't read the folder {uri}: {why}"))).ok()
    };
    let uris = folders.chain([&params["rootUri"]]).filter(|uri| !uri.is_null()).filter_map(read);
    let mut roots: Vec<_> = uris.map(|uri| place::path_of(&uri)).collect();
    roots.sort();
    roots.dedup();
    roots
}

fn watch_files() -> Request {
    // When a folder is renamed or deleted, editors tell only of the folder, and no pattern picks out folders.
    let anything = json!({ "globPattern": "**/*", "kind": WatchKind::Create | WatchKind::Delete });
    let watchers =
        json!({ "watchers": [{ "globPattern": "**/*.{ledger,play,csv,tsv,LEDGER,PLAY,CSV,TSV}" }, anything] });
    let watch = json!({ "id": "files", "method": told::DidChangeWatchedFiles::METHOD, "registerOptions": watchers });
    Request::new(0.into(), asked::RegisterCapability::METHOD.to_owned(), json!({ "registrations": [watch] }))
}

fn answer(workspace: &mut Workspace, Request { method, params, .. }: Request) -> Answer {
    macro_rules! handlers {
        ($($request:ident => $handler:expr,)*) => {
            match method.as_str() {
                $(asked::$request::METHOD => call::<asked::$request>(params, |params| $handler(workspace, params)),)*
                asked::Shutdown::METHOD => Ok(Value::Null),
                _ => Err((ErrorCode::MethodNotFound, format!("ledger doesn't answer {method}"))),
            }
        };
    }
    handlers! {
        Completion => always(complete::complete),
        HoverRequest => always(hover::hover),
        GotoDefinition => always(navigate::definition),
        References => always(navigate::references),
        DocumentHighlightRequest => always(navigate::highlights),
        PrepareRenameRequest => rename::prepare,
        Rename => rename::rename,
        DocumentSymbolRequest => always(outline::outline),
        WorkspaceSymbolRequest => always(outline::search),
        Formatting => always(diagnose::formatting),
        CodeActionRequest => always(diagnose::quick_fixes),
        SemanticTokensFullRequest => always(colour::colours),
    }
}

type Answer = Result<Value, (ErrorCode, String)>;

fn call<R: asked::Request>(params: Value, handler: impl FnOnce(R::Params) -> Result<R::Result, String>) -> Answer {
    let params = serde_json::from_value(params).inspect_err(|why| log(format_args!("can't read {}: {why}", R::METHOD)));
    let params = params.map_err(|why| (ErrorCode::InvalidParams, why.to_string()))?;
    Ok(json!(handler(params).map_err(|refusal| (ErrorCode::RequestFailed, refusal))?))
}

/// Adapts a handler that never refuses.
fn always<P, R>(handler: fn(&mut Workspace, P) -> R) -> impl Fn(&mut Workspace, P) -> Result<R, String> {
    move |workspace, params| Ok(handler(workspace, params))
}
