//! Drawing a journal for a terminal.

use std::fmt;

use super::{Journal, Piece};
use crate::play::words::{self, harmless};

impl fmt::Display for Journal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // From the bottom up, `continues[depth]` says whether a later row hangs from the same parent.
        let (mut lines, mut continues) = (Vec::new(), Vec::<bool>::new());
        for (at, row) in self.rows.iter().enumerate().rev() {
            let is_childless = self.rows.get(at + 1).map_or(self.dropped == 0, |next| next.depth == 0);
            if row.depth == 0 && is_childless {
                lines.push("└─ nothing happens".to_owned());
            }
            continues.resize(row.depth + 1, false);
            let branch = |depth: usize| match (depth == row.depth, continues[depth]) {
                (true, true) => "├─ ",
                (true, false) => "└─ ",
                (false, true) => "│  ",
                (false, false) => "   ",
            };
            let texts = row.pieces.iter().map(|piece| if let Piece::Text(text) = piece { text.as_str() } else { "" });
            lines.push((1..=row.depth).map(branch).chain(texts).collect());
            continues[row.depth] = true;
        }
        lines.reverse();
        lines.retain(|line| !line.is_empty());
        if self.dropped > 0 {
            lines.push(format!("… and {} more", words::counted(self.dropped, "row")));
        }
        f.write_str(&lines.iter().map(|line| harmless(line)).collect::<Vec<_>>().join("\n"))
    }
}
