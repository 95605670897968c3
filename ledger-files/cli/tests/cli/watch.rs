use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::folder::{Folder, PLAY, RULES};

struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(folder: &Folder, words: &str) -> Self {
        let mut child = folder.command(words).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// Waits for the end of a round that says these words.
    #[track_caller]
    fn comes_to_say(&self, words: &str) {
        for wanted in [words, "watching for changes"] {
            let mut lines = std::iter::from_fn(|| self.lines.recv_timeout(Duration::from_secs(60)).ok());
            assert!(lines.any(|line| line.contains(wanted)), "it never said {wanted:?}");
        }
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn it_follows_edits_moves_and_new_files_and_outlasts_mistakes() {
    let play = PLAY.replace("rules.ledger", "../rules.ledger");
    let folder = Folder::with(&[("rules.ledger", RULES), ("plays/hit.play", &play)]);
    let watching = Watching::start(&folder, "play --watch plays");
    watching.comes_to_say("1 play, 3 steps, all passing");

    folder.write("rules.ledger", RULES.replace("100", "50"));
    watching.comes_to_say("c.Health = 40");

    folder.write("rules.ledger", RULES.replace("full Health", "full Helth"));
    watching.comes_to_say("did you mean 'Health'");

    std::fs::remove_file(folder.path("rules.ledger")).unwrap();
    watching.comes_to_say("there is no such file");

    folder.write("saving.tmp", RULES);
    std::fs::rename(folder.path("saving.tmp"), folder.path("rules.ledger")).unwrap();
    watching.comes_to_say("all passing");

    folder.write("plays/more/again.play", play.replace("../", "../../"));
    watching.comes_to_say("2 plays, 6 steps, all passing");
}

#[test]
fn it_follows_a_spreadsheet() {
    let rules =
        RULES.replace(" default 100", "") + "template Row(life)\n  extend archetype Creep\n    base MaxHealth life\n";
    let rules = rules + "use Row for each row of \"data/life.csv\"\n";
    let folder = Folder::with(&[("rules.ledger", &rules), ("hit.play", PLAY), ("data/life.csv", "life\n100\n")]);
    let watching = Watching::start(&folder, "play --watch hit.play");
    watching.comes_to_say("all passing");
    folder.write("data/life.csv", "life\n50\n");
    watching.comes_to_say("c.Health = 40");
}
