//! Putting a use's arguments in place of a template's parameters.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::templates::Writer;
use super::unread;
use crate::diagnostic::{Diagnostic, Mistake};
use crate::source::{Span, Use, UseId};
use crate::syntax::lex::is_name;
use crate::syntax::limits::{DEEPEST, LONGEST_NAME};
use crate::syntax::tree::{
    Assignment, Expr, ExprKind, Meta, Name, Noun, NounKind, Path, Step, StepKind, Template, TemplateBody, TemplateUse,
};
use crate::syntax::walk::{Visitor, Walk};
use crate::syntax::{Form, RESERVED, TOO_BIG};

pub(super) const BAD_ARGUMENT: Mistake = Mistake {
    id: "L0402",
    name: "template-argument",
    explanation: "A use gives one argument for each of the template's parameters, but for any last ones that have defaults, and each must fit everywhere that the \
        template puts it: a number or a sum can't stand where a name is due. Only a name or a whole number can be \
        pasted into a name with {PARAM}.",
    wrong: "stat Might\ntemplate effect Buff(STAT, N)\n  STAT + N\neffect Strong from Buff(5, Might)\n",
    right: "stat Might\ntemplate effect Buff(STAT, N)\n  STAT + N\neffect Strong from Buff(Might, 5)\n",
};

/// Extra words that a query counts as, towards the catalog's limit: its node is large however few clauses it has.
const WORDS_A_QUERY: usize = 12;

/// What one parameter is given.
struct Given<'a> {
    value: Cow<'a, Expr>,
    /// For a cell or a text: it as it was given, which is what goes where an expression is due, and why it is no value
    /// or name if it isn't.
    unread: Option<(Expr, Option<Diagnostic>)>,
}

pub(super) struct Substitution<'a, 'w> {
    args: BTreeMap<&'a str, &'a Expr>,
    unread: BTreeMap<&'a str, &'a (Expr, Option<Diagnostic>)>,
    at: Span,
    via: UseId,
    writer: &'a mut Writer<'w>,
    failed: bool,
}

/// A copy of the template's body for one use; `None` if an argument doesn't fit.
pub(super) fn apply(template: &Template, at: &TemplateUse, writer: &mut Writer) -> Option<TemplateBody> {
    let via = writer.sources.record(Use::Template(at.span));
    let mut given: Vec<Given> = Vec::with_capacity(template.params.len());
    for index in 0..template.params.len() {
        let is_empty = |arg: &Expr| matches!(arg.kind, ExprKind::Unread(_)) && arg.span.range().is_empty();
        let value = match at.args.get(index).filter(|arg| !is_empty(arg)) {
            Some(arg) => Cow::Borrowed(arg),
            None => {
                let default = template.defaults.get(index.checked_sub(template.required().len())?)?;
                Cow::Owned(Substitution::new(template, &given, at.span, via, writer).copy(default)?)
            }
        };
        given.push(match value.kind {
            ExprKind::Unread(how) => match unread::value(writer, value.span, how) {
                Ok(read) => Given { unread: Some((value.into_owned(), None)), value: Cow::Owned(read) },
                Err(error) => Given {
                    value: Cow::Owned(Expr { span: value.span, kind: ExprKind::Error }),
                    unread: Some((value.into_owned(), Some(error))),
                },
            },
            _ => Given { value, unread: None },
        });
    }
    Substitution::new(template, &given, at.span, via, writer).copy(&template.body)
}

impl<'a, 'w> Substitution<'a, 'w> {
    fn new(template: &'a Template, given: &'a [Given], at: Span, via: UseId, writer: &'a mut Writer<'w>) -> Self {
        let params = || template.params.iter().map(Name::as_str).zip(given);
        let args = params().map(|(param, given)| (param, &*given.value)).collect();
        let unread = params().filter_map(|(param, given)| Some((param, given.unread.as_ref()?))).collect();
        Self { args, unread, at, via, writer, failed: false }
    }

    fn copy<T: Walk + Clone>(mut self, part: &T) -> Option<T> {
        let mut copy = part.clone();
        copy.walk(&mut self);
        (!self.failed).then_some(copy)
    }

    fn spend(&mut self, words: usize) {
        self.failed |= !self.writer.spend(0, words, self.at);
    }

    /// A copy of an argument, or part of one, that remembers the parameter whose place it takes.
    fn placed<T: Walk + Clone>(&mut self, arg: &T, param: Span) -> T {
        let via = self.writer.sources.record(Use::Argument(Span { via: Some(self.via), ..param }));
        let (mut copy, mut placing) = (arg.clone(), Placing { via, spans: 0 });
        copy.walk(&mut placing);
        self.spend(placing.spans);
        copy
    }

