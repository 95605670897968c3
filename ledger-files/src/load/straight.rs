//! A loaded catalog's rules and beats that go straight.
//!
//! They are short and have no loops, so each instruction simply calls the next, which an optimised build makes a jump.

use std::fmt;
use std::sync::Arc;

use ledger_runtime::internal::tables::{Code, Hook, Side};
use ledger_runtime::internal::{Hearer, Hit, Straight};

use super::Interpreter;
use super::assemble::{Line, Listing, Work, assemble};
use super::machine::Operand;
use super::operations::straight_handler;
use super::words::{Arguments, Write};
use crate::lower::Lowered;
use crate::lower::code::Function;
use crate::lower::op::Op;
use crate::lower::straight::{HOOKS, Lane};

/// Code that needs more than any of these is left to the kernel.
const REGISTERS: usize = 16;
/// In a debug build each takes some stack, which the deepest chain must have left.
const MOST_LINES: usize = 48;
/// The words that `gain` takes.
const MOST_OPERANDS: usize = 10;

/// Does one instruction's work, and then that of all after it.
pub(super) type Handler = fn(&mut Straight<'_>, &mut Machine<'_>, &Instruction);

const SPOIL: Handler = |straight, _, _| straight.spoil();

/// The code of every rule that is in a lane, and of every straight beat.
pub(super) struct StraightCode {
    /// In the order of their bits, each with the start of its first rule.
    lanes: Box<[(Lane, Jump)]>,
    /// The bits of each hook's.
    bits: [u32; 2],
    /// Where each starts, by its code.
    rules: Box<[Jump]>,
    beats: Box<[Jump]>,
}

/// Instructions share their successors, so printing each in full would never end.
impl fmt::Debug for StraightCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("StraightCode").finish_non_exhaustive()
    }
}

pub(super) struct Instruction {
    run: Handler,
    operands: [Operand; MOST_OPERANDS],
    to: u32,
    next: [Jump; 2],
}

/// Beginning a step can't fail here, so it is no instruction. A jump counts the steps that it passes.
#[derive(Clone, Default)]
struct Jump {
    to: Option<Arc<Instruction>>,
    steps: u32,
}

impl Jump {
    #[inline]
    fn follow(&self, straight: &mut Straight<'_>, machine: &mut Machine<'_>) {
        straight.count_steps(self.steps);
        if let Some(instruction) = &self.to {
            (instruction.run)(straight, machine, instruction);
        }
    }
}

/// What a rule or a beat is run with.
pub(super) struct Call<'c> {
    pub rules: &'c Interpreter,
    pub frame: Hearer,
    hit: &'c mut Hit,
}

impl Call<'_> {
    #[inline]
    pub fn code(&self) -> Code {
        self.frame.code()
    }

    #[inline]
    pub fn event(&mut self) -> &mut Hit {
        self.hit
    }
}

pub(super) struct Machine<'c> {
    registers: [u64; REGISTERS],
    call: Call<'c>,
}

impl<'c> Machine<'c> {
    #[inline]
    fn new(rules: &'c Interpreter, frame: Hearer, hit: &'c mut Hit) -> Self {
        Self { registers: [0; REGISTERS], call: Call { rules, frame, hit } }
    }

    #[inline]
    fn run(&mut self, straight: &mut Straight<'_>, start: &Jump, hearer: Hearer) {
        self.call.frame = hearer;
        self.registers[Operand::HOLDER.register as usize] = hearer.holder.0;
        start.follow(straight, self);
    }

    /// The whole of a handler, given its work.
    #[inline]
    pub fn work<T: Write>(
        &mut self,
        straight: &mut Straight<'_>,
        at: &Instruction,
        work: impl FnOnce(&mut Straight<'_>, Arguments<'_>, &mut Call<'c>) -> T,
    ) {
        // No register is out of range. Saying so leaves out every test of one.
        let within = |register: u32| register % REGISTERS as u32;
        let operands = at.operands.map(|operand| Operand { register: within(operand.register), ..operand });
        let result = work(straight, Arguments::new(&self.registers, &operands), &mut self.call);
        at.next[usize::from(result.write(&mut self.registers, within(at.to)))].follow(straight, self);
    }
}

impl StraightCode {
    pub fn new(Lowered { tables, program, .. }: &Lowered) -> Self {
        let (rules, beats) = (starts(&program.straight_rules(tables)), starts(&program.straight_beats(tables)));
        let bits = program.lanes.each_ref().map(|lanes| lanes.iter().map(|lane| lane.bit).sum());
        let with_start = |&lane: &Lane| (lane, rules[lane.hearings.start as usize].clone());
        Self { lanes: program.lanes.iter().flatten().map(with_start).collect(), bits, rules, beats }
    }

