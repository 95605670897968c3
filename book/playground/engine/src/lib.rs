//! The playground's engine. A worker writes a request as JSON at `room`, calls `serve`, and reads the reply at `reply`.
//!
//! `src/protocol.ts` has the same requests and replies.

mod editing;
mod playing;

use std::cell::RefCell;

use serde::Deserialize;
use serde_json::{Value, json};

use editing::Editing;

/// One of the texts on the page. The play is the last.
#[derive(Clone, Deserialize, PartialEq)]
struct File {
    name: String,
    text: String,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Request {
    Check { files: Vec<File> },
    Ask { files: Vec<File>, method: String, params: Value },
    Run { files: Vec<File> },
    Hand { files: Vec<File>, play: usize, steps: Vec<String> },
    Batch { files: Vec<File>, runs: u64, sweep: String },
}

thread_local! {
    /// The request, and then its reply.
    static BYTES: RefCell<Vec<u8>> = RefCell::default();
    static EDITING: RefCell<Editing> = RefCell::default();
}

/// Where to write a request of this many bytes.
#[unsafe(no_mangle)]
pub extern "C" fn room(length: usize) -> *mut u8 {
    BYTES.with_borrow_mut(|bytes| {
        bytes.resize(length, 0);
        bytes.as_mut_ptr()
    })
}

/// Answers the request, and gives the reply's length.
#[unsafe(no_mangle)]
pub extern "C" fn serve() -> usize {
    BYTES.with_borrow_mut(|bytes| {
        let reply = serde_json::from_slice(bytes).map_err(|why| why.to_string()).and_then(answer);
        *bytes = match reply {
            Ok(result) => format!(r#"{{"result":{result}}}"#).into(),
            Err(error) => json!({ "error": error }).to_string().into(),
        };
        bytes.len()
    })
}

/// Where the reply is.
#[unsafe(no_mangle)]
pub extern "C" fn reply() -> *const u8 {
    BYTES.with_borrow(|bytes| bytes.as_ptr())
}

/// The result as JSON, or words for the reader.
fn answer(request: Request) -> Result<String, String> {
    match request {
        Request::Check { files } => to_json(&EDITING.with_borrow_mut(|editing| editing.check(files))),
        Request::Ask { files, method, params } => {
            to_json(&EDITING.with_borrow_mut(|editing| editing.ask(files, &method, params))?)
        }
        Request::Run { files } => to_json(&playing::run(&files)?),
        Request::Hand { files, play, steps } => to_json(&playing::by_hand(files, play, &steps)?),
        Request::Batch { files, runs, sweep } => to_json(&playing::batch(&files, runs, &sweep)?),
    }
}

fn to_json(result: &impl serde::Serialize) -> Result<String, String> {
    serde_json::to_string(result).map_err(|why| why.to_string())
}
