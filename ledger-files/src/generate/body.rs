//! One lowered function's body, as Rust.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::spell::Spell;
use crate::lower::code::{Constant, Context, Expr, Function, Local, LoweredQuery, NameSearch, Row, Search, Stmt, Type};
use crate::lower::op::{Callee, Form, Op, Spelling};

/// What goes between the function's braces.
pub(super) fn body(function: &Function) -> TokenStream {
    let mut printer = Printer { function, temporaries: 0 };
    let guard = function.guard.as_ref().map(|guard| printer.operand(guard)).into_iter();
    let steps = printer.statements(&function.steps);
    let value = function.value.as_ref().map(|value| printer.expression(value));
    quote!(#(if !#guard { return false; })* #steps #value)
}

struct Printer<'a> {
    function: &'a Function,
    temporaries: u32,
}

/// The arguments of one call that are worked out before it, since they need the kernel to themselves.
struct Hoisted {
    lets: TokenStream,
    /// How many of the call's arguments still to be printed need that. Those before them go first too, to keep order.
    waiting: usize,
}

impl Printer<'_> {
    fn statements(&mut self, statements: &[Stmt]) -> TokenStream {
        statements.iter().map(|statement| self.statement(statement)).collect()
    }

    fn statement(&mut self, statement: &Stmt) -> TokenStream {
        match statement {
            Stmt::Let(local, value) => {
                let (name, value) = (self.local(*local), self.expression(value));
                let variable = &self.function.locals[local.0 as usize];
                let name = if variable.changes { quote!(mut #name) } else { quote!(#name) };
                if variable.holds == Type::Number {
                    quote!(let #name: f64 = #value;)
                } else {
                    quote!(let #name = #value;)
                }
            }
            Stmt::Set(local, value) => {
                let (name, value) = (self.local(*local), self.expression(value));
                quote!(#name = #value;)
            }
            Stmt::Do(Expr::Call(op, arguments)) if op.row().gives == Type::Nothing => {
                let (lets, call) = self.call(*op, arguments);
                quote!(#lets #call;)
            }
            Stmt::Do(value) => {
                let value = self.expression(value);
                quote!(let _ = #value;)
            }
            Stmt::If(branches, otherwise) => {
                let mut arms = Vec::new();
                for (condition, steps) in branches {
                    let (condition, steps) = (self.expression(condition), self.statements(steps));
                    arms.push(quote!(if #condition { #steps }));
                }
                if !otherwise.is_empty() {
                    let steps = self.statements(otherwise);
                    arms.push(quote!({ #steps }));
                }
                quote!(#(#arms)else*)
            }
            Stmt::Loop(steps) => {
                let steps = self.statements(steps);
                quote!(loop { #steps })
            }
            Stmt::Break => quote!(break;),
            Stmt::Pausing(steps) => {
                let steps = self.statements(steps);
                quote!('body: { #steps })
            }
            Stmt::Pause => quote!(break 'body;),
        }
    }

    fn expression(&mut self, expression: &Expr) -> TokenStream {
        match expression {
            Expr::Constant(constant) => spell_constant(constant),
            Expr::Local(local) => self.local(*local).into_token_stream(),
            Expr::Name(_) => unreachable!("only a play has names"),
            Expr::Holder => quote!(f.holder),
            Expr::Context(Context::Frame) => quote!(f),
            Expr::Context(Context::Event) => quote!(e),
            Expr::Context(Context::Code) => quote!(code),
            Expr::Call(op, arguments) => match self.call(*op, arguments) {
                (lets, call) if lets.is_empty() => call,
                (lets, call) => quote!({ #lets #call }),
            },
            Expr::Build(..) | Expr::Borrow(_) => {
                self.argument(expression, &mut Hoisted { lets: TokenStream::new(), waiting: 0 })
            }
            Expr::Not(condition) => {
                let condition = self.operand(condition);
                quote!(!#condition)
            }
            Expr::And(conditions) => {
                let conditions = conditions.iter().map(|condition| self.operand(condition));
                quote!(#(#conditions)&&*)
            }
            Expr::Or(conditions) => {
                let conditions = conditions.iter().map(|condition| self.operand(condition));
                quote!(#(#conditions)||*)
            }
            Expr::Equal(left, right) => {
                let (left, right) = (self.operand(left), self.operand(right));
                quote!(#left == #right)
            }
            Expr::If(_, parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(|part| self.expression(part));
                quote!(if #condition { #then } else { #otherwise })
            }
            Expr::Block(statements, value) => {
                let (statements, value) = (self.statements(statements), self.expression(value));
                quote!({ #statements #value })
            }
            Expr::IdNumber(id) => {
                let id = self.operand(id);
                quote!(#id.0)
            }
            Expr::ToWord(holds, value, index) => to_word(*holds, &self.operand(value), *index),
            Expr::FromWords(holds, words) => {
                from_words(*holds, &words.iter().map(|word| self.operand(word)).collect::<Vec<_>>())
            }
            Expr::Query(query) => {
                let query = self.query(query);
                quote!({ #query q })
            }
            Expr::Search(search) => self.search(search),
            Expr::NameSearch(search) => self.name_search(search),
        }
    }

    /// An expression that an operator or a dot may stand beside.
    fn operand(&mut self, expression: &Expr) -> TokenStream {
        let tokens = self.expression(expression);
        let is_tight = match expression {
            Expr::Call(_, arguments) => !arguments.iter().any(needs_kernel),
            Expr::Constant(_) | Expr::Local(_) | Expr::Holder | Expr::Not(_) => true,
            _ => false,
        };
        if is_tight { tokens } else { quote!((#tokens)) }
    }

    /// The `let`s that must come before a call, and the call.
    fn call(&mut self, op: Op, arguments: &[Expr]) -> (TokenStream, TokenStream) {
        let is_on_kernel = matches!(op.row().callee, Callee::Kernel | Callee::KernelMut);
        let waiting = if is_on_kernel { arguments.iter().map(kernel_needs).sum() } else { 0 };
        let mut hoisted = Hoisted { lets: TokenStream::new(), waiting };
        let arguments: Vec<_> = arguments.iter().map(|argument| self.argument(argument, &mut hoisted)).collect();
        let name = word(op.row().method);
        let call = match op.row().callee {
            Callee::Kernel | Callee::KernelMut => quote!(k.#name(#(#arguments),*)),
            Callee::Maths => quote!(millionths::#name(#(#arguments),*)),
            Callee::Turns => quote!(k.#name(&mut #(#arguments)*)),
            Callee::EventField => quote!(e.#name),
            Callee::EventMethod => quote!(e.#name(#(#arguments),*)),
        };
        (hoisted.lets, call)
    }

    fn argument(&mut self, argument: &Expr, hoisted: &mut Hoisted) -> TokenStream {
        match argument {
            Expr::Build(form, parts) => {
                build(*form, &parts.iter().map(|part| self.argument(part, hoisted)).collect::<Vec<_>>())
            }
            Expr::Borrow(value) => {
                let value = self.argument(value, hoisted);
                quote!(&#value)
            }
            Expr::Constant(_) | Expr::Local(_) | Expr::Holder | Expr::Context(_) => self.expression(argument),
            _ if hoisted.waiting == 0 => self.expression(argument),
            _ => {
                hoisted.waiting -= usize::from(needs_kernel(argument));
                let (value, name) = (self.expression(argument), format_ident!("t{}", self.temporaries));
                self.temporaries += 1;
                hoisted.lets.extend(quote!(let #name = #value;));
                name.into_token_stream()
            }
        }
    }

    /// Statements that leave the query in `q`.
    fn query(&mut self, query: &LoweredQuery) -> TokenStream {
        let Row::Listed(id) = query.row else { unreachable!("only a play has queries of its own") };
        let id = id.spell();
        let fields = query.clauses.iter().map(|(clause, _)| word(clause.name()));
        let values = query.clauses.iter().map(|(_, value)| self.expression(value));
        quote!(let mut q = k.query(f, #id); #(q.#fields = #values;)*)
    }

    fn search(&mut self, search: &Search) -> TokenStream {
        let (query, method, it) = (self.query(&search.query), word(search.method.name()), self.local(search.it));
        let ask = self.ask(&quote!(#it: Actor), &TokenStream::new(), [&search.filter, &search.rank, &search.addend]);
        quote!({ #query k.#method(&q, #ask) })
    }

    fn name_search(&mut self, search: &NameSearch) -> TokenStream {
        let [query, tags] = search.arguments.each_ref().map(|argument| self.expression(argument));
        let (method, it) = (word(search.method.name_for_names()), self.local(search.it));
        let name = from_words(self.function.locals[search.it.0 as usize].holds, &[quote!(name)]);
        let ask =
            self.ask(&quote!(name: u64), &quote!(let #it = #name;), [&search.filter, &search.rank, &search.addend]);
        quote!({ let q = #query; k.#method(q, #tags, #ask) })
    }

    /// The closure that answers a query's questions about a candidate, if it has any.
    fn ask(&mut self, candidate: &TokenStream, first: &TokenStream, code: [&Option<Expr>; 3]) -> TokenStream {
        let [filter, rank, addend] = code.map(|code| code.as_ref().map(|code| self.expression(code)));
        let answers = [
            (quote!(Filter), filter.map(|filter| quote!(f64::from(#filter)))),
            (quote!(Rank), rank),
            (quote!(Addend), addend),
        ];
        let (questions, mut answers): (Vec<_>, Vec<_>) =
            answers.into_iter().filter_map(|(question, answer)| Some((question, answer?))).unzip();
        let Some(last) = answers.pop() else { return quote!(None) };
        let questions = &questions[..answers.len()];
        let answer = if answers.is_empty() {
            last
        } else {
            quote!(match asked { #(Asked::#questions => #answers,)* _ => #last })
        };
        quote!(Some(&mut |k: &mut Kernel<'_, R>, asked: Asked, #candidate| { #first #answer }))
    }

    /// Content's name is kept where it is all ASCII letters. The number sets it apart from every other name in the function.
    fn local(&self, local: Local) -> Ident {
        let name = &self.function.locals[local.0 as usize].name;
        let is_ascii = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic());
        format_ident!("{}_{}", if is_ascii { name.to_ascii_lowercase() } else { "local".to_owned() }, local.0)
    }
}

/// How many of the values that make up an argument need `&mut k`.
fn kernel_needs(argument: &Expr) -> usize {
    match argument {
        Expr::Build(_, parts) => parts.iter().map(kernel_needs).sum(),
        Expr::Borrow(value) => kernel_needs(value),
        _ => usize::from(needs_kernel(argument)),
    }
}

/// Whether working it out may need `&mut k`. Rust lets the arguments of a call on `k` read it, but no more.
fn needs_kernel(expression: &Expr) -> bool {
    match expression {
        Expr::Constant(_) | Expr::Local(_) | Expr::Name(_) | Expr::Holder | Expr::Context(_) => false,
        Expr::Block(..) | Expr::Query(_) | Expr::Search(_) | Expr::NameSearch(_) => true,
        Expr::Call(op, parts) => {
            matches!(op.row().callee, Callee::KernelMut | Callee::Turns) || parts.iter().any(needs_kernel)
        }
        Expr::Build(_, parts) | Expr::And(parts) | Expr::Or(parts) | Expr::FromWords(_, parts) => {
            parts.iter().any(needs_kernel)
        }
        Expr::Borrow(part) | Expr::Not(part) | Expr::IdNumber(part) | Expr::ToWord(_, part, _) => needs_kernel(part),
        Expr::Equal(left, right) => needs_kernel(left) || needs_kernel(right),
        Expr::If(_, parts) => parts.iter().any(needs_kernel),
    }
}

fn spell_constant(constant: &Constant) -> TokenStream {
    match constant {
        Constant::Number(number) => number.spell(),
        Constant::Bool(truth) => truth.spell(),
        Constant::Index(index) => index.spell(),
        Constant::Word(word) => Literal::u64_suffixed(*word).into_token_stream(),
        Constant::NameKind(kind) => kind.spell(),
        Constant::Id(kind, number) => {
            let (kind, spelled) = (word(kind), number.spell());
            if *number == u32::MAX { quote!(#kind::NONE) } else { quote!(#kind(#spelled)) }
        }
        Constant::Nobody => quote!(Actor::NONE),
        Constant::Spot(coordinates) if coordinates[0].is_infinite() => quote!(Spot::NOWHERE),
        Constant::Spot(coordinates) => {
            let coordinates = coordinates.spell();
            quote!(Spot(#coordinates))
        }
        Constant::Tag(tag) => tag.spell(),
        Constant::Tags(tags) => tags.spell(),
        Constant::NoWith => quote!(With::NONE),
    }
}

fn build(form: Form, parts: &[TokenStream]) -> TokenStream {
    let path = |path: &str| {
        let segments = path.trim_start_matches("Option::").split("::").map(word);
        quote!(#(#segments)::*)
    };
    match form.spelling() {
        Spelling::Unit(name) => path(name),
        Spelling::Tuple(name) => {
            let name = path(name);
            quote!(#name(#(#parts),*))
        }
        Spelling::Struct(name, fields) => {
            let (name, fields) = (path(name), fields.iter().copied().map(word));
            quote!(#name { #(#fields: #parts),* })
        }
        Spelling::Array => quote!([#(#parts),*]),
    }
}

fn to_word(holds: Type, value: &TokenStream, index: usize) -> TokenStream {
    let index = Literal::usize_unsuffixed(index);
    match holds {
        Type::Number => quote!(f64::to_bits(#value)),
        Type::Bool => quote!(u64::from(#value)),
        Type::Actor => quote!(#value.0),
        Type::Name(_) => quote!(u64::from(#value.0)),
        Type::Spot => quote!(#value.words()[#index]),
        _ => unreachable!("{holds:?} is never stored"),
    }
}

fn from_words(holds: Type, words: &[TokenStream]) -> TokenStream {
    let word = &words[0];
    match holds {
        Type::Number => quote!(f64::from_bits(#word)),
        Type::Bool => quote!(#word != 0),
        Type::Actor => quote!(Actor(#word)),
        Type::Name(kind) => {
            let id = self::word(crate::model::Space::of(kind).id_type());
            quote!(#id(#word as u32))
        }
        Type::Spot => quote!(Spot::from_words([#(#words),*])),
        _ => unreachable!("{holds:?} is never stored"),
    }
}

fn word(text: &str) -> Ident {
    Ident::new(text, Span::call_site())
}
