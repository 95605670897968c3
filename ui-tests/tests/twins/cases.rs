//! Where the twin test's plays are. The build script includes this file too.

use std::path::{Path, PathBuf};

/// The repository's folders that hold plays.
const OWN: [&str; 4] = ["book", "examples", "ledger-files", "ui-tests"];

/// Every `.play` file in the repository, and in the folders that `LEDGER_CASES` lists, separated as `PATH` is.
pub fn plays() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the package is in a workspace");
    let mut plays = Vec::new();
    OWN.iter().for_each(|folder| add_plays(&root.join(folder), &mut plays));
    let listed = std::env::var_os("LEDGER_CASES").unwrap_or_default();
    for folder in std::env::split_paths(&listed).filter(|folder| !folder.as_os_str().is_empty()) {
        let before = plays.len();
        add_plays(&root.join(&folder), &mut plays);
        assert!(
            plays.len() > before,
            "LEDGER_CASES lists {}, which holds no play. A relative path starts at {}",
            folder.display(),
            root.display()
        );
    }
    plays.sort();
    plays.dedup();
    plays
}

fn add_plays(path: &Path, plays: &mut Vec<PathBuf>) {
    if path.is_file() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("play")) {
        plays.push(path.to_owned());
    }
    for entry in path.read_dir().into_iter().flatten().flatten() {
        // What a build or a fuzzer leaves behind is not content, and a link may lead in a circle.
        let is_left_behind = ["target", "corpus", "artifacts"].iter().any(|name| entry.file_name() == *name);
        let is_linked_folder = entry.path().is_symlink() && entry.path().is_dir();
        if !is_left_behind && !is_linked_folder {
            add_plays(&entry.path(), plays);
        }
    }
}
