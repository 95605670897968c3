//! An editor, as far as the server can tell: it runs `ledger lsp` and speaks the protocol to it.

use std::collections::BTreeMap;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::folder::Folder;

pub struct Editor {
    pub folder: Folder,
    server: Child,
    from_server: BufReader<ChildStdout>,
    /// The open files' texts.
    texts: BTreeMap<String, String>,
    /// What was last published, by URI.
    published: BTreeMap<String, Value>,
    /// How many times diagnostics have been published.
    pub publications: usize,
    count: i32,
    /// The names of the colours.
    legend: Value,
    /// Messages that are held back, to be sent all at once.
    burst: Option<Vec<u8>>,
}

/// The file that takes the server's standard error.
const LOG: &str = ".log";

impl Editor {
    pub fn on(files: &[(&str, &str)]) -> Self {
        Self::rooted(Folder::with(files), "")
    }

    /// One whose workspace is this part of the folder.
    pub fn rooted(folder: Folder, root: &str) -> Self {
        let log = std::fs::File::create(folder.path(LOG)).unwrap();
        let mut server =
            folder.command("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let from_server = BufReader::new(server.stdout.take().unwrap());
        let (texts, published, legend) = Default::default();
        let mut editor =
            Self { folder, server, from_server, texts, published, publications: 0, count: 0, legend, burst: None };
        let mut greeting = editor.ask("initialize", json!({ "capabilities": {}, "rootUri": editor.uri(root) }));
        editor.legend = greeting["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"].take();
        editor.tell("initialized", json!({}));
        editor
    }

    /// What the server has logged, once it has caught up.
    pub fn log(&mut self) -> String {
        self.diagnostics("");
        self.folder.read(LOG)
    }

    /// Sends all that `edits` does in one write, as if the server had been busy meanwhile.
    pub fn burst(&mut self, edits: impl FnOnce(&mut Self)) {
        self.burst = Some(Vec::new());
        edits(self);
        let bytes = self.burst.take().unwrap();
        self.send_bytes(&bytes);
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        match &mut self.burst {
            Some(burst) => burst.extend(bytes),
            None => self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap(),
        }
    }

    pub fn send(&mut self, message: impl Into<Message>) {
        let mut bytes = Vec::new();
        message.into().write(&mut bytes).unwrap();
        self.send_bytes(&bytes);
    }

    /// It leaves `[` and `]` unescaped, as some editors do.
    pub fn uri(&self, name: &str) -> String {
        let path = self.folder.path(name).to_str().unwrap().replace('\\', "/");
        let escape = |byte: u8| match byte.is_ascii_graphic() {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        format!("file:///{}", path.trim_start_matches('/').bytes().map(escape).collect::<String>())
    }

    fn name(&self, uri: &str) -> String {
        uri.strip_prefix(&self.uri("")).unwrap().to_owned()
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.into(), params));
    }

    /// The result, or the error's code and message.
    pub fn try_ask(&mut self, method: &str, params: Value) -> Result<Value, (i32, String)> {
        self.count += 1;
        self.send(Request::new(self.count.into(), method.into(), params));
        self.next_answer()
    }

    pub fn next_answer(&mut self) -> Result<Value, (i32, String)> {
        loop {
            match Message::read(&mut self.from_server).unwrap().expect("the server has gone") {
                Message::Response(response) => return response.response_result.map_err(|it| (it.code, it.message)),
                Message::Notification(Notification { params, .. }) => {
                    self.publications += 1;
                    self.published.insert(params["uri"].as_str().unwrap().to_owned(), params["diagnostics"].clone());
                }
                Message::Request(request) => panic!("{request:?} was not invited"),
            }
        }
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.try_ask(method, params.clone()).unwrap_or_else(|error| panic!("{method} {params}: {error:?}"))
    }

    pub fn text(&self, name: &str) -> String {
        self.texts.get(name).cloned().unwrap_or_else(|| self.folder.read(name))
    }

    pub fn open(&mut self, name: &str) {
        self.write(name, &self.folder.read(name));
    }

