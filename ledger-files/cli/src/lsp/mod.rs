//! The language server: its conversation with an editor. Each feature is a file of its own.

mod colour;
mod complete;
mod diagnose;
mod hover;
mod index;
mod navigate;
mod outline;
mod place;
mod project;
mod rename;
mod statement;
mod workspace;

use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as told, Notification as _};
use lsp_types::request::{self as asked, Request as _};
use lsp_types::{InitializeParams, Uri};
use serde_json::{Value, json};

use crate::outcome::{Outcome, Trouble};
use diagnose::Published;
use workspace::Workspace;

type Failure = Box<dyn Error + Send + Sync>;

/// Serves one editor over standard input and output, until it says `exit` or goes away. The protocol wants exit code 1
/// if it didn't say `shutdown` first.
pub fn run() -> Result<Outcome, Trouble> {
    let was_shut_down = serve().map_err(|cause| Trouble::new(format!("can't talk to the editor: {cause}")))?;
    Ok(Outcome::refused_if(!was_shut_down))
}

fn serve() -> Result<bool, Failure> {
    let (connection, threads) = Connection::stdio();
    let (id, params) = connection.initialize_start()?;
    let params: InitializeParams = serde_json::from_value(params).unwrap_or_default();
    let info = json!({ "name": "ledger", "version": env!("CARGO_PKG_VERSION") });
    connection.initialize_finish(id, json!({ "capabilities": capabilities(), "serverInfo": info }))?;
    if can_watch_files(&params) {
        connection.sender.send(watch_files().into())?;
    }
    let workspace = Workspace::new(&roots(params));
    let was_shut_down = Server { connection, workspace, published: Published::default(), is_stale: false }.run()?;
    threads.join()?;
    Ok(was_shut_down)
}

fn capabilities() -> Value {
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
    })
}

#[expect(deprecated, reason = "some editors still give only a root")]
fn roots(params: InitializeParams) -> Vec<Uri> {
    let folders = params.workspace_folders.into_iter().flatten();
    folders.map(|folder| folder.uri).chain(params.root_uri).collect()
}

fn can_watch_files(params: &InitializeParams) -> bool {
    let watching = params.capabilities.workspace.as_ref().and_then(|workspace| workspace.did_change_watched_files);
    watching.is_some_and(|watching| watching.dynamic_registration == Some(true))
}

fn watch_files() -> Request {
    let watchers = json!({ "watchers": [{ "globPattern": "**/*.{ledger,play,LEDGER,PLAY}" }] });
    let watch = json!({ "id": "files", "method": told::DidChangeWatchedFiles::METHOD, "registerOptions": watchers });
    Request::new(0.into(), asked::RegisterCapability::METHOD.to_owned(), json!({ "registrations": [watch] }))
}

struct Server {
    connection: Connection,
    workspace: Workspace,
    published: Published,
    /// Some text has changed since diagnostics were last published.
    is_stale: bool,
}

impl Server {
    fn run(mut self) -> Result<bool, Failure> {
        let mut is_shut_down = false;
        while let Ok(message) = self.connection.receiver.recv() {
            match message {
                Message::Notification(notification) if notification.method == told::Exit::METHOD => break,
                Message::Notification(notification) if !is_shut_down => {
                    self.is_stale |= survive(|| self.hear(notification)).flatten().is_some();
                }
                Message::Request(request) => {
                    self.publish()?;
                    let (id, was_shut_down) = (request.id.clone(), is_shut_down);
                    is_shut_down |= request.method == asked::Shutdown::METHOD;
                    let answer = match was_shut_down {
                        true => Some(Err((ErrorCode::InvalidRequest, "the server has been shut down".to_owned()))),
                        false => survive(|| self.answer(request)),
                    };
                    let failed = || Err((ErrorCode::InternalError, "the server failed; see its log".to_owned()));
                    self.connection.sender.send(Message::Response(match answer.unwrap_or_else(failed) {
                        Ok(result) => Response::new_ok(id, result),
                        Err((code, message)) => Response::new_err(id, code as i32, message),
                    }))?;
                }
                Message::Notification(_) | Message::Response(_) => {}
            }
            // A burst of typing is checked once, at its end.
            if self.connection.receiver.is_empty() {
                self.publish()?;
            }
        }
        Ok(is_shut_down)
    }

    fn publish(&mut self) -> Result<(), Failure> {
        if std::mem::take(&mut self.is_stale) {
            for news in survive(|| self.published.update(&mut self.workspace)).unwrap_or_default() {
                let notification = Notification::new(told::PublishDiagnostics::METHOD.to_owned(), news);
                self.connection.sender.send(notification.into())?;
            }
        }
        Ok(())
    }

    /// `None` if it changes nothing.
    fn hear(&mut self, Notification { method, params }: Notification) -> Option<()> {
        fn read<N: told::Notification>(params: Value) -> Option<N::Params> {
            serde_json::from_value(params).ok()
        }
        let workspace = &mut self.workspace;
        match method.as_str() {
            told::DidOpenTextDocument::METHOD => {
                let document = read::<told::DidOpenTextDocument>(params)?.text_document;
                self.published.forget(&document.uri);
                workspace.open(document);
            }
            told::DidChangeTextDocument::METHOD => {
                let change = read::<told::DidChangeTextDocument>(params)?;
                self.published.forget(&change.text_document.uri);
                workspace.change(change);
            }
            told::DidCloseTextDocument::METHOD => {
                workspace.close(&read::<told::DidCloseTextDocument>(params)?.text_document.uri);
            }
            told::DidSaveTextDocument::METHOD | told::DidChangeWatchedFiles::METHOD => workspace.rescan(),
            _ => return None,
        }
        Some(())
    }

    fn answer(&mut self, Request { method, params, .. }: Request) -> Answer {
        let workspace = &mut self.workspace;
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
}

type Answer = Result<Value, (ErrorCode, String)>;

fn call<R: asked::Request>(params: Value, handler: impl FnOnce(R::Params) -> Result<R::Result, String>) -> Answer {
    let params = serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
    Ok(json!(handler(params).map_err(|refusal| (ErrorCode::RequestFailed, refusal))?))
}

/// Adapts a handler that never refuses.
fn always<P, R>(handler: fn(&mut Workspace, P) -> R) -> impl Fn(&mut Workspace, P) -> Result<R, String> {
    move |workspace, params| Ok(handler(workspace, params))
}

/// A bug in one feature costs one answer, and not the editor's whole session. The panic is printed to its log.
fn survive<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}
