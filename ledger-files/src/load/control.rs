//! The instructions that are no single operation of the kernel: copies, loops and queries.

use ledger_runtime::Actor;
use ledger_runtime::internal::tables::QueryRow;
use ledger_runtime::internal::{Ask, Asked, Criteria, Draws, Found, Frame, Kernel, millionths};

use super::assemble::Work;
use super::machine::{Handler, Instruction, Machine};
use super::operations;
use super::words::{Arguments, Write, width};
use crate::lower::code::{Clause, Method, Type};

pub(super) fn handler(work: Work) -> Handler {
    match work {
        Work::Op(op) => operations::handler(op),
        Work::Copy => COPY,
        Work::Equal => EQUAL,
        Work::Name => NAME,
        Work::Count => COUNT,
        Work::Turn => TURN,
        Work::NextFound => NEXT_FOUND,
        Work::NextDraw => NEXT_DRAW,
        Work::Search(method) => search(method).0,
    }
}

const COPY: Handler = |_, machine, instruction| machine.give(instruction, machine.take(instruction).word());

const EQUAL: Handler = |_, machine, instruction| {
    let mut arguments = machine.take(instruction);
    arguments.word() == arguments.word()
};

/// What one of a play's names holds.
const NAME: Handler =
    |_, machine, instruction| machine.give(instruction, machine.call.names[machine.take(instruction).word() as usize]);

/// The turns that a `repeat` has left.
const COUNT: Handler =
    |_, machine, instruction| machine.give(instruction, millionths::count(machine.take(instruction).read()));

/// Takes one of them.
const TURN: Handler = |kernel, machine, instruction| {
    let left = machine.take(instruction).word();
    machine.give(instruction, left.saturating_sub(1));
    left > 0 && kernel.turn()
};

/// Writes back what is left of a search, and after it the next actor and its number.
const NEXT_FOUND: Handler = |kernel, machine, instruction| {
    let mut found: Found = machine.take(instruction).read();
    let Some(actor) = kernel.next_found(&mut found) else { return false };
    let after = instruction.to + width(Type::Found);
    machine.give(instruction, found);
    actor.write(machine.registers, after);
    found.index().write(machine.registers, after + 1);
    true
};

/// Writes back what is left of some draws, and after it the next archetype.
const NEXT_DRAW: Handler = |kernel, machine, instruction| {
    let mut draws: Draws = machine.take(instruction).read();
    let Some(archetype) = kernel.next_draw(&mut draws) else { return false };
    machine.give(instruction, draws);
    archetype.write(machine.registers, instruction.to + width(Type::Draws));
    true
};

/// The instruction that runs a query, and what it gives.
pub(super) fn search(method: Method) -> (Handler, Type) {
    match method {
        Method::Count => (|k, machine, at| machine.search(k, at, |k, query, ask| k.count(query, ask)), Type::Number),
        Method::Sum => (|k, machine, at| machine.search(k, at, |k, query, ask| k.sum(query, ask)), Type::Number),
        Method::First => (|k, machine, at| machine.search(k, at, |k, query, ask| k.first(query, ask)), Type::Actor),
        Method::Gather => (|k, machine, at| machine.search(k, at, |k, query, ask| k.gather(query, ask)), Type::Found),
    }
}

/// Reads a query, as the assembler lays it out. `own` are the rows of a play's.
pub(super) fn query(
    kernel: &Kernel<'_>,
    frame: &Frame<'_>,
    own: &[QueryRow],
    arguments: &mut Arguments<'_>,
) -> Criteria {
    let mut query = match arguments.read() {
        true => kernel.query_like(frame, own[arguments.word() as usize]),
        false => kernel.query(frame, arguments.read()),
    };
    for _ in 0..arguments.word() {
        match Clause::ALL[arguments.word() as usize] {
            Clause::Of => query.of = arguments.read(),
            Clause::Side => query.side = arguments.read(),
            Clause::Keeper => query.keeper = arguments.read(),
            Clause::Reach => query.reach = arguments.read(),
            Clause::Centre => query.centre = arguments.read(),
            Clause::Except => query.except = arguments.read(),
            Clause::Count => query.count = arguments.read(),
            Clause::Spread => query.spread = arguments.read(),
            Clause::Toward => query.toward = arguments.read(),
            Clause::Hop => query.hop = arguments.read(),
            Clause::Start => query.start = arguments.read(),
        }
    }
    query
}

impl Machine<'_, '_, '_> {
    #[inline]
    fn take<'a>(&'a self, instruction: &'a Instruction) -> Arguments<'a> {
        Arguments::new(self.registers, &instruction.operands)
    }

    #[inline]
    fn give(&mut self, instruction: &Instruction, result: impl Write) -> bool {
        result.write(self.registers, instruction.to)
    }

    fn search<T: Write>(
        &mut self,
        kernel: &mut Kernel<'_>,
        instruction: &Instruction,
        method: fn(&mut Kernel<'_>, &Criteria, Ask<'_>) -> T,
    ) -> bool {
        let mut arguments = self.take(instruction);
        let query = query(kernel, self.call.frame, &self.routine.queries, &mut arguments);
        let result = if arguments.read() {
            let (it, entries) = (arguments.word() as usize, arguments.word() as usize);
            let mut ask = |kernel: &mut Kernel<'_>, asked: Asked, candidate: Actor| {
                self.registers[it] = candidate.0;
                let entry = match asked {
                    Asked::Filter => return f64::from(self.run_from(self.routine.entries[entries], kernel)),
                    Asked::Rank => entries + 1,
                    Asked::Addend => entries + 2,
                };
                self.run_from(self.routine.entries[entry], kernel);
                f64::from_bits(self.registers[it + 1])
            };
            method(kernel, &query, Some(&mut ask))
        } else {
            method(kernel, &query, None)
        };
        self.give(instruction, result)
    }
}
