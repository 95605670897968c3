//! Flattening a lowered function into a listing: registers for its values, and successors for its control.

use ledger_runtime::internal::tables::QueryRow;

use super::control;
use super::machine::{Operand, Routine};
use super::words::{constant_words, heading, width};
use crate::lower::code::{Constant, Expr, Function, Local, LoweredQuery, Method, Row, Stmt, Type, Variable};
use crate::lower::op::Op;

/// What a line does. `control` says what those that are no `Op` mean.
#[derive(Clone, Copy, Debug)]
pub(super) enum Work {
    Op(Op),
    Copy,
    Equal,
    Name,
    Search(Method),
    NameSearch(Method),
}

/// One instruction, for either machine.
pub(super) struct Line {
    pub work: Work,
    /// The words of its arguments, one after another.
    pub operands: Vec<Operand>,
    /// The first register of its result.
    pub to: u32,
    /// The line after it, if it gives false and if it gives true.
    pub next: [u32; 2],
}

/// One function, as flat code.
pub(super) struct Listing {
    pub lines: Vec<Line>,
    pub start: u32,
    pub registers: usize,
    /// The words of its value, once it has run.
    pub result: Vec<Operand>,
    /// Where the code starts that answers each thing its queries ask.
    pub entries: Vec<u32>,
    /// The rows of a play's queries.
    pub queries: Vec<QueryRow>,
}

/// A place in the code, which may not have been reached yet.
#[derive(Clone, Copy)]
struct Label(usize);

/// Where a condition goes next: if it is false, and if it is true.
type Fork = [Label; 2];

const EXITS: Fork = [Label(0), Label(1)];

/// What a label stands for.
#[derive(Clone, Copy)]
enum Target {
    At(u32),
    SameAs(Label),
}

pub(super) fn assemble(function: &Function) -> Listing {
    let mut assembler = Assembler {
        code: Vec::new(),
        labels: Routine::EXITS.map(Target::At).into(),
        here: Label(0),
        variables: &function.locals,
        after_loop: EXITS[0],
        after_body: EXITS[0],
        locals: vec![Vec::new(); function.locals.len()],
        top: Operand::FIRST_FREE,
        registers: Operand::FIRST_FREE,
        entries: Vec::new(),
        queries: Vec::new(),
    };
    let start = assembler.label();
    assembler.here = start;
    if let Some(guard) = &function.guard {
        let passed = assembler.label();
        assembler.branch(guard, [EXITS[0], passed]);
        assembler.here = passed;
    }
    function.steps.iter().for_each(|step| assembler.statement(step));
    let mut result = Vec::new();
    function.value.iter().for_each(|value| assembler.value(value, &mut result));
    assembler.jump(EXITS[1]);
    assembler.finish(start, result)
}

/// Each instruction names its successors, so a jump is only a label that stands for another.
struct Assembler<'f> {
    code: Vec<(Line, Fork)>,
    labels: Vec<Target>,
    /// The label of whatever comes next. It is spent by the next instruction or jump.
    here: Label,
    /// Where a `Break` and a `Pause` go.
    after_loop: Label,
    after_body: Label,
    variables: &'f [Variable],
    locals: Vec<Vec<Operand>>,
    /// The first register not in use, and the most that have been.
    top: u32,
    registers: u32,
    entries: Vec<Label>,
    queries: Vec<QueryRow>,
}

