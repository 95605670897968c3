//! The instructions that are no single operation of the kernel: copies and queries.

use ledger_runtime::Actor;
use ledger_runtime::internal::tables::{QueryRow, TagId};
use ledger_runtime::internal::{Ask, AskName, Asked, Criteria, Frame, Kernel, NameQuery};

use super::assemble::Work;
use super::machine::{Handler, Instruction, Machine};
use super::operations;
use super::words::{Arguments, Few, Write};
use crate::lower::code::{Clause, Method, Type};

pub(super) fn handler(work: Work) -> Handler {
    match work {
        Work::Op(op) => operations::handler(op),
        Work::Copy => COPY,
        Work::Equal => EQUAL,
        Work::Name => NAME,
        Work::Search(method) => search(method).0,
        Work::NameSearch(method) => name_search(method).0,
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

/// The instruction that runs a query, and what it gives.
pub(super) fn search(method: Method) -> (Handler, Type) {
    match method {
        Method::Count => (|k, machine, at| machine.search(k, at, |k, query, ask| k.count(query, ask)), Type::Number),
        Method::Sum => (|k, machine, at| machine.search(k, at, |k, query, ask| k.sum(query, ask)), Type::Number),
        Method::First => (|k, machine, at| machine.search(k, at, |k, query, ask| k.first(query, ask)), Type::Actor),
        Method::Gather => (|k, machine, at| machine.search(k, at, |k, query, ask| k.gather(query, ask)), Type::Found),
    }
}

/// Likewise of a query over names.
pub(super) fn name_search(method: Method) -> (Handler, Type) {
    match method {
        Method::Count => {
            (|k, machine, at| machine.names(k, at, |k, q, tags, ask| k.count_names(q, tags, ask)), Type::Number)
        }
        Method::Sum => {
            (|k, machine, at| machine.names(k, at, |k, q, tags, ask| k.sum_names(q, tags, ask)), Type::Number)
        }
        Method::First => {
            (|k, machine, at| machine.names(k, at, |k, q, tags, ask| k.first_name(q, tags, ask)), Type::Word)
        }
        Method::Gather => {
            (|k, machine, at| machine.names(k, at, |k, q, tags, ask| k.gather_names(q, tags, ask)), Type::Found)
        }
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
        let result = match Questions::read(&mut arguments) {
            Some(code) => method(kernel, &query, Some(&mut |k, asked, it: Actor| self.answer(k, code, asked, it.0))),
            None => method(kernel, &query, None),
        };
        self.give(instruction, result)
    }

    fn names<T: Write>(
        &mut self,
        kernel: &mut Kernel<'_>,
        instruction: &Instruction,
        method: fn(&mut Kernel<'_>, &NameQuery, &[TagId], AskName<'_>) -> T,
    ) -> bool {
        let mut arguments = self.take(instruction);
        let (query, tags) = (arguments.read(), arguments.read::<Few<_>>());
        let result = match Questions::read(&mut arguments) {
            Some(code) => method(kernel, &query, &tags, Some(&mut |k, asked, it| self.answer(k, code, asked, it))),
            None => method(kernel, &query, &tags, None),
        };
        self.give(instruction, result)
    }

    #[inline]
    fn answer(
        &mut self,
        kernel: &mut Kernel<'_>,
        Questions { it, entries }: Questions,
        asked: Asked,
        candidate: u64,
    ) -> f64 {
        self.registers[it] = candidate;
        let entry = match asked {
            Asked::Filter => return f64::from(self.run_from(self.routine.entries[entries], kernel)),
            Asked::Rank => entries + 1,
            Asked::Addend => entries + 2,
        };
        self.run_from(self.routine.entries[entry], kernel);
        f64::from_bits(self.registers[it + 1])
    }
}

/// Where a query's code is: the register of `it`, and the first of its three entries.
#[derive(Clone, Copy)]
struct Questions {
    it: usize,
    entries: usize,
}

impl Questions {
    fn read(arguments: &mut Arguments<'_>) -> Option<Self> {
        arguments.read::<bool>().then(|| Self { it: arguments.word() as usize, entries: arguments.word() as usize })
    }
}
