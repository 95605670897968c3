//! `ledger text`: a catalog's texts as a Fluent file.

use std::collections::BTreeSet;
use std::path::PathBuf;

use ledger_files::internal::model::{AbilityId, ArchetypeId, EffectId, Head, Kind, Meta, MetaValue, Model, Piece};
use ledger_files::internal::{self, Reader, Sources, closest, compile_paths};

use crate::findings::show;
use crate::inputs::Destinations;
use crate::outcome::{Outcome, Trouble};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Options {
    /// Files and folders that make one catalog
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Export only the texts of this meta key, and so leave out icons and the like; it may be repeated
    #[arg(long = "key", value_name = "KEY")]
    keys: Vec<String>,
}

pub fn run(options: &Options, out: &mut Output) -> Result<Outcome, Trouble> {
    let catalog = compile_paths(&mut Reader::new(), &options.paths, &internal::Options::default())?;
    Destinations::new().spare_sources(&catalog.sources)?;
    show(&catalog.diagnostics, &mut Output::stderr());
    if catalog.is_refused() {
        return Ok(Outcome::Refused);
    }
    let mut messages = messages(&catalog.model);
    let known: BTreeSet<_> = messages.iter().map(|message| message.key).collect();
    if let Some(key) = options.keys.iter().find(|key| !known.contains(key.as_str())) {
        let hint = closest(key, known).map_or(String::new(), |meant| format!("; did you mean '{meant}'?"));
        return Err(Trouble::new(format!("no text has the key '{key}'{hint}")));
    }
    messages.retain(|message| options.keys.is_empty() || options.keys.iter().any(|key| key == message.key));
    out.text(messages.iter().map(|message| message.written(&catalog.sources)).collect::<Vec<_>>().join("\n"));
    Ok(Outcome::Well)
}

/// One text of one definition.
struct Message<'m> {
    kind: &'static str,
    head: &'m Head,
    key: &'m str,
    pieces: &'m [Piece],
    /// The ancestor whose line it is, if it is not the archetype's own.
    inherited_from: Option<&'m Head>,
}

fn messages(model: &Model) -> Vec<Message<'_>> {
    fn text<'m>(kind: &'static str, head: &'m Head, meta: &'m Meta) -> Option<Message<'m>> {
        let MetaValue::Text(pieces) = &meta.value else { return None };
        Some(Message { kind, head, key: &meta.key, pieces, inherited_from: None })
    }
    let mut all = Vec::new();
    for (_, ability) in model.ranked::<AbilityId>() {
        all.extend(ability.metas.iter().filter_map(|meta| text("ability", &ability.head, meta)));
    }
    for (_, effect) in model.ranked::<EffectId>() {
        all.extend(effect.metas.iter().filter_map(|meta| text("effect", &effect.head, meta)));
    }
    for (id, archetype) in model.ranked::<ArchetypeId>() {
        let mut keys = BTreeSet::new();
        for &owner in std::iter::once(&id).chain(&archetype.ancestors) {
            let inherited_from = (owner != id).then_some(&model[owner].head);
            let metas = model[owner].metas.iter().filter(|meta| keys.insert(meta.key.as_str()));
            let texts = metas.filter_map(|meta| text("archetype", &archetype.head, meta));
            all.extend(texts.map(|message| Message { inherited_from, ..message }));
        }
    }
    all
}

impl Message<'_> {
    fn id(&self, head: &Head) -> String {
        let spell = |c: char| if c.is_ascii() { c.to_string() } else { format!("_{:x}_", u32::from(c)) };
        format!("{}-{}-{}", self.kind, head.name, self.key).chars().map(spell).collect()
    }

    fn written(&self, sources: &Sources) -> String {
        let id = self.id(self.head);
        if let Some(ancestor) = self.inherited_from {
            return format!("{id} = {{ {} }}\n", self.id(ancestor));
        }
        let (mut notes, mut pattern): (Vec<_>, _) = (self.head.doc.lines().map(str::to_owned).collect(), String::new());
        for piece in self.pieces {
            match piece {
                Piece::Words(words) => pattern.extend(words.chars().map(escaped)),
                Piece::Value { name, formula } => {
                    // A game passes a time as its seconds, so that a translation can give it its own unit.
                    let (unit, in_units) =
                        if formula.expr.kind == Kind::Time { ("s", ", in seconds") } else { ("", "") };
                    pattern += &format!("{{ ${name} }}{unit}");
                    let words: Vec<_> = sources.text(formula.expr.span).split_whitespace().collect();
                    let note = format!("${name} is {}{in_units}", words.join(" "));
                    if note != format!("${name} is {name}") && !notes.contains(&note) {
                        notes.push(note);
                    }
                }
            }
        }
        // Fluent trims a text's ends, and takes no empty one.
        let start = if pattern.starts_with(' ') || pattern.is_empty() { r#"{""}"# } else { "" };
        let end = if pattern.ends_with(' ') { r#"{""}"# } else { "" };
        let notes: String = notes.iter().map(|note| format!("# {note}").trim_end().to_owned() + "\n").collect();
        format!("{notes}{id} = {start}{pattern}{end}\n")
    }
}

fn escaped(letter: char) -> String {
    match letter {
        '{' | '}' => format!(r#"{{"{letter}"}}"#),
        _ if letter.is_control() => format!(r#"{{"\u{:04X}"}}"#, u32::from(letter)),
        _ => letter.to_string(),
    }
}