    pub fn close(&mut self, name: &str) {
        self.texts.remove(name);
        self.tell("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    /// Gives a file this text without saving it, opening it if need be.
    pub fn write(&mut self, name: &str, text: &str) {
        let document = json!({ "uri": self.uri(name), "languageId": "ledger", "version": self.count, "text": text });
        match self.texts.insert(name.to_owned(), text.to_owned()) {
            None => self.tell("textDocument/didOpen", json!({ "textDocument": document })),
            Some(_) => self.tell(
                "textDocument/didChange",
                json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
            ),
        }
    }

    /// The parameters of a request at the `|` of `marked`, a piece of the file's text.
    #[track_caller]
    pub fn at(&self, name: &str, marked: &str) -> Value {
        let text = self.text(name);
        let offset = text.find(&marked.replace('|', "")).expect(marked) + marked.find('|').unwrap();
        json!({ "textDocument": { "uri": self.uri(name) }, "position": position(&text[..offset]) })
    }

    pub fn about(&mut self, feature: &str, name: &str, marked: &str, more: Value) -> Result<Value, (i32, String)> {
        let mut params = self.at(name, marked);
        params.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
        self.try_ask(&format!("textDocument/{feature}"), params)
    }

    /// What is on show in a file, once the server has caught up.
    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        self.ask("workspace/symbol", json!({ "query": "-" }));
        self.published.get(&self.uri(name)).map_or(Vec::new(), |found| found.as_array().unwrap().clone())
    }

    /// Each diagnostic's id and the text that it underlines.
    pub fn underlined(&mut self, name: &str) -> Vec<String> {
        let (found, text) = (self.diagnostics(name), self.text(name));
        found
            .iter()
            .map(|it| format!("{} {}", it["code"].as_str().unwrap_or("-"), &text[bytes(&text, &it["range"])]))
            .collect()
    }

    /// Each coloured word of an ASCII file, as `word:colour`.
    pub fn colours(&mut self, name: &str) -> String {
        let data = self.about("semanticTokens/full", name, "|", Value::Null).unwrap()["data"].take();
        let (data, text) = (serde_json::from_value::<Vec<usize>>(data).unwrap(), self.text(name));
        let (lines, mut line, mut start): (Vec<_>, _, _) = (text.lines().collect(), 0, 0);
        let word = |token: &[usize]| {
            (line, start) = (line + token[0], if token[0] == 0 { start + token[1] } else { token[1] });
            format!("{}:{}", &lines[line][start..][..token[2]], self.legend[token[3]].as_str().unwrap())
        };
        data.chunks(5).map(word).collect::<Vec<_>>().join(" ")
    }

    /// Each location as `file:line text`.
    pub fn places(&self, locations: &Value) -> Vec<String> {
        let place = |location: &Value| {
            let (name, range) = (self.name(location["uri"].as_str().unwrap()), &location["range"]);
            let text = self.text(&name);
            format!("{name}:{} {}", range["start"]["line"].as_u64().unwrap() + 1, &text[bytes(&text, range)])
        };
        locations.as_array().into_iter().flatten().map(place).collect()
    }

    pub fn apply(&mut self, edit: &Value) {
        for (uri, edits) in edit["changes"].as_object().unwrap() {
            let name = self.name(uri);
            let mut text = self.text(&name);
            for edit in edits.as_array().unwrap().iter().rev() {
                text.replace_range(bytes(&text, &edit["range"]), edit["newText"].as_str().unwrap());
            }
            self.write(&name, &text);
        }
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        // Waiting closes its input, which is how it learns that its editor has gone.
        self.server.wait().unwrap();
    }
}

/// The position at the end of this text.
pub fn position(before: &str) -> Value {
    let line = before.rsplit('\n').next().unwrap();
    json!({ "line": before.matches('\n').count(), "character": line.encode_utf16().count() })
}

fn bytes(text: &str, range: &Value) -> std::ops::Range<usize> {
    let mut offsets = (0..=text.len()).filter(|&at| text.is_char_boundary(at));
    let start = offsets.clone().find(|&at| position(&text[..at]) == range["start"]).unwrap();
    start..offsets.find(|&at| position(&text[..at]) == range["end"]).unwrap()
}
