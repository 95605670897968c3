//! Lists of typed records on the scratch stack.

use core::marker::PhantomData;

use bytemuck::Pod;

use crate::kernel::prelude::*;

/// Some records on the stack, and how far a walk over them has come. They stay until the stack's top is put back.
#[derive(Clone, Copy)]
pub(crate) struct Records<T> {
    next: u32,
    end: u32,
    record: PhantomData<T>,
}

impl<T: Pod> Records<T> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.next >= self.end
    }

    #[inline]
    pub fn peek(&self, kernel: &Kernel<'_, impl Fit>) -> Option<T> {
        (!self.is_empty()).then(|| kernel.record(self.next))
    }

    #[inline]
    pub fn next(&mut self, kernel: &Kernel<'_, impl Fit>) -> Option<T> {
        self.peek(kernel).inspect(|_| self.next += words_in::<T>() as u32)
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// The records from `start` to the top.
    #[inline]
    pub(crate) fn walk_from<T>(&self, start: u32) -> Records<T> {
        Records { next: start, end: self.top, record: PhantomData }
    }

    /// The same, sorted.
    #[inline]
    pub(crate) fn sorted_from<T: Pod + Ord>(&mut self, start: u32) -> Records<T> {
        if self.top - start > words_in::<T>() as u32 {
            let range = self.scratch_at(start)..self.scratch_at(self.top);
            bytemuck::cast_slice_mut::<u64, T>(&mut self.state.words_mut()[range]).sort_unstable();
        }
        self.walk_from(start)
    }
}
