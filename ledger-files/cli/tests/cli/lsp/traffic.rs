//! Bursts of messages, and messages that can't be read.

use lsp_server::Request;
use serde_json::{Value, json};

use super::editor::Editor;
use super::{CORE, game};

#[test]
fn a_burst_of_edits_is_checked_once() {
    let mut editor = Editor::on(&[("a.ledger", "stat Wit\n")]);
    editor.open("a.ledger");
    editor.diagnostics("a.ledger");
    let before = editor.publications;
    editor.burst(|editor| (0..20).for_each(|n| editor.write("a.ledger", &format!("effect A\n  Wit{n} + 1\n"))));
    assert_eq!(editor.underlined("a.ledger"), ["L0201 Wit19"]);
    assert_eq!(editor.publications - before, 1);
}

#[test]
fn questions_inside_a_burst_publish_nothing_and_a_cancelled_one_is_not_worked_out() {
    let mut editor = Editor::on(&[]);
    editor.burst(|editor| {
        for (id, text) in [(101, "stat A\n"), (102, "stat B\n")] {
            editor.write("a.ledger", text);
            editor.send(Request::new(id.into(), "textDocument/hover".into(), editor.at("a.ledger", "stat |")));
        }
        editor.tell("$/cancelRequest", json!({ "id": 101 }));
        editor.write("a.ledger", "stat C\n");
    });
    assert_eq!(editor.next_answer().unwrap_err().0, -32800);
    assert_eq!(editor.next_answer().unwrap()["contents"]["value"], "```ledger\nstat B\n```");
    editor.diagnostics("a.ledger");
    assert_eq!(editor.publications, 1);
}

#[test]
fn an_error_goes_when_its_file_is_edited_and_closed_at_once() {
    for also_open in ["rules/skills.ledger", "rules/core.ledger"] {
        let mut editor = game();
        editor.close("rules/skills.ledger");
        editor.open(also_open);
        editor.write("rules/core.ledger", &format!("{CORE}oops\n"));
        assert_eq!(editor.diagnostics("rules/core.ledger").len(), 1);
        editor.burst(|editor| {
            editor.write("rules/core.ledger", &format!("{CORE}oopsy\n"));
            editor.close("rules/core.ledger");
        });
        assert_eq!(editor.diagnostics("rules/core.ledger"), [Value::Null; 0]);
    }
}

#[test]
fn a_message_that_cannot_be_read_is_logged_and_the_next_is_answered() {
    let mut editor = game();
    assert_eq!(editor.log(), "");
    editor.tell("textDocument/didOpen", json!({ "textDocument": 3 }));
    editor.tell(
        "textDocument/didChange",
        json!({ "textDocument": { "uri": "a:b", "version": 1 }, "contentChanges": [] }),
    );
    editor.try_ask("textDocument/hover", json!({})).unwrap_err();
    editor.send_bytes(b"Content-Length: 4\r\n\r\n{no}Content-Length: 1\r\n\r\n\xff");
    let log = editor.log();
    for words in ["can't read textDocument/didOpen", "can't edit a:b", "can't read textDocument/hover", "{no}"] {
        assert!(log.contains(words), "{words:?} is not in:\n{log}");
    }
    assert_eq!(log.matches("can't read a message").count(), 2, "{log}");
}

#[test]
fn a_broken_header_ends_the_session_with_its_reason() {
    let mut editor = game();
    editor.diagnostics("");
    editor.send_bytes(b"Hello\r\n");
    assert_eq!(editor.exit_code(), Some(2));
    assert!(editor.folder.read(".log").contains("can't talk to the editor"));
}
