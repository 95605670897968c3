//! The language server: its conversation with an editor. The features are the library's `editor`.

mod server;
mod wire;

use std::io;

use ledger_files::internal::editor::{Session, capabilities, log};
use lsp_server::{ErrorCode, Message, Request, Response};
use lsp_types::WatchKind;
use lsp_types::notification::{self as told, Notification as _};
use lsp_types::request::{self as asked, Request as _};
use serde_json::json;

use crate::outcome::{Outcome, Trouble};
use server::Server;
use wire::Wire;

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
    Server::new(wire, Session::new(&params)).run()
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

fn watch_files() -> Request {
    // When a folder is renamed or deleted, editors tell only of the folder, and no pattern picks out folders.
    let anything = json!({ "globPattern": "**/*", "kind": WatchKind::Create | WatchKind::Delete });
    let watchers =
        json!({ "watchers": [{ "globPattern": "**/*.{ledger,play,csv,tsv,LEDGER,PLAY,CSV,TSV}" }, anything] });
    let watch = json!({ "id": "files", "method": told::DidChangeWatchedFiles::METHOD, "registerOptions": watchers });
    Request::new(0.into(), asked::RegisterCapability::METHOD.to_owned(), json!({ "registrations": [watch] }))
}
