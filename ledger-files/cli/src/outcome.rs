//! The three ways a command ends, and their exit codes.

use std::fmt;
use std::process::ExitCode;

/// How a command that could do its work came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Well,
    /// Something is refused, or a play fails.
    Refused,
}

impl Outcome {
    pub fn refused_if(refused: bool) -> Self {
        if refused { Self::Refused } else { Self::Well }
    }

    pub fn code(self) -> ExitCode {
        match self {
            Self::Well => ExitCode::SUCCESS,
            Self::Refused => ExitCode::FAILURE,
        }
    }
}

/// Why a command couldn't do its work: bad usage, or a file that can't be read or written.
#[derive(Debug)]
pub struct Trouble(String);

impl Trouble {
    /// The same as clap's for bad usage.
    pub const CODE: u8 = 2;

    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl<E: std::error::Error> From<E> for Trouble {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
