//! The scratch stack, which holds snapshots for as long as a body needs them. A reading kernel has none.

use bytemuck::Pod;

use crate::kernel::prelude::*;

/// Some words on the stack, and how far a walk over them has come.
#[derive(Clone, Copy)]
pub(crate) struct Snapshot {
    pub start: u32,
    pub next: u32,
    pub end: u32,
}

impl Snapshot {
    #[inline]
    pub fn new(start: u32, end: u32) -> Self {
        Self { start, next: start, end }
    }

    pub fn len(&self) -> u32 {
        self.end - self.start
    }
}

/// A snapshot that is being written while the state is read.
pub(crate) struct Listing<'s> {
    words: &'s mut [u64],
    len: usize,
}

impl Listing<'_> {
    #[inline]
    pub fn push(&mut self, word: u64) {
        if let Some(free) = self.words.get_mut(self.len) {
            *free = word;
        }
        self.len += 1;
    }

    #[inline]
    pub fn extend(&mut self, words: impl Iterator<Item = impl Into<u64>>) {
        words.for_each(|word| self.push(word.into()));
    }

    #[inline]
    pub fn sort_by_key<K: Ord>(&mut self, key: impl Fn(u64) -> K) {
        if let Some(words @ [_, _, ..]) = self.words.get_mut(..self.len) {
            words.sort_unstable_by_key(|&word| key(word));
        }
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// Puts a list on the stack. One that doesn't fit is empty, and the chain is cut as too long.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn snapshot(&mut self, fill: impl FnOnce(&State<'_, R>, &mut Listing<'_>)) -> Snapshot {
        let start = self.top;
        let (state, scratch) = self.state.split_scratch();
        let mut listing = Listing { words: &mut scratch[start as usize..], len: 0 };
        fill(&state, &mut listing);
        if listing.len > listing.words.len() {
            self.exhaust();
        } else {
            self.top += listing.len as u32;
        }
        Snapshot::new(start, self.top)
    }

    /// The next word of a snapshot. After the last it is taken off the stack, with all that lies above it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_word(&mut self, snapshot: &mut Snapshot) -> Option<u64> {
        if snapshot.next >= snapshot.end {
            self.top = snapshot.start;
            return None;
        }
        snapshot.next += 1;
        Some(self.scratch(snapshot.next - 1))
    }

    /// Puts these words on the stack, all or none.
    #[inline]
    pub(crate) fn push<const N: usize>(&mut self, words: [u64; N]) -> bool {
        let Some(at) = self.reserve(N as u32) else { return false };
        *self.state.chunk_mut(at) = words;
        true
    }

    /// Runs code that may leave things on the stack, and takes them off again.
    #[inline]
    pub(crate) fn scoped<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let top = self.top;
        let answer = run(self);
        self.top = top;
        answer
    }

    /// Puts a record of whole words on the stack, if it fits.
    #[inline]
    pub(crate) fn push_record<T: Pod>(&mut self, record: T) -> bool {
        let Some(at) = self.reserve(words_in::<T>() as u32) else { return false };
        self.state.words_mut()[at..at + words_in::<T>()].copy_from_slice(bytemuck::must_cast_slice(&[record]));
        true
    }

    /// The record that starts at this word of the stack.
    #[inline]
    pub(crate) fn record<T: Pod>(&self, index: u32) -> T {
        let at = self.scratch_at(index);
        bytemuck::pod_read_unaligned(bytemuck::must_cast_slice(&self.state.words()[at..at + words_in::<T>()]))
    }

    /// Where each record starts, from this word to the top as it is now.
    #[inline]
    pub(crate) fn records_from<T: Pod>(&self, start: u32) -> impl Iterator<Item = u32> + use<T, R> {
        (start..self.top).step_by(words_in::<T>())
    }

    /// Takes room on the stack, and gives its first word within the block.
    #[inline]
    pub(crate) fn reserve(&mut self, words: u32) -> Option<usize> {
        if self.state.layout.extent(Table::Scratch).rows - self.top < words {
            self.exhaust();
            return None;
        }
        self.top += words;
        Some(self.scratch_at(self.top - words))
    }

    #[inline]
    pub(crate) fn scratch_at(&self, index: u32) -> usize {
        self.state.layout.extent(Table::Scratch).at as usize + index as usize
    }

    #[inline]
    pub(crate) fn scratch(&self, index: u32) -> u64 {
        self.state.word(self.scratch_at(index))
    }

    #[inline]
    pub(crate) fn set_scratch(&mut self, index: u32, word: u64) {
        self.state.set_word(self.scratch_at(index), word);
    }

    /// The state for reading, and the stack from `start` up as records of `N` words.
    pub(crate) fn records<const N: usize>(&mut self, start: u32) -> (State<'_, R>, &mut [[u64; N]]) {
        let range = start as usize..self.top as usize;
        let (state, scratch) = self.state.split_scratch();
        (state, scratch[range].as_chunks_mut().0)
    }
}