    /// `Rules::beat_straight`.
    #[inline]
    pub fn beat(&self, rules: &Interpreter, straight: &mut Straight<'_>, code: Code, hearer: Hearer) {
        Machine::new(rules, hearer, &mut { Hit::NONE }).run(straight, &self.beats[code.0 as usize], hearer);
    }

    /// `Rules::hear_straight`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn hear(&self, rules: &Interpreter, straight: &mut Straight<'_>, hook: Hook, hit: &mut Hit) {
        let mut heard = straight.lanes() & self.bits[usize::from(hook != HOOKS[0])];
        if heard == 0 {
            return;
        }
        let machine = &mut Machine::new(rules, hit.hearer(Side::Subject, Code(0)), hit);
        while heard != 0 {
            let (lane, start) = &self.lanes[heard.trailing_zeros() as usize];
            let code = Code(lane.hearings.start);
            match lane.lone {
                Some(side) => machine.run(straight, start, machine.call.hit.hearer(side, code)),
                None => self.offer_shared(rules, straight, lane, machine.call.hit),
            }
            heard &= (heard - 1) & straight.lanes();
        }
    }

    #[inline(never)]
    fn offer_shared(&self, rules: &Interpreter, straight: &mut Straight<'_>, lane: &Lane, hit: &mut Hit) {
        straight.offer_each(rules, lane.bit, lane.hearings, hit, |straight, code, &hearer, hit| {
            Machine::new(rules, hearer, hit).run(straight, &self.rules[code.0 as usize], hearer);
        });
    }
}

/// Where each function starts, by its code.
fn starts(functions: &[(u32, &Function)]) -> Box<[Jump]> {
    let mut starts = vec![Jump::default(); functions.iter().map(|&(code, _)| code as usize + 1).max().unwrap_or(0)];
    functions.iter().for_each(|&(code, function)| starts[code as usize] = thread(&assemble(function)));
    starts.into()
}

/// Gives the way into a function. Every jump in it is forward, so it is put together from its end.
fn thread(listing: &Listing) -> Jump {
    let fits = |line: &Line| line.operands.len() <= MOST_OPERANDS;
    if listing.registers > REGISTERS || listing.lines.len() > MOST_LINES || !listing.lines.iter().all(fits) {
        return jump_to(SPOIL, &[], 0, Default::default());
    }
    let mut jumps = vec![Jump::default(); listing.lines.len()];
    let to = |jumps: &[Jump], address: u32| jumps.get(address as usize).cloned().unwrap_or_default();
    for (address, line) in listing.lines.iter().enumerate().rev() {
        let [otherwise, then] = line.next.map(|address| to(&jumps, address));
        jumps[address] = match line.work {
            Work::Op(Op::Step) => Jump { steps: then.steps + 1, ..then },
            Work::Op(Op::EnterPlain | Op::Leave | Op::LeavePlain) => then,
            work => jump_to(handler(work).unwrap_or(SPOIL), &line.operands, line.to, [otherwise, then]),
        };
    }
    to(&jumps, listing.start)
}

fn jump_to(run: Handler, operands: &[Operand], to: u32, next: [Jump; 2]) -> Jump {
    let operands = std::array::from_fn(|index| operands.get(index).copied().unwrap_or(Operand::word(0)));
    Jump { to: Some(Arc::new(Instruction { run, operands, to, next })), steps: 0 }
}

fn handler(work: Work) -> Option<Handler> {
    match work {
        Work::Op(op) => straight_handler(op),
        Work::Copy => Some(|k, machine, at| machine.work(k, at, |_, mut words, _| words.word())),
        Work::Equal => Some(|k, machine, at| machine.work(k, at, |_, mut words, _| words.word() == words.word())),
        _ => None,
    }
}
