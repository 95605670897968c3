//! Bytes to text, however an editor saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// A file's text, and how sure it is.
#[derive(Debug, Default)]
pub struct Decoded {
    /// The text.
    pub text: String,
    /// What had to be supposed in order to read it.
    pub guess: Option<Guess>,
}

/// Why some text may not be what its author wrote. Such text must never be saved over the bytes it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Guess {
    /// Some bytes aren't UTF-8. Holds where in the text each one's character is, in order.
    Windows1252(Vec<u32>),
    /// It has no byte order mark, and looks like UTF-16.
    UnmarkedUtf16,
    /// It is marked as UTF-16, but some of it is not.
    BrokenUtf16,
}

impl From<String> for Decoded {
    fn from(text: String) -> Self {
        Self { text, guess: None }
    }
}

/// UTF-8 or UTF-16, with or without a byte order mark. Bytes that aren't UTF-8 are read as Windows-1252, each on its
/// own, since a file edited in two editors may hold both.
pub fn decode(bytes: &[u8]) -> Decoded {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
    if encoding != UTF_8 {
        let (text, is_broken) = encoding.decode_without_bom_handling(&bytes[mark..]);
        let guess = if mark == 0 { Some(Guess::UnmarkedUtf16) } else { is_broken.then_some(Guess::BrokenUtf16) };
        return Decoded { text: text.into_owned(), guess };
    }
    let (mut text, mut guessed) = (String::with_capacity(bytes.len()), Vec::new());
    for chunk in bytes[mark..].utf8_chunks() {
        text += chunk.valid();
        for character in WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0.chars() {
            guessed.push(text.len() as u32);
            text.push(character);
        }
    }
    Decoded { text, guess: (!guessed.is_empty()).then_some(Guess::Windows1252(guessed)) }
}

/// Keywords and spaces are ASCII, so unmarked UTF-16 has many zero bytes, nearly all on one side of each pair.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(4096)];
    let zeros = |side: usize| start.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    let mostly = |side: usize| zeros(side) * 8 > start.len() && zeros(side) > 8 * zeros(1 - side);
    match (mostly(0), mostly(1)) {
        (true, _) => UTF_16BE,
        (_, true) => UTF_16LE,
        _ => UTF_8,
    }
}
