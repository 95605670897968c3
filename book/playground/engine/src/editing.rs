//! The page's texts, as files that are open in the language server.

use ledger_files::internal::editor::{Session, capabilities, escape};
use serde_json::{Value, json};

use crate::File;

#[derive(Default)]
pub struct Editing {
    session: Session,
    open: Vec<File>,
}

fn uri(file: &File) -> String {
    format!("file:///{}", escape(&file.name, |_, _| false))
}

impl Editing {
    /// Each file's diagnostics and colours, and the names of the colours.
    pub fn check(&mut self, files: Vec<File>) -> Value {
        self.show(files);
        let news = self.session.check_edited();
        let checked = self.open.iter().map(|file| {
            let diagnostics = news.iter().find(|news| news.uri.as_str() == uri(file)).map(|news| &news.diagnostics[..]);
            let params = json!({ "textDocument": { "uri": uri(file) } });
            let colours = self.session.answer("textDocument/semanticTokens/full", params).unwrap_or_default();
            json!({ "diagnostics": diagnostics.unwrap_or_default(), "colours": colours["data"] })
        });
        let checked: Vec<_> = checked.collect();
        self.session.sweep();
        json!({ "files": checked, "legend": capabilities()["semanticTokensProvider"]["legend"]["tokenTypes"] })
    }

    pub fn ask(&mut self, files: Vec<File>, method: &str, params: Value) -> Result<Value, String> {
        if files != self.open {
            self.show(files);
        }
        self.session.answer(method, params).map_err(|(_, words)| words)
    }

    fn show(&mut self, files: Vec<File>) {
        if !files.iter().map(|file| &file.name).eq(self.open.iter().map(|file| &file.name)) {
            self.session = Session::default();
        }
        for file in &files {
            let document = json!({ "uri": uri(file), "languageId": "ledger", "version": 0, "text": file.text });
            self.session.hear("textDocument/didOpen", json!({ "textDocument": document }));
        }
        self.open = files;
    }
}
