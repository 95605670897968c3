//! Writing a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::outcome::Trouble;

/// Gives a file new content in one step. It keeps its permissions, and a link to it stays a link.
pub fn replace(path: &Path, content: &[u8]) -> Result<(), Trouble> {
    write(path, content).map_err(|cause| Trouble::new(format!("can't write {}: {cause}", path.display())))
}

fn write(path: &Path, content: &[u8]) -> io::Result<()> {
    let Some(old) = fs::metadata(path).ok().filter(fs::Metadata::is_file) else { return fs::write(path, content) };
    if old.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let real = fs::canonicalize(path)?;
    let mut new = tempfile::NamedTempFile::new_in(real.parent().unwrap_or(Path::new(".")))?;
    new.write_all(content)?;
    new.as_file().set_permissions(old.permissions())?;
    new.as_file().sync_all()?;
    new.persist(&real).map(drop).map_err(|failed| failed.error)
}
