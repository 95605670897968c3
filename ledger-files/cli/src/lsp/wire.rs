//! Messages to and from the editor. They are read ahead, so that the server can see what has overtaken its work.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, BufReader};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use ledger_files::internal::editor::{escape, log};
use lsp_server::{Message, Notification, Request, Response};
use lsp_types::Uri;
use serde_json::Value;

/// The messages that arrived together, or why no more can be read.
type Batch = io::Result<Vec<Message>>;

pub struct Wire {
    batches: Receiver<Batch>,
    waiting: VecDeque<Message>,
    failure: Option<io::Error>,
    /// Some editors leave `[`, spaces and the like unescaped, which makes no URI. This holds their spelling of each
    /// that was mended, since they may know a file by no other.
    spellings: BTreeMap<String, String>,
}

impl Wire {
    pub fn stdio() -> Self {
        let (sender, batches) = mpsc::channel();
        std::thread::spawn(move || read_all(&sender));
        Self { batches, waiting: VecDeque::new(), failure: None, spellings: BTreeMap::new() }
    }

    /// Waits for the next message. There is none once the editor has gone.
    pub fn next(&mut self) -> io::Result<Option<Message>> {
        while self.waiting.is_empty() {
            let Ok(batch) = self.batches.recv() else { return self.failure.take().map_or(Ok(None), Err) };
            self.take(batch);
        }
        let mut message = self.waiting.pop_front();
        if let Some(Message::Request(Request { params, .. }) | Message::Notification(Notification { params, .. })) =
            &mut message
        {
            change_uris(params, &mut |uri| self.mend(uri));
        }
        Ok(message)
    }

    /// The messages that have arrived and not been taken. If there is none, it waits this long for one.
    pub fn waiting(&mut self, patience: Duration) -> &VecDeque<Message> {
        while let Ok(batch) = self.batches.recv_timeout(if self.waiting.is_empty() { patience } else { Duration::ZERO })
        {
            self.take(batch);
        }
        &self.waiting
    }

    pub fn send(&self, message: impl Into<Message>) -> io::Result<()> {
        let mut message = message.into();
        if let Message::Response(Response { response_result: Ok(body), .. })
        | Message::Notification(Notification { params: body, .. }) = &mut message
            && !self.spellings.is_empty()
        {
            change_uris(body, &mut |uri| self.respell(uri));
        }
        message.write(&mut io::stdout().lock())
    }

    fn take(&mut self, batch: Batch) {
        match batch {
            Ok(messages) => self.waiting.extend(messages),
            Err(failure) => self.failure = Some(failure),
        }
    }

    fn mend(&mut self, uri: &str) -> Option<String> {
        if uri.parse::<Uri>().is_ok() {
            return None;
        }
        let is_escape =
            |at: usize| uri.as_bytes().get(at + 1..at + 3).is_some_and(|two| two.iter().all(u8::is_ascii_hexdigit));
        let mended = escape(uri, |at, byte| b"!$&'()*+,;=@".contains(&byte) || (byte == b'%' && is_escape(at)));
        self.spellings.insert(mended.trim_end_matches('/').to_owned(), uri.trim_end_matches('/').to_owned());
        Some(mended)
    }

    /// As the editor spelled the file, or else the nearest folder above it.
    fn respell(&self, uri: &str) -> Option<String> {
        let mut ends = std::iter::once(uri.len()).chain(uri.rmatch_indices('/').map(|(at, _)| at));
        ends.find_map(|end| Some(format!("{}{}", self.spellings.get(&uri[..end])?, &uri[end..])))
    }
}

fn read_all(sender: &Sender<Batch>) {
    let (mut input, mut batch) = (BufReader::with_capacity(1 << 20, io::stdin()), Vec::new());
    let end = loop {
        match Message::read(&mut input) {
            Ok(Some(message)) => batch.push(message),
            Ok(None) => break Ok(Vec::new()),
            Err(error) if spoils_one_message(&error) => log(format_args!("can't read a message: {error}")),
            Err(error) => break Err(error),
        }
        if input.buffer().is_empty() && sender.send(Ok(std::mem::take(&mut batch))).is_err() {
            return;
        }
    };
    // If these can't be sent, the server has stopped.
    let _ = sender.send(Ok(batch)).and_then(|()| sender.send(end));
}

/// After a bad header, by contrast, there is no telling where the next message starts.
fn spoils_one_message(error: &io::Error) -> bool {
    let is_not_utf_8 = error.get_ref().is_some_and(|cause| cause.is::<std::string::FromUtf8Error>());
    is_not_utf_8 || error.to_string().starts_with("malformed LSP payload")
}

/// Replaces each URI in a message for which `change` gives another.
fn change_uris(value: &mut Value, change: &mut impl FnMut(&str) -> Option<String>) {
    match value {
        Value::Array(values) => values.iter_mut().for_each(|value| change_uris(value, change)),
        Value::Object(fields) => {
            for (name, value) in fields {
                match (name.as_str(), value) {
                    ("uri" | "rootUri", Value::String(uri)) => *uri = change(uri).unwrap_or_else(|| uri.clone()),
                    ("changes", Value::Object(edits)) => {
                        let changed = |(uri, edits): (String, _)| (change(&uri).unwrap_or(uri), edits);
                        *edits = std::mem::take(edits).into_iter().map(changed).collect();
                    }
                    (_, value) => change_uris(value, change),
                }
            }
        }
        _ => {}
    }
}
