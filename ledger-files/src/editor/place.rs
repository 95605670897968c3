//! Between an editor's places (URIs, lines and UTF-16 units) and ours (paths and bytes).

use std::fs;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};

use crate::internal::SourceFile;
use lsp_types::{Position, Uri};

/// The file that a URI names. A text that is no file gets a relative path, which nothing else has.
pub fn path_of(uri: &Uri) -> PathBuf {
    if !uri.scheme().is_some_and(|scheme| scheme.as_str().eq_ignore_ascii_case("file")) {
        return PathBuf::from(uri.as_str().replace(['/', '\\'], "_"));
    }
    let path = uri.path().as_estr().decode().into_string_lossy();
    let host = uri.authority().map(|authority| authority.as_str()).filter(|host| !matches!(*host, "" | "localhost"));
    tidy(Path::new(&match (host, path.as_bytes()) {
        (Some(host), _) => format!("//{host}{path}"),
        (None, [b'/', drive, b':', ..]) if cfg!(windows) => {
            format!("{}{}", char::from(drive.to_ascii_uppercase()), &path[2..])
        }
        _ => path.into_owned(),
    }))
}

pub fn uri_of(path: &Path) -> Option<Uri> {
    let text = path.to_str()?;
    let text = if cfg!(windows) { text.replace('\\', "/") } else { text.to_owned() };
    let slashes = if text.starts_with("//") { 0 } else { 3 - usize::from(text.starts_with('/')) };
    format!("file:{}{}", "/".repeat(slashes), escape(&text, |_, _| false)).parse().ok()
}

/// Writes as `%XX` each byte that a URI's path might not take, unless it `is_kept`, given its offset.
pub fn escape(text: &str, is_kept: impl Fn(usize, u8) -> bool) -> String {
    let mut escaped = String::new();
    for (at, byte) in text.bytes().enumerate() {
        match byte.is_ascii_alphanumeric() || b"/-._~:".contains(&byte) || is_kept(at, byte) {
            true => escaped.push(char::from(byte)),
            false => escaped += &format!("%{byte:02X}"),
        }
    }
    escaped
}

/// Where a path leads through all its links, even if nothing is saved there yet.
pub fn real(path: &Path) -> PathBuf {
    let from = |folder: &Path| {
        let rest = path.strip_prefix(folder).ok()?;
        Some(fs::canonicalize(folder).ok()?.components().chain(rest.components()).collect())
    };
    path.ancestors().filter(|folder| folder.is_absolute()).find_map(from).unwrap_or_else(|| path.to_owned())
}

/// The path without `.` and `..`. Links are kept where they can be, since the editor knows its files through them.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => {
                if tidied.is_symlink() {
                    tidied = fs::canonicalize(&tidied).unwrap_or(tidied);
                }
                tidied.pop();
            }
            _ => tidied.push(part),
        }
    }
    tidied
}

pub fn position_of(file: &SourceFile, offset: usize) -> Position {
    let offset = file.text().floor_char_boundary(offset);
    let line = file.line_of(offset as u32);
    let before = &file.text()[file.line_start(line) as usize..offset];
    Position::new(line - 1, before.encode_utf16().count() as u32)
}

pub fn range_of(file: &SourceFile, bytes: Range<usize>) -> lsp_types::Range {
    lsp_types::Range::new(position_of(file, bytes.start), position_of(file, bytes.end))
}

/// The byte at a position. One past the end of its line, or of the text, is at that end.
pub fn offset_of(file: &SourceFile, position: Position) -> usize {
    let number = position.line.min(u32::MAX - 2) + 1;
    let (line, mut units) = (file.line(number), 0);
    let reaches = |&(_, c): &(usize, char)| {
        units += c.len_utf16();
        units > position.character as usize
    };
    file.line_start(number) as usize + line.char_indices().find(reaches).map_or(line.len(), |(at, _)| at)
}
