//! The step `replay`: the play goes on in a recording's world.

use ledger_runtime::Recording;

use super::caused::Caused;
use super::failure::Miss;
use super::run::Run;
use super::words::counted;

/// Reads a recording that a game has written with `serde_json` or `postcard`.
pub fn read_recording(bytes: &[u8]) -> Result<Recording, String> {
    const IN_POSTCARD: &[u8] = b"\x10ledger recording";
    let Some(rest) = bytes.strip_prefix(IN_POSTCARD) else {
        return serde_json::from_str(&crate::source::decode(bytes).text)
            .map_err(|error| format!("it is no recording in JSON or postcard: {error}"));
    };
    // Postcard's errors carry no message, so a later format would only look garbled.
    match postcard::from_bytes(bytes) {
        Ok(recording) => Ok(recording),
        Err(_) if rest.first().is_some_and(|&format| format > 1) => Err("a later version of Ledger recorded it".into()),
        Err(error) => Err(format!("the recording is cut short or garbled: {error}")),
    }
}

impl Run<'_> {
    /// The orders are played as the rules now are. What they do is for the `expect`s after it to judge.
    pub(super) fn replay(&mut self, recording: Option<usize>, through: u64) -> Result<(), Miss> {
        let missing = || "this play was not read from a file".to_owned();
        let read = recording.map(|index| self.script.recordings[index].as_ref().map_err(String::clone));
        let recording = read.unwrap_or_else(|| Err(missing())).map_err(|why| Miss::new("a recording", why))?;
        if through > recording.len() as u64 {
            let held = counted(recording.len() as u64, "order");
            return Err(Miss::new(format!("a recording of at least {through} orders"), format!("one of {held}")));
        }
        self.scene.open_recording(recording)?;
        for _ in 0..through {
            self.scene.witness.caused = Caused::default();
            _ = self.scene.order_begins().map(|order| self.scene.give(&order));
        }
        Ok(())
    }
}
