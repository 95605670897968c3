//! Where the files are: odd paths, links, and folders that come, go and move.

use serde_json::{Value, json};

use super::editor::Editor;
use crate::folder::Folder;

const NONE: [&str; 0] = [];
const STRONG: &str = "effect Strong\n  Might + 1\n";
const PLAY: &str = "catalog ../stats ../effects\nplay \"p\"\n  make imp Imp with Might = 2\n";

/// A catalog in two folders under `game`, with a play in a third.
fn game_in(game: &str) -> Folder {
    let files =
        [("stats/a.ledger", "stat Might\narchetype Imp\n"), ("effects/b.ledger", STRONG), ("plays/c.play", PLAY)];
    let folder = Folder::with(&[]);
    files.iter().for_each(|(name, text)| folder.write(&format!("{game}/{name}"), text));
    folder
}

fn uses_of_might(editor: &mut Editor, name: &str) -> Vec<String> {
    let found = editor.about("references", name, "|Might", json!({ "context": { "includeDeclaration": true } }));
    editor.places(&found.unwrap())
}

fn all_uses(game: &str) -> [String; 3] {
    ["effects/b.ledger:2", "plays/c.play:3", "stats/a.ledger:1"].map(|place| format!("{game}/{place} Might"))
}

#[test]
fn a_path_sent_unescaped_is_understood_and_answered_as_it_was_sent() {
    for game in ["game[2]", "{a}|100%"] {
        let (mut editor, name) = (Editor::rooted(game_in(game), game), format!("{game}/effects/b.ledger"));
        editor.write(&name, &format!("{STRONG}  Wit + 1\n"));
        assert_eq!(editor.underlined(&name), ["L0201 Wit"]);
        assert_eq!(uses_of_might(&mut editor, &name), all_uses(game));
        let edit = editor.about("rename", &name, "|Might", json!({ "newName": "Brawn" })).unwrap();
        editor.apply(&edit);
        assert_eq!(editor.text(&format!("{game}/plays/c.play")), PLAY.replace("Might", "Brawn"));
        assert_eq!(editor.log(), "");
    }
}

#[test]
fn a_workspace_folder_is_searched_from_when_it_is_added_until_it_is_removed() {
    let (mut editor, name) = (Editor::rooted(game_in("game"), "other"), "game/effects/b.ledger");
    editor.open(name);
    assert_eq!(editor.underlined(name), ["L0201 Might"]);
    let game = json!([{ "uri": editor.uri("game"), "name": "game" }]);
    editor.tell("workspace/didChangeWorkspaceFolders", json!({ "event": { "added": game, "removed": [] } }));
    assert_eq!(editor.underlined(name), NONE);
    editor.tell("workspace/didChangeWorkspaceFolders", json!({ "event": { "added": [], "removed": game } }));
    assert_eq!(editor.underlined(name), ["L0201 Might"]);
}

#[test]
fn a_renamed_folder_is_noticed_however_the_editor_tells_of_it() {
    type Told = fn(String, String) -> Value;
    let watched: Told = |old, new| json!({ "changes": [{ "uri": old, "type": 3 }, { "uri": new, "type": 1 }] });
    let renamed: Told = |old, new| json!({ "files": [{ "oldUri": old, "newUri": new }] });
    for (method, told) in [("workspace/didChangeWatchedFiles", watched), ("workspace/didRenameFiles", renamed)] {
        let mut editor = Editor::rooted(game_in("game"), "game");
        editor.open("game/plays/c.play");
        for (old, new, errors) in
            [("game/stats", "game/numbers", &["- ../stats"][..]), ("game/numbers", "game/stats", &[])]
        {
            editor.diagnostics("");
            std::fs::rename(editor.folder.path(old), editor.folder.path(new)).unwrap();
            editor.tell(method, told(editor.uri(old), editor.uri(new)));
            assert_eq!(editor.underlined("game/plays/c.play"), errors);
        }
    }
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_root_and_its_files_may_each_be_reached_by_a_link() {
        for (root, opened) in [("link", "link"), ("link", "game"), ("game", "link")] {
            let folder = game_in("game");
            symlink("game", folder.path("link")).unwrap();
            let (mut editor, name) = (Editor::rooted(folder, root), format!("{opened}/effects/b.ledger"));
            editor.write(&name, &format!("{STRONG}  Wit + 1\n"));
            assert_eq!(editor.underlined(&name), ["L0201 Wit"]);
            let mut uses = all_uses(root);
            uses[0] = format!("{name}:2 Might");
            assert_eq!(uses_of_might(&mut editor, &name), uses);
        }
    }

    #[test]
    fn a_linked_folder_is_searched_and_a_circle_of_links_is_not() {
        let folder = game_in("elsewhere");
        folder.write("root/notes.txt", "");
        symlink("../elsewhere", folder.path("root/game")).unwrap();
        symlink("../root", folder.path("elsewhere/back")).unwrap();
        let mut editor = Editor::rooted(folder, "root");
        editor.open("root/game/effects/b.ledger");
        assert_eq!(uses_of_might(&mut editor, "root/game/effects/b.ledger"), all_uses("root/game"));
    }

    #[test]
    fn a_file_that_cannot_be_read_is_logged_once() {
        let folder = game_in("game");
        symlink("gone", folder.path("game/lost.ledger")).unwrap();
        let mut editor = Editor::rooted(folder, "game");
        for name in ["game/effects/b.ledger", "game/stats/a.ledger"] {
            editor.open(name);
            assert_eq!(editor.log().matches("lost.ledger").count(), 1);
        }
    }
}
