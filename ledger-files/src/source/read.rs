//! Finding and reading the files of a catalog.
#![allow(clippy::disallowed_methods, reason = "this is the one place where the compiler reads files")]

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use super::decode::{Decoded, decode};
use super::{FileId, SourceFile, Sources, Span};
use crate::diagnostic::Diagnostics;
use crate::syntax::limits::MOST_BYTES;
use crate::syntax::tree::{Item, Node, PlayFile, TemplateBody};

const LONGEST_RECORDING: u64 = 256 << 20;

/// A file or folder that can't be read. That is not the same as one that is read and refused.
#[derive(Debug)]
pub struct Unreadable {
    /// As it was given.
    pub path: PathBuf,
    /// Why not.
    pub cause: io::Error,
    /// The `file:line:column` of the `catalog` line that names it.
    pub named_at: Option<String>,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "can't read {}", self.path.display())?;
        if let Some(place) = &self.named_at {
            write!(f, ", named at {place}")?;
        }
        match self.cause.kind() {
            io::ErrorKind::NotFound => write!(f, ": there is no such file or folder"),
            _ => write!(f, ": {}", self.cause),
        }
    }
}

impl std::error::Error for Unreadable {}

impl Unreadable {
    pub(super) fn named_at(self, span: Span, sources: &Sources) -> Self {
        let at = sources.position(span);
        Self { named_at: Some(format!("{}:{}:{}", sources.file(span.file).name(), at.line, at.column)), ..self }
    }
}

/// Where a catalog's files and folders really are, which is known without searching them. Equal keys name one catalog.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CatalogKey(Vec<PathBuf>);

/// False in a browser. Saying so leaves the decoders, with their large tables, out of the module.
pub(crate) const HAS_FILES: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Reads files into [`Sources`], and remembers where it has looked.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    base: PathBuf,
    overlay: BTreeMap<PathBuf, String>,
    watched: BTreeSet<PathBuf>,
    sheets: BTreeSet<PathBuf>,
    reads_beside_texts: bool,
}

impl Reader {
    /// One that reads relative paths from the current folder.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads relative paths from `folder` instead. Messages still name them as they were given.
    pub fn within(mut self, folder: impl Into<PathBuf>) -> Self {
        self.base = folder.into();
        self
    }

    /// Takes `text` for the file at `path`, saved or not, as an editor needs.
    pub fn with_overlay(mut self, path: impl AsRef<Path>, text: impl Into<String>) -> Self {
        self.overlay.insert(identity(&self.base.join(path)), text.into());
        self
    }

    /// Lets a text from memory name spreadsheets on disk, beside the file that its name is the path of. Otherwise it
    /// can name only overlays, since such a text may be a stranger's.
    pub fn beside_texts(self) -> Self {
        Self { reads_beside_texts: true, ..self }
    }

    /// Each spreadsheet that it has read or looked for, where it really is.
    pub fn sheets(&self) -> impl Iterator<Item = &Path> {
        self.sheets.iter().map(PathBuf::as_path)
    }

    /// Adds the spreadsheets that these items name to `sources`, after its other files.
    pub(crate) fn read_sheets(&mut self, items: &[Item], sources: &mut Sources) {
        for item in items {
            match item {
                Item::UseSheet(at) => {
                    let sheet = self.read_sheet(&at.file, sources).map_err(|unreadable| unreadable.to_string());
                    sources.sheets.insert(at.file.span, sheet);
                }
                Item::Template(template) => {
                    if let TemplateBody::Definitions(items) = &template.body {
                        self.read_sheets(items, sources);
                    }
                }
                _ => {}
            }
        }
    }

    fn read_sheet(&mut self, named: &Node<String>, sources: &mut Sources) -> Result<FileId, Unreadable> {
        let catalog = sources.file(named.span.file);
        let path = Path::new(catalog.name()).parent().unwrap_or(Path::new("")).join(named.kind.replace('\\', "/"));
        let real = self.locate(&path);
        if self.unsaved(&real).is_none() {
            if catalog.path().is_none() && !self.reads_beside_texts {
                return Err(unreadable(&path, io::Error::other("a catalog in memory can name only sheets in memory")));
            }
            self.watched.insert(real.clone());
            self.sheets.insert(real.clone());
            // A pipe or a device might never end.
            if !fs::metadata(&real).map_err(|cause| unreadable(&path, cause))?.is_file() {
                return Err(unreadable(&path, io::Error::other("it is not a file")));
            }
        }
        let mut read = sources.sheets.values().flatten().copied();
        match read.find(|&sheet| sources.file(sheet).path() == Some(&real)) {
            Some(sheet) => Ok(sheet),
            None => Ok(sources.push(self.read(&path)?)),
        }
    }

    /// Every file and folder that it has read or looked for, where it really is. A change to any may change the result.
    pub fn watched(&self) -> impl Iterator<Item = &Path> {
        self.watched.iter().map(PathBuf::as_path)
    }

