//! A catalog that runs its lowered code.

use ledger_runtime::internal::tables::{Code, Tables};
use ledger_runtime::internal::{Criteria, Event, Frame, Kernel, Rules};

use super::assemble::assemble;
use super::control;
use super::machine::{Call, Routine};
use crate::lower::Lowered;
use crate::lower::code::Function;

/// A loaded catalog, which knows no generated names.
#[derive(Debug)]
pub struct Interpreter {
    tables: Tables,
    hear: Method,
    run: Method,
    value: Method,
    query: Method,
}

/// The routine of each code.
#[derive(Debug)]
struct Method(Box<[Routine]>);

impl Method {
    fn new(functions: &[Function]) -> Self {
        let mut routines = Vec::new();
        for function in functions {
            let routine = Routine::from(assemble(function));
            routines.extend(function.codes.iter().map(|&code| (code, routine.clone())));
        }
        routines.sort_by_key(|(code, _)| *code);
        Self(routines.into_iter().map(|(_, routine)| routine).collect())
    }

    #[inline]
    fn at(&self, code: Code) -> &Routine {
        &self.0[code.0 as usize]
    }
}

impl Interpreter {
    /// Flattens a catalog's code.
    pub fn new(lowered: &Lowered) -> Self {
        let program = &lowered.program;
        let [hear, run, value, query] =
            [&program.hear, &program.run, &program.value, &program.query].map(|functions| Method::new(functions));
        Self { tables: lowered.tables.clone(), hear, run, value, query }
    }
}

impl Rules for Interpreter {
    #[inline]
    fn tables(&self) -> &Tables {
        &self.tables
    }

    fn hear(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>, event: &mut Event<'_>) -> bool {
        self.hear.at(code).run(kernel, Call { event: Some(event), ..Call::new(frame, code) }, |_, passed, _| passed)
    }

    fn run(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>) {
        self.run.at(code).run(kernel, Call::new(frame, code), |_, _, _| ());
    }

    fn value(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>) -> u64 {
        self.value.at(code).run(kernel, Call::new(frame, code), |_, _, result| result.word())
    }

    fn query(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>) -> Criteria {
        (self.query.at(code))
            .run(kernel, Call::new(frame, code), |kernel, _, result| control::query(kernel, frame, &[], result))
    }
}
