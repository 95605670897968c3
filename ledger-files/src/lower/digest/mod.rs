//! The tables by which a save opens under changed content: what each line says, and what each name used to be.

mod lines;
mod phrase;
mod renamings;

use std::collections::BTreeMap;

use ledger_runtime::internal::name_key;
use ledger_runtime::internal::tables::*;
pub(crate) use lines::wording;

use super::Line;
use super::rows::append;
use crate::model::{Model, Phrase, WordedLine};

/// Fills in the wordings, the renamings and the keys. All the named rows must be there.
pub(super) fn fill(model: &Model, sites: &[Line], tables: &mut Tables) {
    let mut text = Text { bytes: tables.text.to_vec(), added: BTreeMap::new() };
    let (wordings, mentions) = wordings(model, sites, tables, &mut text);
    (tables.wordings, tables.mentions) = (wordings.into(), mentions.into());
    renamings::fill(model, tables, &mut text);
    tables.text = text.bytes.into();
    tables.keys = tables.keyed_names().map(name_key).collect::<Vec<_>>().into();
    tables.settings.digest = model.wording.digest;
}

/// The bytes of all names, as more are added.
struct Text {
    bytes: Vec<u8>,
    added: BTreeMap<String, Name>,
}

impl Text {
    fn name(&mut self, name: &str) -> Name {
        *self.added.entry(name.to_owned()).or_insert_with(|| append(&mut self.bytes, name.bytes()))
    }
}

fn wordings(model: &Model, sites: &[Line], tables: &Tables, text: &mut Text) -> (Vec<WordingRow>, Vec<Name>) {
    let effects = model.effects.iter().zip(0..).map(|(row, id)| (false, &row.head, Definition::Effect(EffectId(id))));
    let abilities =
        model.abilities.iter().zip(0..).map(|(row, id)| (true, &row.head, Definition::Ability(AbilityId(id))));
    let written: BTreeMap<_, _> = (model.wording.lines)
        .chunk_by(|a, b| (a.in_ability, &a.owner) == (b.in_ability, &b.owner))
        .map(|lines| ((lines[0].in_ability, &*lines[0].owner), lines))
        .collect();
    let once: BTreeMap<_, _> = model.onces.iter().zip(0..).filter_map(|(head, id)| Some((head.span?, id))).collect();
    let pausing =
        tables.pausing.iter().zip(0..).filter_map(|(body, id)| Some((sites.get(body.site.0 as usize)?.span, id)));
    let pausing: BTreeMap<_, _> = pausing.collect();

    let (mut rows, mut mentions) = (Vec::new(), Vec::new());
    for (in_ability, head, owner) in effects.chain(abilities) {
        let Some(&lines) = written.get(&(in_ability, head.name.as_str())) else { continue };
        let (beats, mut counts) = (beats_of(owner, tables), BTreeMap::new());
        for &WordedLine { kind, span, ref line, ref steps, .. } in lines {
            let place = *counts.entry(kind).and_modify(|place| *place += 1).or_insert(0);
            let once = once.get(&span).copied().filter(|_| matches!(kind, Stateful::OncePer | Stateful::Once));
            // A mark is saved under its line's name, which ends in a number.
            let number = once.and_then(|once: u32| model.onces[once as usize].name.rsplit(' ').next()?.parse().ok());
            let mut names = |phrase: &Phrase| append(&mut mentions, phrase.names.iter().map(|name| text.name(name)));
            rows.push(WordingRow {
                owner,
                kind,
                ordinal: number.unwrap_or(place),
                beat: beats.get(&(kind, place)).copied(),
                row: once.or(pausing.get(&span).copied().filter(|_| kind == Stateful::Pausing)),
                digests: [line.exact, steps.exact, line.blurred, steps.blurred],
                line_names: names(line),
                step_names: names(steps),
            });
        }
    }
    (rows, mentions)
}

/// The place among an effect's beats of each line that has one, by the line's kind and its place among those.
fn beats_of(owner: Definition, tables: &Tables) -> BTreeMap<(Stateful, u32), u32> {
    let Definition::Effect(effect) = owner else { return BTreeMap::new() };
    let (effect, mut beats, mut bodies) = (&tables[effect], BTreeMap::new(), Vec::new());
    for (row, place) in tables[effect.beats].iter().zip(0..) {
        match row.beat {
            Beat::When(when) => _ = beats.insert((Stateful::When, when - effect.whens.start), place),
            Beat::Aura(aura) => _ = beats.insert((Stateful::Aura, aura - effect.auras.start), place),
            Beat::Steps(code) => bodies.push((code.0, place)),
        }
    }
    // The bodies were lowered in the order of their lines.
    bodies.sort_unstable();
    beats.extend((0..).zip(bodies).map(|(line, (_, place))| ((Stateful::Every, line), place)));
    beats
}