    /// The files that `paths` name, in load order, and each once: a file is taken whatever it is called, and a folder
    /// gives those under it with this extension.
    pub fn find(&mut self, paths: &[impl AsRef<Path>], extension: &str) -> Result<Vec<PathBuf>, Unreadable> {
        let (mut found, mut seen) = (Vec::new(), BTreeSet::new());
        for path in paths {
            found.extend(self.find_one(path.as_ref(), extension, &mut seen)?);
        }
        Ok(found)
    }

    /// Reads the `.ledger` files that `paths` name, in load order.
    pub fn catalog(
        &mut self,
        paths: &[impl AsRef<Path>],
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Result<Vec<FileId>, Unreadable> {
        self.find(paths, "ledger")?.iter().map(|path| self.file(path, sources, diagnostics)).collect()
    }

    /// The `.ledger` files that a play's `catalog` lines name, in load order.
    pub fn catalog_paths(&mut self, play: &PlayFile, sources: &Sources) -> Result<Vec<PathBuf>, Unreadable> {
        self.named_files(&play.catalog, sources)
    }

    /// The `.ledger` files that the paths of a `catalog` or `patch` line name, in load order.
    pub fn named_files(&mut self, paths: &[Node<String>], sources: &Sources) -> Result<Vec<PathBuf>, Unreadable> {
        let (mut found, mut seen, mut rest) = (Vec::new(), BTreeSet::new(), paths);
        while let Some(first) = rest.first() {
            let file = sources.file(first.span.file);
            let folder = Path::new(file.name()).parent().unwrap_or(Path::new(""));
            let (path, words) = self.first_path(folder, rest, sources);
            found.extend(self.find_one(&path, "ledger", &mut seen).map_err(|it| it.named_at(first.span, sources))?);
            rest = &rest[words..];
        }
        Ok(found)
    }

    /// The key of the catalog that is these files and folders.
    pub fn key(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> CatalogKey {
        CatalogKey(paths.into_iter().map(|path| identity(&self.locate(path.as_ref()))).collect())
    }

    /// The key of the catalog that a play's `catalog` lines name.
    pub fn key_of(&self, play: &PlayFile, sources: &Sources) -> CatalogKey {
        let folder = Path::new(sources.file(play.file).name()).parent().unwrap_or(Path::new(""));
        let (mut paths, mut rest) = (Vec::new(), &play.catalog[..]);
        while !rest.is_empty() {
            let (path, words) = self.first_path(folder, rest, sources);
            paths.push(path);
            rest = &rest[words..];
        }
        self.key(paths)
    }

    /// Reads one file. One that is too big is refused in `diagnostics`, and added as if it were empty.
    pub fn file(
        &mut self,
        path: impl AsRef<Path>,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Result<FileId, Unreadable> {
        Ok(sources.share(&self.read(path.as_ref())?, diagnostics))
    }

    /// Reads one file, for [`Sources::share`].
    pub fn read(&mut self, path: &Path) -> Result<Arc<SourceFile>, Unreadable> {
        let real = self.locate(path);
        self.watched.insert(real.clone());
        let text = match self.unsaved(&real) {
            Some(text) => Some(text.to_owned().into()),
            None => read_text(&real).map_err(|cause| unreadable(path, cause))?,
        };
        let is_too_big = text.is_none();
        let file = SourceFile::new(path.display().to_string(), Some(real), text.unwrap_or_default());
        Ok(Arc::new(SourceFile { is_too_big, ..file }))
    }

    /// Reads the bytes of a recording.
    pub fn recording(&mut self, path: &Path) -> Result<Vec<u8>, Unreadable> {
        let (real, mut bytes) = (self.locate(path), Vec::new());
        self.watched.insert(real.clone());
        let read = fs::File::open(&real).and_then(|file| file.take(LONGEST_RECORDING + 1).read_to_end(&mut bytes));
        match read.map_err(|cause| unreadable(path, cause))? as u64 {
            ..=LONGEST_RECORDING => Ok(bytes),
            _ => Err(unreadable(path, io::Error::other("a recording may have at most 256 MiB"))),
        }
    }

    /// The same, of one that a play names.
    pub(crate) fn named_recording(&mut self, path: &Node<String>, sources: &Sources) -> Result<Vec<u8>, Unreadable> {
        let folder = Path::new(sources.file(path.span.file).name()).parent().unwrap_or(Path::new(""));
        self.recording(&folder.join(&path.kind)).map_err(|unreadable| unreadable.named_at(path.span, sources))
    }

    fn unsaved(&self, real: &Path) -> Option<&str> {
        if self.overlay.is_empty() { None } else { self.overlay.get(&identity(real)).map(String::as_str) }
    }

    /// Where a path really is. A `\` parts folders on every system, unless something is really named with one.
    fn locate(&self, path: &Path) -> PathBuf {
        let real = self.base.join(path);
        match path.to_str().filter(|text| text.contains('\\') && !real.exists()) {
            Some(text) => self.base.join(text.replace('\\', "/")),
            None => real,
        }
    }

    /// The path that `words` start with, and how many of them it takes: one that names nothing may be the start of a
    /// path with spaces in it.
    fn first_path(&self, folder: &Path, words: &[Node<String>], sources: &Sources) -> (PathBuf, usize) {
        let path = |text: &str| {
            let literal = folder.join(text);
            if self.base.join(&literal).exists() { literal } else { folder.join(text.replace('\\', "/")) }
        };
        let exists = |path: &Path| self.locate(path).exists() || self.unsaved(&self.locate(path)).is_some();
        let joined =
            (2..=words.len().min(16)).map(|count| (path(sources.text(words[0].span.to(words[count - 1].span))), count));
        let alone = (path(&words[0].kind), 1);
        // The longest first, since `raid rules.ledger` may be beside a folder `raid`.
        joined.rev().find(|(path, _)| exists(path)).unwrap_or(alone)
    }

    fn find_one(
        &mut self,
        path: &Path,
        extension: &str,
        seen: &mut BTreeSet<PathBuf>,
    ) -> Result<Vec<PathBuf>, Unreadable> {
        let real = self.locate(path);
        self.watched.insert(real.clone());
        if self.unsaved(&real).is_some() || !fs::metadata(&real).map_err(|cause| unreadable(path, cause))?.is_dir() {
            return Ok(seen.insert(identity(&real)).then(|| path.to_owned()).into_iter().collect());
        }
        let mut relative = self.files_under(path, &real, extension)?;
        let root = identity(&real);
        let unsaved = self.overlay.keys().filter_map(|file| file.strip_prefix(&root).ok());
        relative.extend(
            unsaved.filter(|file| is_wanted(file, extension) && !file.iter().any(is_hidden)).map(Path::to_owned),
        );
        relative.sort_by_cached_key(|file| {
            let parts: Vec<_> = file.iter().map(|part| part.as_encoded_bytes()).collect();
            parts.join(&b'/')
        });
        relative.retain(|file| seen.insert(identity(&real.join(file))));
        // With a `\` that was read as a `/`, the files under it must be named so too.
        let named = if real == self.base.join(path) { path } else { real.strip_prefix(&self.base).unwrap_or(&real) };
        Ok(relative.iter().map(|file| named.join(file)).collect())
    }

    /// The files under a folder, relative to it. Each real folder is entered once, by its own name if it can be.
    fn files_under(&mut self, given: &Path, real: &Path, extension: &str) -> Result<Vec<PathBuf>, Unreadable> {
        let root = identity(real);
        let (mut files, mut entered) = (Vec::new(), BTreeSet::new());
        // Links come after real folders, so that a link to a folder beside it changes no file's place in the order.
        let mut waiting = BTreeSet::from([(false, PathBuf::new())]);
        while let Some((linked, folder)) = waiting.pop_first() {
            let place = if folder.as_os_str().is_empty() { real.to_owned() } else { real.join(&folder) };
            let target = identity(&place);
            let leads_back_out = root.starts_with(&target) && root != target;
            if leads_back_out || !entered.insert(target) {
                continue;
            }
            let refuse = |cause| unreadable(&given.join(&folder), cause);
            for entry in fs::read_dir(&place).map_err(refuse)? {
                let entry = entry.map_err(refuse)?;
                if is_hidden(&entry.file_name()) {
                    continue;
                }
                let (path, is_link) =
                    (folder.join(entry.file_name()), entry.file_type().is_ok_and(|kind| kind.is_symlink()));
                match fs::metadata(entry.path()) {
                    Ok(found) if found.is_dir() => drop(waiting.insert((linked || is_link, path))),
                    Ok(found) if found.is_file() && is_wanted(&path, extension) => files.push(path),
                    // A link to a file that is missing would silently lose content; one that loops has none to lose.
                    Err(cause)
                        if is_wanted(&path, extension) && (!is_link || cause.kind() == io::ErrorKind::NotFound) =>
                    {
                        return Err(unreadable(&given.join(path), cause));
                    }
                    _ => {}
                }
            }
            self.watched.insert(place);
        }
        Ok(files)
    }
}

fn unreadable(path: &Path, cause: io::Error) -> Unreadable {
    Unreadable { path: path.to_owned(), cause, named_at: None }
}

/// `None` if the file is too big.
fn read_text(path: &Path) -> io::Result<Option<Decoded>> {
    if !HAS_FILES {
        return Err(io::Error::new(io::ErrorKind::NotFound, "there are no files in a browser"));
    }
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= MOST_BYTES).then(|| decode(&bytes)))
}

fn is_wanted(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Hidden files and folders, and what editors and archivers leave beside a file under its own extension.
fn is_hidden(name: &std::ffi::OsStr) -> bool {
    let name = name.as_encoded_bytes();
    name.starts_with(b".") || name.starts_with(b"~") || name.starts_with(b"#") || name == b"__MACOSX"
}

/// One name for a file however it is reached, even if it isn't saved yet.
fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| match (path.parent(), path.components().next_back()) {
        (Some(parent), Some(Component::Normal(name))) => {
            let parent = if parent.as_os_str().is_empty() { Path::new(".") } else { parent };
            fs::canonicalize(parent).map_or_else(|_| path.to_owned(), |parent| parent.join(name))
        }
        _ => path.to_owned(),
    })
}
