//! `ledger new`: a small game to start from.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::outcome::{Outcome, Trouble};
use crate::output::Output;

/// The starter's files, but for its manifest.
const FILES: [(&str, &str); 5] = [
    (".gitignore", "/target\n"),
    ("build.rs", include_str!("../starter/build.rs")),
    ("src/main.rs", include_str!("../starter/src/main.rs")),
    ("content/rules.ledger", include_str!("../starter/content/rules.ledger")),
    ("content/rules.play", include_str!("../starter/content/rules.play")),
];

/// Cargo keeps folders of the first four names beside a program, and the game depends on the others.
const TAKEN: [&str; 6] = ["build", "deps", "examples", "incremental", "ledger-files", "ledger-runtime"];

#[derive(clap::Args)]
pub struct Options {
    /// The folder to make, which also names the game
    name: PathBuf,
    /// Take Ledger's crates from this git repository
    #[arg(long, value_name = "URL", conflicts_with = "path")]
    git: Option<String>,
    /// Take Ledger's crates from this checkout
    #[arg(long, value_name = "DIR")]
    path: Option<PathBuf>,
}

pub fn run(options: &Options, out: &mut Output) -> Result<Outcome, Trouble> {
    let folder = &options.name;
    let manifest =
        manifest(package_name(folder)?, &source(options, "ledger-runtime")?, &source(options, "ledger-files")?);
    let cant_make = |error| Trouble::new(format!("can't make {}: {error}", folder.display()));
    fs::create_dir_all(folder.parent().unwrap_or(Path::new(""))).map_err(cant_make)?;
    // Making the folder is also the test that it wasn't there.
    fs::create_dir(folder).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Trouble::new(format!("{} already exists: choose another name", folder.display())),
        _ => cant_make(error),
    })?;
    for (file, text) in FILES.into_iter().chain([("Cargo.toml", manifest.as_str())]) {
        let file = folder.join(file);
        fs::create_dir_all(file.parent().unwrap_or(folder)).and_then(|()| fs::write(&file, text)).map_err(cant_make)?;
    }

    out.line(format_args!("Made {}. In that folder:", folder.display()));
    out.line("  ledger play content    runs its plays");
    out.line("  cargo run              runs the game");
    out.line("  cargo test             runs its plays against the compiled rules");
    if options.git.is_none() && options.path.is_none() {
        out.line("Its Cargo.toml names Ledger's crates by version, which needs them to be published.");
        out.line("To take them from elsewhere, make it with --git URL or --path DIR.");
    }
    Ok(Outcome::Well)
}

fn package_name(folder: &Path) -> Result<&str, Trouble> {
    let name = folder.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let is_plain = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
    let reason = if !is_plain {
        "a name starts with a letter, and holds only a to z, digits, - and _"
    } else if TAKEN.contains(&name.replace('_', "-").as_str()) {
        "Cargo needs that name for something else"
    } else {
        return Ok(name);
    };
    Err(Trouble::new(format!("'{}' can't name a game: {reason}", folder.display())))
}

/// Where one of our crates comes from, as a key of its dependency.
fn source(options: &Options, package: &str) -> Result<String, Trouble> {
    let Some(checkout) = &options.path else {
        let version = || format!("version = {}", quoted(env!("CARGO_PKG_VERSION")));
        return Ok(options.git.as_deref().map_or_else(version, |url| format!("git = {}", quoted(url))));
    };
    let folder = std::path::absolute(checkout.join(package))?;
    match folder.to_str() {
        Some(text) if folder.join("Cargo.toml").is_file() => Ok(format!("path = {}", quoted(text))),
        Some(_) => Err(Trouble::new(format!("{} is no checkout of Ledger: it has no {package}", checkout.display()))),
        None => Err(Trouble::new(format!("Cargo can't name {}, which is not Unicode", folder.display()))),
    }
}

/// A TOML string, whose escapes include all of JSON's that are written here.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn manifest(name: &str, runtime: &str, files: &str) -> String {
    format!(
        r#"[package]
name = "{name}"
version = "0.1.0"
edition = "2024"

[dependencies]
ledger-runtime = {{ {runtime}, features = ["alloc"] }}

[build-dependencies]
ledger-files = {{ {files} }}

[dev-dependencies]
ledger-files = {{ {files}, default-features = false, features = ["play"] }}

# The game stands alone. Delete this to make it a member of a workspace around it.
[workspace]
"#
    )
}
