//! The rules that a hit can go straight through, printed a second time for the kernel's `Straight`.

use std::collections::BTreeSet;

use ledger_runtime::internal::tables::{EventId, Hook, Tables};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::body::body;
use super::rules::FUNCTIONS_IN_A_MODULE;
use crate::lower::Lowered;
use crate::lower::code::{Constant, Expr, Function, Stmt};
use crate::lower::op::{Callee, Op};

/// How many rules are inlined into the hit. Each of the rest costs a call.
const MOST_INLINED: usize = 16;
/// How many calls a rule may make. The kernel keeps steps to spare for rules of this length.
const LONGEST: usize = 100;

/// The methods of `Rules` that run them, and their functions.
pub(super) fn straight(lowered: &Lowered) -> (TokenStream, TokenStream) {
    let tables = &lowered.tables;
    // What stands for a refused catalog has no hooks.
    let rows = |hook: Hook| tables.hooks.get(hook.0 as usize).map_or(0..0, |hearings| hearings.rows());
    let [before, after] = [Hook::before(EventId::DAMAGE), Hook::after(EventId::DAMAGE)].map(rows);
    let mut rules: Vec<(u32, &Function)> = (lowered.program.hear.iter())
        .filter_map(|function| {
            Some((*function.codes.iter().find(|code| before.contains(code) || after.contains(code))?, function))
        })
        .filter(|(_, function)| is_straight(function))
        .collect();
    if rules.is_empty() {
        return Default::default();
    }
    let innate = innate_hearings(tables);
    rules.sort_by_key(|(code, _)| (!innate.contains(code), before.contains(code), *code));
    // Among very many rules, one picked at random is not worth the room it would take in every hit.
    let are_few = rules.len() <= 4 * MOST_INLINED;
    let inlined = rules.iter().take(MOST_INLINED).filter(|(code, _)| are_few || innate.contains(code)).count();
    // The `before` rules are the small ones, and are most of the gain.
    let called: Vec<_> = rules.split_off(inlined).into_iter().filter(|(code, _)| before.contains(code)).collect();

    let always = quote!(#[cfg_attr(not(debug_assertions), inline(always))]);
    let (arms, mut functions) = print("inlined", &rules, &always);
    let parameters = parameters();
    let mut otherwise = quote!(return false);
    if !called.is_empty() {
        let (arms, modules) = print("called", &called, &quote!(#[inline(never)]));
        functions.extend(quote! {
            #modules
            #[inline(never)]
            fn straight_called(#parameters) -> bool {
                match code.0 { #arms _ => return false, };
                true
            }
        });
        otherwise = quote!(return k.apart(e, |k, e| straight_called(k, code, &{ *f }, e)));
    }
    let methods = quote! {


        #always
        #[allow(unreachable_code)]
        fn hear_straight(&self, #parameters) -> bool {
            match code.0 { #arms _ => #otherwise, };
            true
        }
    };
    (methods, functions)
}

fn parameters() -> TokenStream {
    quote!(k: &mut ::ledger_runtime::internal::Straight<'_>, code: Code, f: &Frame<'_>, e: &mut ::ledger_runtime::internal::Hit)
}

/// The arms of a `match`, and the modules of the functions that they call.
fn print(kind: &str, rules: &[(u32, &Function)], inline: &TokenStream) -> (TokenStream, TokenStream) {
    let (mut arms, mut modules, parameters) = (TokenStream::new(), TokenStream::new(), parameters());
    for (index, chunk) in rules.chunks(FUNCTIONS_IN_A_MODULE).enumerate() {
        let module = format_ident!("straight_{kind}_{index}");
        let functions = chunk.iter().map(|&(code, function)| {
            let (name, code, body) = (format_ident!("code_{code}"), Literal::u32_unsuffixed(code), body(function));
            arms.extend(quote!(#code => #module::#name(k, code, f, e),));
            quote!(#inline pub(super) fn #name(#parameters) -> bool { #body })
        });
        modules.extend(quote!(mod #module { use super::*; #(#functions)* }));
    }
    (arms, modules)
}

/// The hearings of the effects that some archetype always has, which are the likeliest to run.
fn innate_hearings(tables: &Tables) -> BTreeSet<u32> {
    let effects: BTreeSet<_> = tables.archetypes.iter().flat_map(|archetype| &tables[archetype.has]).collect();
    effects.into_iter().flat_map(|&effect| &tables[tables[effect].ears]).map(|ear| ear.hearing).collect()
}

fn is_straight(function: &Function) -> bool {
    let mut calls = Calls(0);
    function.guard.iter().all(|guard| calls.of_expr(guard)) && calls.of_steps(&function.steps) && calls.0 <= LONGEST
}

/// Counts a rule's calls, while saying whether `Straight` has them all.
struct Calls(usize);

impl Calls {
    fn of_steps(&mut self, steps: &[Stmt]) -> bool {
        steps.iter().all(|step| match step {
            Stmt::Let(_, expr) | Stmt::Do(expr) => self.of_expr(expr),
            Stmt::If(branches, otherwise) => {
                branches.iter().all(|(condition, steps)| self.of_expr(condition) && self.of_steps(steps))
                    && self.of_steps(otherwise)
            }
            Stmt::Repeat(..) | Stmt::EachFound { .. } | Stmt::EachDraw { .. } => false,
        })
    }

    fn of_all(&mut self, exprs: &[Expr]) -> bool {
        exprs.iter().all(|expr| self.of_expr(expr))
    }

    fn of_expr(&mut self, expr: &Expr) -> bool {
        match expr {
            Expr::Constant(Constant::Tag(tag)) => tag.mask != 0,
            Expr::Constant(_) | Expr::Local(_) | Expr::Holder | Expr::Context(_) => true,
            Expr::Call(op, arguments) => {
                self.0 += 1;
                let takes_tag = matches!(op, Op::Has | Op::EventHas | Op::Mark);
                is_straight_op(*op)
                    && self.of_all(arguments)
                    && (!takes_tag || matches!(arguments.last(), Some(Expr::Constant(_))))
            }
            Expr::Build(_, parts) | Expr::And(parts) | Expr::Or(parts) => self.of_all(parts),
            Expr::Borrow(inner) | Expr::Not(inner) => self.of_expr(inner),
            Expr::If(_, parts) => self.of_all(&parts[..]),
            Expr::Block(steps, value) => self.of_steps(steps) && self.of_expr(value),
            _ => false,
        }
    }
}

fn is_straight_op(op: Op) -> bool {
    use Op::*;
    matches!(op.callee(), Callee::Maths | Callee::Float | Callee::Minus)
        || matches!(op, Step | Enter | Leave | EnterPlain | LeavePlain | Add | Subtract | Multiply | Divide)
        || matches!(
            op,
            EventSubject
                | EventCredit
                | EventDealer
                | EventAmount
                | EventExcess
                | EventAbsorbed
                | EventGrantSource
                | EventPortion
        )
        || matches!(op, Source | Credit | Var | OwnStacks | Stored | Linked | Alive | Same | Matches | Has | EventHas)
        || matches!(op, Scale | AddAmount | Cap | SetAmount | Mark | Absorb | Deal | Heal)
}
