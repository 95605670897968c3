//! The functions of `Rules::value`, `run` and `query`.

use ledger_runtime::internal::tables::{Amount, Code, Search, Site};

use super::code::{Expr, Function, Stmt};
use super::op::Op;
use super::writer::{Writer, all, call, only_if, word};
use super::{LineKind, Lowering};
use crate::model::{self, Body, Formula, Owner, ResolvedQuery};

impl<'a> Lowering<'a> {
    /// Writes a function that has no codes yet, and whose line is `site`.
    pub(super) fn function(&mut self, site: Site, write: impl FnOnce(&mut Writer<'a, '_>, &mut Function)) -> Function {
        let word = match self.owner {
            Owner::Effect(_) => "effect",
            Owner::Ability(_) => "ability",
            Owner::Archetype(_) => "archetype",
            Owner::Tally(_) => "tally",
        };
        let owner = format!("{word} {}", self.model.owner_name(self.owner));
        Function { owner, site, ..Writer::new(self.model, self.tables, Some(self)).write(write) }
    }

    pub(super) fn amount(&mut self, formula: &Formula) -> Amount {
        formula.constant().map_or_else(|| Amount::Computed(self.value(formula)), Amount::Fixed)
    }

    pub(super) fn optional_amount(&mut self, formula: &Option<Formula>) -> Option<Amount> {
        formula.as_ref().map(|formula| self.amount(formula))
    }

    pub(super) fn value(&mut self, formula: &Formula) -> Code {
        let site = self.site(formula.expr.span, LineKind::Other);
        let function = self.function(site, |writer, function| {
            function.value = Some(word(formula.expr.kind, writer.formula(formula)));
        });
        enlist(&mut self.program.value, function)
    }

    pub(super) fn body(&mut self, body: &Body) -> Code {
        self.body_while(&[], body)
    }

    /// A body that runs only if these conditions all hold.
    pub(super) fn body_while(&mut self, conditions: &[Formula], body: &Body) -> Code {
        let site = body.span.map_or(Site::NONE, |span| self.site(span, LineKind::Other));
        let function = self.function(site, |writer, function| {
            let holds = all(conditions.iter().map(|condition| writer.formula(condition)));
            function.steps = only_if(holds, writer.body(body));
        });
        enlist(&mut self.program.run, function)
    }

    /// A query that the kernel runs by itself.
    pub(super) fn search(&mut self, query: &ResolvedQuery, locals: &[model::Local]) -> Search {
        let site = self.site(query.span, LineKind::Other);
        let clauses = self.function(site, |writer, function| {
            writer.enter(locals);
            function.value = Some(Expr::Query(Box::new(writer.query(query))));
        });
        let mut of_candidate = |expr: &model::Expr| {
            let function = self.function(site, |writer, function| {
                writer.enter(locals);
                function.steps.push(Stmt::Let(writer.bind(query.it), call(Op::Candidate, [])));
                function.value = Some(word(expr.kind, writer.expr(expr)));
            });
            enlist(&mut self.program.value, function)
        };
        Search {
            filter: query.condition.as_ref().map(&mut of_candidate),
            rank: query.rank_key().map(of_candidate),
            clauses: enlist(&mut self.program.query, clauses),
        }
    }
}

pub(super) fn enlist(method: &mut Vec<Function>, function: Function) -> Code {
    let code = method.len() as u32;
    method.push(Function { codes: vec![code], ..function });
    Code(code)
}
