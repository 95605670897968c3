//! Probing random content, and playing what is found.

use ledger_files::internal::play::{Failure, Playable};
use ledger_files::internal::report::{Effort, Probe};

use super::Content;

impl Content {
    /// Probes from the last of its orders that passes, and gives the kind of each finding.
    ///
    /// # Panics
    ///
    /// If a finding's play is refused, or doesn't fail in its last step as the finding says.
    pub fn probe(&self, orders: u64) -> Vec<String> {
        let passing = Playable::load(self.passing_part().compile());
        let probe = Probe::new(&passing, Effort { seed: 1, orders, is_late: &|_| false });
        let report = serde_json::to_value(probe).expect("a probe is plain data");
        let reproduce = |finding: &serde_json::Value| {
            let [kind, play] = ["kind", "play"].map(|field| finding[field].as_str().expect("it is text"));
            let failure = Self { catalog: self.catalog.clone(), play: play.to_owned() }.failure();
            let is_as_found = failure.as_ref().is_some_and(|failure| {
                failure.line as usize == play.lines().count() && failure.got.starts_with("fault") == (kind == "fault")
            });
            assert!(is_as_found, "{}\n{play}\n{failure:?}", self.catalog);
            kind.to_owned()
        };
        report["findings"].as_array().expect("it is a list").iter().map(reproduce).collect()
    }

    fn failure(&self) -> Option<Failure> {
        Playable::load(self.compile()).run(0, None).and_then(|mut run| run.finish()).err()
    }

    fn passing_part(&self) -> Self {
        let mut part = self.clone();
        while let Some(failure) = part.failure() {
            let mut lines: Vec<_> = part.play.lines().take(failure.line as usize).collect();
            // A step under a `repeat` goes with all of that.
            while lines.pop().is_some_and(|line| line.starts_with("    ")) {}
            part.play = lines.join("\n");
        }
        part
    }
}
