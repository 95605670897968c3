//! Pairing the lines that a save's state belongs to with today's, by what they say.
//!
//! A definition's old lines are gathered on the desk, today's are put after them, and the two are paired off. What is
//! kept is one word for each row of `Tables::wordings`: the old line that it is, if any.

use bytemuck::{Pod, Zeroable};

use super::{Content, OUT_OF_ORDER, Open, Read, Reader};
use crate::{
    catalog::tables::*,
    save::{checksum::Hasher, error::Flaw, former::lasting_key, label::Spelt},
};

/// How a save refers to a line. Each is one more than the number in its records, or 0 for none.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Numbers {
    ordinal: u32,
    beat: u32,
}

/// An old line or a new one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Said {
    kind: u32,
    is_paired: u32,
    numbers: Numbers,
    /// As `WordingRow::digests`, with the names taken in.
    digests: [u64; 4],
}

const WORDS: usize = size_of::<Said>() / size_of::<u64>();
const LINE: usize = 0;
const STEPS: usize = 1;
const BLURRED_LINE: usize = 2;
const BLURRED_STEPS: usize = 3;

impl Said {
    fn new(kind: u32, ordinal: u32, beat: Option<u32>, digests: [u64; 4]) -> Self {
        let numbers = Numbers { ordinal: ordinal.wrapping_add(1), beat: beat.map_or(0, |beat| beat.wrapping_add(1)) };
        Self { kind, is_paired: 0, numbers, digests }
    }

    fn mention(&mut self, in_steps: bool, key: u64) {
        for part in if in_steps { [STEPS, BLURRED_STEPS] } else { [LINE, BLURRED_LINE] } {
            let mut hasher = Hasher::new();
            [self.digests[part], key].into_iter().for_each(|word| hasher.word(word));
            self.digests[part] = hasher.finish();
        }
    }

    fn is_free(&self, kind: Stateful) -> bool {
        self.kind == kind as u32 && self.is_paired == 0
    }
}

/// The digests that must be equal in each round, and whether the only line left on each side makes a pair.
fn rounds(kind: Stateful) -> (&'static [&'static [usize]], bool) {
    match kind {
        Stateful::Every | Stateful::When | Stateful::Aura | Stateful::OncePer | Stateful::Once => {
            (&[&[LINE, STEPS], &[LINE], &[STEPS], &[BLURRED_LINE, BLURRED_STEPS]], true)
        }
        Stateful::Pausing => (&[&[LINE, STEPS], &[LINE, BLURRED_STEPS], &[STEPS], &[BLURRED_STEPS]], false),
        Stateful::Lifetime => (&[&[LINE]], false),
    }
}

/// Gives each new line of a kind the numbers of the old one that it is.
fn pair_off(kind: Stateful, olds: &mut [Said], news: &mut [Said]) {
    fn pair(old: &mut Said, new: &mut Said) {
        (old.is_paired, new.is_paired, new.numbers) = (1, 1, old.numbers);
    }
    let (rounds, pairs_the_last) = rounds(kind);
    for &round in rounds {
        let mut first_free = 0;
        for old in olds.iter_mut().filter(|old| old.is_free(kind) && (round != [STEPS] || old.digests[STEPS] != 0)) {
            first_free += news[first_free..].iter().take_while(|new| !new.is_free(kind)).count();
            let is_alike = |new: &Said| round.iter().all(|&part| new.digests[part] == old.digests[part]);
            if let Some(new) = news[first_free..].iter_mut().find(|new| new.is_free(kind) && is_alike(new)) {
                pair(old, new);
            }
        }
    }
    let [mut olds, mut news] = [olds, news].map(|lines| lines.iter_mut().filter(|line| line.is_free(kind)));
    if let (true, Some(old), None, Some(new), None) =
        (pairs_the_last, olds.next(), olds.next(), news.next(), news.next())
    {
        pair(old, new);
    }
}