    fn refuse(&mut self, arg: &Expr, param: &str, at: Span, due: &str) {
        if let Some((_, Some(error))) = self.unread.get(param).filter(|_| !self.failed) {
            self.writer.report(error.clone().also(at, format!("{due} is due here")));
        }
        if !std::mem::replace(&mut self.failed, true) && !matches!(arg.kind, ExprKind::Error) {
            let via = self.writer.sources.record(Use::Argument(Span { via: Some(self.via), ..at }));
            let message = format!(
                "'{}' is given for {param}, which stands where {due} is due",
                self.writer.sources.text(arg.span)
            );
            let error = BAD_ARGUMENT.at(Span { via: Some(via), ..arg.span }, message);
            self.writer.report(error.with_help(format!("give {due}, and check the order of the arguments")));
        }
    }

    /// The argument for a stat, var or link after a dot, or before the `=` of a `with`. One that couldn't name such a
    /// thing leaves the name alone, so `with dose = dose` works for a parameter `dose`.
    fn member(&self, name: &Name) -> Option<&'a Path> {
        self.args.get(name.as_str())?.as_path().filter(|path| !RESERVED.contains(&path.segments[0].as_str()))
    }

    /// A parameter named `max` doesn't hide the function. One named `pick` does, if its argument could be a template.
    fn is_function(&self, name: &Name) -> bool {
        let is_given_a_name = self.args.get(name.as_str()).and_then(|arg| arg.as_path()?.single()).is_some();
        Form::function(name.as_str()).is_some_and(|form| !(form.is_hideable(name.as_str()) && is_given_a_name))
    }

    fn paste(&mut self, name: &mut Name) {
        let mut parts = name.text.split('{');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for (param, after) in parts.filter_map(|part| part.split_once('}')) {
            match self.args.get(param).map(|arg| (*arg, &arg.kind)) {
                // It belongs to a template inside this one.
                None => text += &format!("{{{param}}}"),
                Some((_, ExprKind::Path(path))) if path.single().is_some() => text += path.segments[0].as_str(),
                Some((_, ExprKind::Number(number))) if number.fract() == 0.0 => text += &number.to_string(),
                Some((arg, _)) => return self.refuse(arg, param, name.span, "a name or a whole number"),
            }
            text += after;
            if text.chars().count() > LONGEST_NAME {
                self.failed = true;
                return self
                    .writer
                    .report(TOO_BIG.at(self.at.written(), "this pastes a name of more than 200 letters"));
            }
        }
        if !text.contains('{') && !is_name(&text) && !std::mem::replace(&mut self.failed, true) {
            let error = BAD_ARGUMENT
                .at(Span { via: Some(self.via), ..name.span }, format!("{name} comes to '{text}', which isn't a name"));
            self.writer.report(error.with_help("start the name with a letter"));
        }
        // A name that is nothing but a pasted argument is the caller's, as a bare parameter would be.
        if let Some(given) = pasted_alone(name).and_then(|param| self.args.get(param)?.as_path()?.single()) {
            name.hygiene = given.hygiene;
        }
        name.text = text.into();
    }

    fn keep(&mut self, name: &mut Name) {
        // A name that is a whole cell takes the cell's place, so that an error about it points there.
        let cell = pasted_alone(name).filter(|param| self.unread.contains_key(param));
        if let Some(given) = cell.and_then(|param| self.args.get(param)?.as_path()?.single()) {
            *name = self.placed(given, name.span);
            return;
        }
        if name.text.contains('{') {
            self.paste(name);
        }
        name.walk_parts(self);
    }
}

/// The parameter, if the name is just `{PARAM}`.
fn pasted_alone(name: &Name) -> Option<&str> {
    name.text.strip_prefix('{')?.strip_suffix('}')
}

impl Visitor for Substitution<'_, '_> {
    fn span(&mut self, span: &mut Span) {
        span.via = Some(self.via);
        self.spend(1);
    }

    fn name(&mut self, name: &mut Name) {
        let Some(arg) = self.args.get(name.as_str()).copied() else { return self.keep(name) };
        match arg.as_path().and_then(Path::single) {
            Some(given) => *name = self.placed(given, name.span),
            None => self.refuse(arg, name.as_str(), name.span, "a name"),
        }
    }

