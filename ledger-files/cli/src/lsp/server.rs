//! The order of the server's work: what the editor has sent comes first, and checking fills the pauses.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use ledger_files::internal::editor::Session;
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::PublishDiagnosticsParams;
use lsp_types::notification::{self as told, Notification as _};
use lsp_types::request::{self as asked, Request as _};
use serde_json::{Value, json};

use super::wire::Wire;

/// A result, or the code and words of an error.
type Answer = Result<Value, (i32, String)>;

/// Edits that come closer together than this are one burst, which is checked once, at its end.
const LULL: Duration = Duration::from_millis(20);

pub struct Server {
    wire: Wire,
    session: Session,
    /// Some text has changed since every catalog was last checked.
    is_stale: bool,
    is_shut_down: bool,
}

impl Server {
    pub fn new(wire: Wire, session: Session) -> Self {
        Self { wire, session, is_stale: false, is_shut_down: false }
    }

    /// Gives whether the editor said `shutdown` before it went.
    pub fn run(mut self) -> io::Result<bool> {
        while let Some(message) = self.wire.next()? {
            match message {
                Message::Notification(notification) if notification.method == told::Exit::METHOD => break,
                Message::Notification(notification) if !self.is_shut_down => {
                    self.is_stale |=
                        survive(|| self.session.hear(&notification.method, notification.params)).flatten().is_some();
                }
                Message::Request(request) => self.respond(request)?,
                Message::Notification(_) | Message::Response(_) => {}
            }
            if self.is_stale && self.wire.waiting(LULL).is_empty() {
                self.check(|wire| !wire.waiting(Duration::ZERO).is_empty())?;
            }
        }
        Ok(self.is_shut_down)
    }

    /// Publishes the edited files' diagnostics, and then all others unless it is interrupted between two catalogs.
    fn check(&mut self, is_interrupted: impl Fn(&mut Wire) -> bool) -> io::Result<()> {
        self.publish(Session::check_edited)?;
        while survive(|| self.session.compile_next()) == Some(true) {
            if is_interrupted(&mut self.wire) {
                return Ok(());
            }
        }
        self.publish(Session::check_all)?;
        self.is_stale = false;
        self.session.sweep();
        Ok(())
    }

    fn publish(&mut self, update: fn(&mut Session) -> Vec<PublishDiagnosticsParams>) -> io::Result<()> {
        let news = survive(|| update(&mut self.session)).unwrap_or_default();
        let method = told::PublishDiagnostics::METHOD;
        news.into_iter().try_for_each(|news| self.wire.send(Notification::new(method.to_owned(), news)))
    }

    fn respond(&mut self, request: Request) -> io::Result<()> {
        let id = request.id.clone();
        self.work_out(request).and_then(|answer| {
            self.wire.send(match answer {
                Ok(result) => Response::new_ok(id, result),
                Err((code, message)) => Response::new_err(id, code, message),
            })
        })
    }

    fn work_out(&mut self, request: Request) -> io::Result<Answer> {
        if self.is_shut_down {
            return Ok(Err((ErrorCode::InvalidRequest as i32, "the server has been shut down".to_owned())));
        }
        let (mut is_cancelled, mut is_overtaken) = (false, false);
        for message in self.wire.waiting(Duration::ZERO) {
            if let Message::Notification(Notification { method, params }) = message {
                is_cancelled |= method == told::Cancel::METHOD && params["id"] == json!(request.id);
                is_overtaken |= method == told::DidChangeTextDocument::METHOD;
            }
        }
        if is_cancelled {
            return Ok(Err((ErrorCode::RequestCanceled as i32, "it was cancelled".to_owned())));
        }
        if self.is_stale && !is_overtaken {
            // A question about one file doesn't wait for all of a game's mods to be checked.
            self.check(|_| request.method.starts_with("textDocument/"))?;
        }
        self.is_shut_down = request.method == asked::Shutdown::METHOD;
        let failed = || Err((ErrorCode::InternalError as i32, "the server failed; see its log".to_owned()));
        Ok(survive(|| self.session.answer(&request.method, request.params).map_err(|(why, words)| (why as i32, words)))
            .unwrap_or_else(failed))
    }
}

/// A bug in one feature costs one answer, and not the editor's whole session. The panic is printed to its log.
fn survive<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}
