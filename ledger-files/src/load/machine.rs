//! Running a routine. Only a body that causes another, or a query that asks about a candidate, takes more stack.

use ledger_runtime::internal::tables::{Code, QueryRow};
use ledger_runtime::internal::{Event, Frame, Kernel};

use super::assemble::{Line, Listing};
use super::control::handler;
use super::words::Arguments;

/// Does one instruction's work, and says which of its successors is next.
pub(super) type Handler = fn(&mut Kernel<'_>, &mut Machine<'_, '_, '_>, &Instruction) -> bool;

/// A `Line`, ready to run.
#[derive(Clone, Debug)]
pub(super) struct Instruction {
    run: Handler,
    pub operands: Box<[Operand]>,
    pub to: u32,
    next: [u32; 2],
}

/// A register plus a constant. One of the two is always 0, so reading either kind takes no branch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Operand {
    pub register: u32,
    pub word: u64,
}

impl Operand {
    const ZERO: u32 = 0;
    pub const HOLDER: Self = Self::register(1);
    /// Where a result that nothing reads is put.
    pub const SPARE: u32 = 2;
    pub const FIRST_FREE: u32 = 3;

    pub const fn register(register: u32) -> Self {
        Self { register, word: 0 }
    }

    pub const fn word(word: u64) -> Self {
        Self { register: Self::ZERO, word }
    }
}

/// A `Listing`, ready to run.
#[derive(Clone, Debug)]
pub(super) struct Routine {
    code: Box<[Instruction]>,
    start: u32,
    registers: usize,
    pub result: Box<[Operand]>,
    pub entries: Box<[u32]>,
    pub queries: Box<[QueryRow]>,
}

impl From<Listing> for Routine {
    fn from(Listing { lines, start, registers, result, entries, queries }: Listing) -> Self {
        let ready =
            |Line { work, operands, to, next }| Instruction { run: handler(work), operands: operands.into(), to, next };
        let code = lines.into_iter().map(ready).collect();
        Self { code, start, registers, result: result.into(), entries: entries.into(), queries: queries.into() }
    }
}

/// What a routine is run with.
pub(super) struct Call<'c, 'f, 'e> {
    pub frame: &'c Frame<'f>,
    pub event: Option<&'c mut Event<'e>>,
    pub code: Code,
    /// What a play's names hold.
    pub names: &'c [u64],
}

impl<'c, 'f, 'e> Call<'c, 'f, 'e> {
    pub fn new(frame: &'c Frame<'f>, code: Code) -> Self {
        Self { frame, event: None, code, names: &[] }
    }

    pub fn event(&mut self) -> &mut Event<'e> {
        self.event.as_mut().expect("only code that hears an event reads one")
    }
}

/// A routine as it runs.
pub(super) struct Machine<'c, 'f, 'e> {
    pub routine: &'c Routine,
    pub registers: &'c mut [u64],
    pub call: Call<'c, 'f, 'e>,
}

/// Most routines need no more registers than this, and they are cleared at each call.
const FEW_REGISTERS: usize = 16;
/// A routine that needs more than this takes them from the heap, so that the deepest chain has room on the stack.
const MANY_REGISTERS: usize = 64;

impl Routine {
    /// The successors that end a run, as false and as true.
    pub const EXITS: [u32; 2] = [u32::MAX - 1, u32::MAX];

    /// Runs it, and then `finish` with whether its guard passed and the words of its value.
    #[inline]
    pub fn run<T>(
        &self,
        kernel: &mut Kernel<'_>,
        call: Call<'_, '_, '_>,
        finish: impl FnOnce(&Kernel<'_>, bool, &mut Arguments<'_>) -> T,
    ) -> T {
        if self.registers <= FEW_REGISTERS {
            self.run_in(&mut [0; FEW_REGISTERS], kernel, call, finish)
        } else {
            self.run_wide(kernel, call, finish)
        }
    }

    #[inline(never)]
    fn run_wide<T>(
        &self,
        kernel: &mut Kernel<'_>,
        call: Call<'_, '_, '_>,
        finish: impl FnOnce(&Kernel<'_>, bool, &mut Arguments<'_>) -> T,
    ) -> T {
        if self.registers <= MANY_REGISTERS {
            self.run_in(&mut [0; MANY_REGISTERS], kernel, call, finish)
        } else {
            self.run_in(&mut vec![0; self.registers], kernel, call, finish)
        }
    }

    #[inline]
    fn run_in<T>(
        &self,
        registers: &mut [u64],
        kernel: &mut Kernel<'_>,
        call: Call<'_, '_, '_>,
        finish: impl FnOnce(&Kernel<'_>, bool, &mut Arguments<'_>) -> T,
    ) -> T {
        registers[Operand::HOLDER.register as usize] = call.frame.holder.0;
        let mut machine = Machine { routine: self, registers, call };
        let passed = machine.run_from(self.start, kernel);
        finish(kernel, passed, &mut Arguments::new(machine.registers, &self.result))
    }
}

impl Machine<'_, '_, '_> {
    /// Runs instructions up to an exit, and says which it was.
    #[inline]
    pub fn run_from(&mut self, mut address: u32, kernel: &mut Kernel<'_>) -> bool {
        let code = &self.routine.code;
        while let Some(instruction) = code.get(address as usize) {
            address = instruction.next[usize::from((instruction.run)(kernel, self, instruction))];
        }
        address == Routine::EXITS[1]
    }
}