    fn path(&mut self, path: &mut Path) {
        if self.failed {
            return;
        }
        let alone = path.segments.len() == 1;
        path.span.walk(self);
        let written = std::mem::replace(&mut path.segments, Vec::with_capacity(if alone { 1 } else { 2 }));
        for (index, mut segment) in written.into_iter().enumerate() {
            let arg = self.args.get(segment.as_str()).copied();
            match if index == 0 { arg.and_then(Expr::as_path) } else { self.member(&segment) } {
                Some(given) if alone => *path = self.placed(given, segment.span),
                Some(given) => path.segments.extend(self.placed(given, segment.span).segments),
                None => {
                    if let Some(arg) = arg.filter(|_| index == 0) {
                        self.refuse(arg, segment.as_str(), segment.span, "a name or a path");
                    }
                    self.keep(&mut segment);
                    path.segments.push(segment);
                }
            }
        }
        if path.segments.len() > DEEPEST && !std::mem::replace(&mut self.failed, true) {
            self.writer.report(TOO_BIG.at(path.span, "this path comes to more than 64 names"));
        }
    }

    fn expr(&mut self, expr: &mut Expr) {
        if self.failed {
            return;
        }
        let param = expr.as_path().and_then(Path::single);
        if let Some((param, arg)) = param.and_then(|param| self.args.get_key_value(param.as_str())) {
            let arg = self.unread.get(param).map_or(*arg, |(unread, _)| unread);
            *expr = self.placed(arg, expr.span);
            return;
        }
        match &mut expr.kind {
            ExprKind::Call(call) if self.is_function(&call.name) => {
                expr.span.walk(self);
                call.name.walk_parts(self);
                call.args.walk(self);
                call.from.walk(self);
            }
            _ => expr.walk_parts(self),
        }
    }

    fn noun(&mut self, noun: &mut Noun) {
        self.spend(WORDS_A_QUERY);
        let Some(arg) = self.args.get(noun.word.as_str()).copied() else { return noun.walk_parts(self) };
        let given = arg.as_path().and_then(Path::single);
        match given.and_then(|word| Some((word, NounKind::of(word.as_str())?))) {
            Some((word, kind)) => *noun = Noun { kind, word: self.placed(word, noun.word.span) },
            None => self.refuse(arg, noun.word.as_str(), noun.word.span, "a noun like 'enemies'"),
        }
    }

    fn step(&mut self, step: &mut Step) {
        // `set P += 1` may be given `holder.Resist.(hue)`.
        if let StepKind::Set(set @ Assignment { member: None, .. }) = &mut step.kind
            && let Some(arg) = set.target.single().and_then(|param| self.args.get(param.as_str()).copied())
            && let ExprKind::Member(family, tag) = &arg.kind
        {
            step.span.walk(self);
            set.value.walk(self);
            set.member = Some(self.placed(&**tag, set.target.span));
            set.target = self.placed(family, set.target.span);
            return;
        }
        step.walk_parts(self);
    }

    fn assignment(&mut self, assignment: &mut Assignment) {
        let same = |name: &Name| self.args.contains_key(name.as_str()) && self.member(name).is_none();
        let is_path = |name: &Name| self.args[name.as_str()].as_path().is_some();
        let echoes = |name: &Name| assignment.value.as_path().is_some_and(|value| value.is(name.as_str()));
        // `set P = 1` may be given `holder.Might`; `with dose = dose` can't mean that.
        if assignment.target.single().is_some_and(|name| same(name) && (!is_path(name) || echoes(name))) {
            assignment.target.span.walk(self);
            assignment.target.segments[0].walk_parts(self);
            return assignment.value.walk(self);
        }
        assignment.walk_parts(self);
    }

    /// A key is no parameter's place, so that `meta icon = "{icon}"` works.
    fn meta(&mut self, meta: &mut Meta) {
        self.keep(&mut meta.key);
        meta.value.walk(self);
    }

    /// A typed template inside a template of definitions keeps its own parameters.
    fn template(&mut self, template: &mut Template) {
        template.name.walk(self);
        let hidden: Vec<_> =
            template.params.iter().filter_map(|param| self.args.remove_entry(param.as_str())).collect();
        template.span.walk(self);
        template.defaults.walk(self);
        template.body.walk(self);
        self.args.extend(hidden);
    }
}

struct Placing {
    via: UseId,
    spans: usize,
}

impl Visitor for Placing {
    fn span(&mut self, span: &mut Span) {
        span.via = Some(self.via);
        self.spans += 1;
    }

    fn noun(&mut self, noun: &mut Noun) {
        self.spans += WORDS_A_QUERY;
        noun.walk_parts(self);
    }
}