impl Reader<'_, '_> {
    pub(super) fn lines(&mut self, in_ability: bool, name: &impl Spelt) -> Read {
        self.pair_lines()?;
        let lines = self.definition(in_ability, name).map(|owner| self.tables.wordings_of(owner));
        let wanted = lines.filter(|lines| self.content == Content::Patched && !lines.is_empty());
        self.now.lines = wanted.map_or(Open::Dropped, |lines| Open::Row(lines.start));
        Ok(())
    }

    pub(super) fn definition(&self, is_ability: bool, name: &impl Spelt) -> Option<Definition> {
        if is_ability { self.find(name).map(Definition::Ability) } else { self.find(name).map(Definition::Effect) }
    }

    pub(super) fn line(&mut self, kind: u32, ordinal: u32, beat: Option<u32>, digests: [u64; 4]) -> Read {
        self.now.lines.row()?.map_or(Ok(()), |_| self.note_line(Said::new(kind, ordinal, beat, digests)))
    }

    fn note_line(&mut self, line: Said) -> Read {
        self.desk.push::<WORDS>(&mut self.kernel.state, bytemuck::must_cast(line))
    }

    pub(super) fn mentions(&mut self, in_steps: bool, name: &impl Spelt) -> Read {
        if self.now.lines.row()?.is_some() {
            let lines: &mut [Said] = bytemuck::cast_slice_mut(self.desk.notes(&mut self.kernel.state));
            lines.last_mut().ok_or(Flaw::Invalid(OUT_OF_ORDER))?.mention(in_steps, lasting_key(self.tables, name));
        }
        Ok(())
    }

    /// Ends the records about a definition's lines.
    pub(super) fn pair_lines(&mut self) -> Read {
        let Open::Row(first) = core::mem::replace(&mut self.now.lines, Open::Nothing) else { return Ok(()) };
        let (tables, olds) = (self.tables, self.desk.notes(&mut self.kernel.state).len() / WORDS);
        let rows = tables.wordings_of(tables.wordings[first as usize].owner);
        for row in &tables[rows] {
            let mut line = Said::new(row.kind as u32, u32::MAX, None, row.digests);
            for (in_steps, names) in [(false, row.line_names), (true, row.step_names)] {
                tables[names].iter().for_each(|&name| line.mention(in_steps, lasting_key(tables, &tables.name(name))));
            }
            self.note_line(line)?;
        }
        let (pairs, notes) = self.desk.pairs_and_notes(&mut self.kernel.state);
        let (olds, news) = bytemuck::cast_slice_mut::<_, Said>(notes).split_at_mut(olds);
        for kind in Stateful::ALL {
            pair_off(kind, olds, news);
        }
        rows.rows().zip(news).for_each(|(row, new)| pairs[row as usize] = bytemuck::must_cast(new.numbers));
        self.desk.clear();
        Ok(())
    }

    /// Today's line for one that a save gives by number. Unless the save tells of a patch, the numbers are the same.
    fn todays_line(&self, lines: Run<WordingRow>, is_it: impl Fn(Stateful, Numbers) -> bool) -> Option<WordingRow> {
        lines.rows().zip(&self.tables[lines]).find_map(|(row, line)| {
            let numbers = match self.content {
                Content::Patched => bytemuck::must_cast(self.desk.pair(&self.kernel.state, row)),
                Content::Same | Content::Unknown => Said::new(0, line.ordinal, line.beat, [0; 4]).numbers,
            };
            is_it(line.kind, numbers).then_some(*line)
        })
    }

    pub(super) fn line_numbered(&self, lines: Run<WordingRow>, kind: Stateful, ordinal: u32) -> Option<WordingRow> {
        self.todays_line(lines, |of_kind, numbers| of_kind == kind && numbers.ordinal.checked_sub(1) == Some(ordinal))
    }

    pub(super) fn line_with_beat(&self, lines: Run<WordingRow>, beat: u32) -> Option<WordingRow> {
        self.todays_line(lines, |_, numbers| numbers.beat.checked_sub(1) == Some(beat))
    }
}
