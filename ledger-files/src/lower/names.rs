//! Names as values: the table of definitions, and the code of queries over names.

use ledger_runtime::internal::tables::{DefinitionRow, Tables, TagId};

use super::code::{Constant, Expr, Method, NameSearch, Type};
use super::op::{Form, Op};
use super::rows::split_tags;
use super::search::passes;
use super::writer::*;
use crate::model::{self, Among, Id, Item, Model, NameKind, Names, Ranking, TagTest, Take};

/// How many lists of names may be on the scratch stack at once, in loops within loops.
const NESTED_LISTS: u32 = 4;

/// `tables` need only have its tags.
pub(super) fn fill(model: &Model, tables: &mut Tables) {
    let bits = |tags: &[model::TagId]| split_tags(tables, tags).0;
    let mut rows = definitions::<model::ArchetypeId>(model, |archetype| {
        let has = archetype.has.iter().map(|&effect| bits(&model[effect].tags));
        (has.fold(bits(&archetype.tags), |all, bits| all | bits), archetype.tag)
    });
    rows.extend(definitions::<model::AbilityId>(model, |ability| (bits(&ability.tags), ability.tag)));
    rows.extend(definitions::<model::EffectId>(model, |effect| (bits(&effect.tags), effect.tag)));
    tables.definitions = rows.into();

    let mut longest = 0;
    model.walk(|_, item| {
        let Item::Query(model::ResolvedQuery { names: Some(names), .. }) = item else { return };
        longest = longest.max(match &names.among {
            Among::Definitions | Among::Held => model.heads(model::Space::of(names.kind)).size_hint().0,
            Among::Family(tags) => tags.len(),
        });
    });
    // A ranked list takes two words for each name while it is sorted.
    tables.settings.listed_names = (NESTED_LISTS + 1) * longest as u32;
}

fn definitions<I: Id>(model: &Model, read: impl Fn(&I::Entry) -> (u64, model::TagId)) -> Vec<DefinitionRow> {
    let mut in_order = model.ranked::<I>().into_iter().map(|(id, _)| id.index() as u32);
    let row = |(bits, tag): (u64, model::TagId)| DefinitionRow {
        bits,
        tag: TagId(tag.0),
        in_order: in_order.next().unwrap_or(u32::MAX),
    };
    model.all::<I>().map(|(_, entry)| read(entry)).map(row).collect()
}

impl Writer<'_, '_> {
    /// Runs a query, of actors or of names.
    pub(super) fn find(&mut self, method: Method, query: &model::ResolvedQuery, addend: Option<&model::Expr>) -> Expr {
        let Some(Names { kind, among }) = &query.names else { return self.search(method, query, addend) };
        let (count, stream) = match &query.take {
            Take::All => (None, None),
            Take::One => (Some(number(model::ONE)), None),
            Take::UpTo(count) | Take::Top(count) => (Some(self.expr(count)), None),
            Take::Random(count, stream) => (Some(self.expr(count)), Some(id!(StreamId, stream))),
        };
        let (of, tags) = match among {
            Among::Definitions => (None, &[][..]),
            Among::Held => (Some(self.expr(&query.of)), &[][..]),
            Among::Family(tags) => (None, &tags[..]),
        };
        let ([having, unless], by_code) = self.split_test(&query.tags);
        let ranked = truth(query.rank_key().is_some());
        let clauses = [name_kind(*kind), option(of), having, unless, ranked, option(count), option(stream)];
        let arguments = [borrow(build(Form::NameQuery, clauses)), tag_ids(tags)];

        let it = self.bind_as(query.it, Type::Name(*kind));
        let tags = (!by_code.is_empty()).then(|| {
            let candidate = Expr::IdNumber(Box::new(self.read(query.it)));
            passes(&by_code, |tag| call(Op::NameHas, [name_kind(*kind), candidate.clone(), self.tag(tag)]))
        });
        let condition = query.condition.as_ref().map(|condition| self.expr(condition));
        let rank = query.rank_key().map(|key| match (&query.ranking, self.expr(key)) {
            (Some(Ranking::Highest(_)), key) => call(Op::Negate, [key]),
            (_, key) => key,
        });
        let addend = addend.map(|addend| self.expr(addend));
        let has_code = [&tags, &condition, &rank, &addend].iter().any(|code| code.is_some());
        let filter = has_code.then(|| all(tags.into_iter().chain(condition)));
        let found = Expr::NameSearch(Box::new(NameSearch { method, arguments, it, filter, rank, addend }));
        if method == Method::First { Expr::FromWords(Type::Name(*kind), vec![found]) } else { found }
    }

    /// The bits that a test asks for and refuses, and the rest of it.
    fn split_test(&self, test: &TagTest) -> ([Expr; 2], TagTest) {
        let split = |tags: &[model::TagId]| {
            let (bits, rest) = split_tags(self.tables, tags);
            (Expr::Constant(Constant::Word(bits)), rest.iter().map(|tag| model::TagId(tag.0)).collect())
        };
        let (having, unless) = (split(if test.any { &[] } else { &test.having }), split(&test.unless));
        let by_code =
            TagTest { having: if test.any { test.having.clone() } else { having.1 }, unless: unless.1, ..*test };
        ([having.0, unless.0], by_code)
    }
}

pub(super) fn name_kind(kind: NameKind) -> Expr {
    Expr::Constant(Constant::NameKind(kind))
}

pub(super) fn tag_ids(tags: &[model::TagId]) -> Expr {
    borrow(build(Form::Array, tags.iter().map(|tag| id!(TagId, tag)).collect::<Vec<_>>()))
}