impl Assembler<'_> {
    fn finish(mut self, start: Label, result: Vec<Operand>) -> Listing {
        let lines = std::mem::take(&mut self.code).into_iter();
        Listing {
            lines: lines.map(|(line, next)| Line { next: next.map(|label| self.address(label)), ..line }).collect(),
            start: self.address(start),
            registers: self.registers as usize,
            result,
            entries: self.entries.iter().map(|&label| self.address(label)).collect(),
            queries: self.queries,
        }
    }

    fn address(&self, mut label: Label) -> u32 {
        loop {
            match self.labels[label.0] {
                Target::At(address) => return address,
                Target::SameAs(other) => label = other,
            }
        }
    }

    fn label(&mut self) -> Label {
        self.labels.push(Target::SameAs(EXITS[0]));
        Label(self.labels.len() - 1)
    }

    /// Nothing may follow it but what is given a label.
    fn jump(&mut self, to: Label) {
        self.labels[self.here.0] = Target::SameAs(to);
    }

    /// Nothing may follow it but what is given a label.
    fn fork(&mut self, work: Work, operands: Vec<Operand>, to: u32, next: Fork) {
        self.labels[self.here.0] = Target::At(self.code.len() as u32);
        self.code.push((Line { work, operands, to, next: Routine::EXITS }, next));
    }

    fn emit(&mut self, work: Work, operands: Vec<Operand>, to: u32) {
        let next = self.label();
        self.fork(work, operands, to, [next; 2]);
        self.here = next;
    }

    fn take(&mut self, words: u32) -> u32 {
        self.top += words;
        self.registers = self.registers.max(self.top);
        self.top - words
    }

    /// Takes registers for a value, and adds them to `words`.
    fn take_for(&mut self, holds: Type, words: &mut Vec<Operand>) -> u32 {
        let first = self.take(width(holds));
        words.extend((first..self.top).map(Operand::register));
        first
    }

    fn bind(&mut self, local: Local) -> u32 {
        let register = self.take(1);
        self.locals[local.0 as usize] = vec![Operand::register(register)];
        register
    }

    fn block(&mut self, statements: &[Stmt], then: Label) {
        let top = self.top;
        statements.iter().for_each(|statement| self.statement(statement));
        self.jump(then);
        self.top = top;
    }

    fn statement(&mut self, statement: &Stmt) {
        let top = self.top;
        match statement {
            Stmt::Let(local, value) => {
                // A local is only another name for where its value is, unless either may change.
                let changes = |local: &Local| self.variables[local.0 as usize].changes;
                let mut words = Vec::new();
                if changes(local) || matches!(value, Expr::Local(other) if changes(other)) {
                    let to = self.take_for(self.variables[local.0 as usize].holds, &mut words);
                    let top = self.top;
                    self.copy(value, to);
                    self.top = top;
                } else {
                    self.value(value, &mut words);
                }
                self.locals[local.0 as usize] = words;
                return;
            }
            Stmt::Set(local, value) => self.copy(value, self.locals[local.0 as usize][0].register),
            Stmt::Do(call) => self.value(call, &mut Vec::new()),
            Stmt::If(branches, otherwise) => {
                let end = self.label();
                for (condition, steps) in branches {
                    let next = [self.label(), self.label()];
                    self.branch(condition, next);
                    self.here = next[1];
                    self.block(steps, end);
                    self.here = next[0];
                }
                self.block(otherwise, end);
                self.here = end;
            }
            Stmt::Loop(steps) => {
                let end = self.label();
                let outer = std::mem::replace(&mut self.after_loop, end);
                self.block(steps, self.here);
                (self.here, self.after_loop) = (end, outer);
            }
            Stmt::Pausing(steps) => {
                self.after_body = self.label();
                self.block(steps, self.after_body);
                self.here = self.after_body;
            }
            Stmt::Break => self.leave(self.after_loop),
            Stmt::Pause => self.leave(self.after_body),
        }
        self.top = top;
    }

    /// Jumps. Whatever follows is never reached.
    fn leave(&mut self, to: Label) {
        self.jump(to);
        self.here = self.label();
    }

    fn branch(&mut self, condition: &Expr, next: Fork) {
        let top = self.top;
        match condition {
            Expr::Constant(Constant::Bool(truth)) => self.jump(next[usize::from(*truth)]),
            Expr::Not(inner) => self.branch(inner, [next[1], next[0]]),
            Expr::And(parts) | Expr::Or(parts) => {
                let undecided = usize::from(matches!(condition, Expr::And(_)));
                for part in parts {
                    let mut fork = next;
                    fork[undecided] = self.label();
                    self.branch(part, fork);
                    self.here = fork[undecided];
                }
                self.jump(next[undecided]);
            }
            Expr::Call(op, arguments) => {
                let operands = self.all_words(arguments);
                self.fork(Work::Op(*op), operands, Operand::SPARE, next);
            }
            _ => {
                let mut operands = Vec::new();
                match condition {
                    Expr::Equal(left, right) => [left, right].iter().for_each(|id| self.value(id, &mut operands)),
                    _ => operands = [self.words(condition), vec![Operand::word(1)]].concat(),
                }
                self.fork(Work::Equal, operands, Operand::SPARE, next);
            }
        }
        self.top = top;
    }

    fn words(&mut self, value: &Expr) -> Vec<Operand> {
        self.all_words(std::slice::from_ref(value))
    }

    fn all_words(&mut self, values: &[Expr]) -> Vec<Operand> {
        let mut words = Vec::new();
        values.iter().for_each(|value| self.value(value, &mut words));
        words
    }

    /// Works a value out, and adds where its words are to `words`.
    fn value(&mut self, value: &Expr, words: &mut Vec<Operand>) {
        match value {
            Expr::Constant(constant) => words.extend(constant_words(constant).into_iter().map(Operand::word)),
            Expr::Local(local) => words.extend(&self.locals[local.0 as usize]),
            Expr::Name(name) => self.call(Work::Name, Type::Actor, words, |_| vec![Operand::word((*name).into())]),
            Expr::Holder => words.push(Operand::HOLDER),
            Expr::Context(_) => {}
            Expr::Call(op, arguments) => {
                self.call(Work::Op(*op), op.row().gives, words, |this| this.all_words(arguments))
            }
            Expr::Build(form, parts) => {
                words.extend(heading(*form, parts.len()).map(Operand::word));
                parts.iter().for_each(|part| self.value(part, words));
            }
            Expr::Borrow(inner) | Expr::IdNumber(inner) => self.value(inner, words),
            Expr::Not(_) | Expr::And(_) | Expr::Or(_) | Expr::Equal(..) => {
                let [yes, no] = [true, false].map(|truth| Expr::Constant(Constant::Bool(truth)));
                self.choice(Type::Bool, [value, &yes, &no], words);
            }
            Expr::If(holds, parts) => self.choice(*holds, parts.each_ref(), words),
            Expr::Block(statements, last) => {
                statements.iter().for_each(|statement| self.statement(statement));
                self.value(last, words);
            }
            Expr::ToWord(_, inner, index) => words.push(self.words(inner)[*index]),
            Expr::FromWords(_, parts) => parts.iter().for_each(|part| self.value(part, words)),
            Expr::Query(query) => words.extend(self.query(query)),
            Expr::Search(search) => {
                let gives = control::search(search.method).1;
                self.call(Work::Search(search.method), gives, words, |this| {
                    let query = this.query(&search.query);
                    this.questions(query, search.it, [&search.filter, &search.rank, &search.addend])
                });
            }
            Expr::NameSearch(search) => {
                let gives = control::name_search(search.method).1;
                self.call(Work::NameSearch(search.method), gives, words, |this| {
                    let query = this.all_words(&search.arguments);
                    this.questions(query, search.it, [&search.filter, &search.rank, &search.addend])
                });
            }
        }
    }

    /// An instruction reads all its operands before it writes, so its result may take their registers.
    fn call(
        &mut self,
        work: Work,
        gives: Type,
        words: &mut Vec<Operand>,
        operands: impl FnOnce(&mut Self) -> Vec<Operand>,
    ) {
        let top = self.top;
        let operands = operands(self);
        self.top = top;
        let to = self.take_for(gives, words);
        self.emit(work, operands, to);
    }

    fn choice(&mut self, holds: Type, [condition, then, otherwise]: [&Expr; 3], words: &mut Vec<Operand>) {
        let to = self.take_for(holds, words);
        let (top, end, next) = (self.top, self.label(), [self.label(), self.label()]);
        self.branch(condition, next);
        for (label, value) in [(next[1], then), (next[0], otherwise)] {
            self.here = label;
            self.copy(value, to);
            self.jump(end);
            self.top = top;
        }
        self.here = end;
    }

    fn copy(&mut self, value: &Expr, to: u32) {
        for (word, to) in self.words(value).into_iter().zip(to..) {
            self.emit(Work::Copy, vec![word], to);
        }
    }

    /// Its row, how many clauses it has, and then each clause's number and value.
    fn query(&mut self, query: &LoweredQuery) -> Vec<Operand> {
        let row = match query.row {
            Row::Listed(id) => [0, id.0.into()],
            Row::Own(row) => {
                self.queries.push(row);
                [1, self.queries.len() as u64 - 1]
            }
        };
        let mut words = [row[0], row[1], query.clauses.len() as u64].map(Operand::word).to_vec();
        for (clause, value) in &query.clauses {
            words.push(Operand::word(*clause as u64));
            self.value(value, &mut words);
        }
        words
    }

    /// The query; then, if it asks anything, the register of `it` and the first of its three entries.
    ///
    /// The code at an entry leaves its answer in the register after `it`.
    fn questions(&mut self, mut words: Vec<Operand>, it: Local, code: [&Option<Expr>; 3]) -> Vec<Operand> {
        if code.iter().all(|answer| answer.is_none()) {
            words.push(Operand::word(0));
            return words;
        }
        let (it, answer, resume) = (self.bind(it), self.take(1), self.here);
        let entries = [self.label(), self.label(), self.label()];
        words.extend([1, it.into(), self.entries.len() as u64].map(Operand::word));
        self.entries.extend(entries);
        if let Some(filter) = code[0] {
            self.here = entries[0];
            self.branch(filter, EXITS);
        }
        for (&entry, number) in entries[1..].iter().zip(&code[1..]) {
            let Some(number) = number else { continue };
            self.here = entry;
            self.copy(number, answer);
            self.jump(EXITS[1]);
        }
        self.here = resume;
        words
    }
}
