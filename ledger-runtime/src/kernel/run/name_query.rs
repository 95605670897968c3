//! Queries over names: every definition of a kind, what an actor holds, or a family's tags.

use crate::kernel::{Asked, Found, prelude::*};

/// A query over names, with its computed clauses worked out.
#[derive(Clone, Copy, Debug)]
pub struct NameQuery {
    /// What it finds. Tags are found among those that the call lists.
    pub kind: NameKind,
    /// The actor whose abilities or effects it finds, in place of every definition.
    pub of: Option<Actor>,
    /// The bits of the tags that it asks for. Its code asks for the tags that have none.
    pub having: u64,
    /// Likewise of those that it refuses.
    pub unless: u64,
    /// Whether its code ranks the names. The lowest come first.
    pub ranked: bool,
    /// How many it takes, if not all.
    pub count: Option<f64>,
    /// The stream that it draws them from, if it takes them at random.
    pub stream: Option<StreamId>,
}

/// A query's code, if it has any. It is given a name's id as a word.
pub type AskName<'q, R = Any> = Option<&'q mut dyn FnMut(&mut Kernel<'_, R>, Asked, u64) -> f64>;

const NO_NAME: u64 = TagId::NONE.0 as u64;

/// A name that passes a query. It sorts in the order that the query takes names.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked {
    rank: u64,
    position: u32,
    name: u32,
}

impl NameQuery {
    fn most(&self) -> u64 {
        self.count.map_or(u64::MAX, millionths::count)
    }

    #[inline]
    fn admits(&self, bits: u64) -> bool {
        !bits & self.having | bits & self.unless == 0
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// `count(QUERY)`.
    pub fn count_names(&mut self, query: &NameQuery, tags: &[TagId], mut ask: AskName<'_, R>) -> f64 {
        let mut count = 0;
        self.each_name_taken(query, tags, &mut ask, &mut |_, _, _| count += 1);
        millionths::from_count(count)
    }

    /// `sum(QUERY, EXPR)`.
    pub fn sum_names(&mut self, query: &NameQuery, tags: &[TagId], mut ask: AskName<'_, R>) -> f64 {
        let mut total = 0.0;
        self.each_name_taken(query, tags, &mut ask, &mut |kernel, ask, name| {
            total += ask.as_mut().map_or(0.0, |ask| ask(kernel, Asked::Addend, name));
        });
        self.in_range(total)
    }

    /// The name that a query for one takes, or none.
    pub fn first_name(&mut self, query: &NameQuery, tags: &[TagId], mut ask: AskName<'_, R>) -> u64 {
        let mut first = NO_NAME;
        self.each_name_taken(query, tags, &mut ask, &mut |_, _, name| first = name);
        first
    }

    /// Runs a step's query.
    pub fn gather_names(&mut self, query: &NameQuery, tags: &[TagId], mut ask: AskName<'_, R>) -> Found {
        let start = self.list_names(query, tags, &mut ask);
        self.use_steps(self.top - start);
        Found::of_words(start, self.top)
    }

    /// Gives each name that an expression's query takes. A read has no scratch stack, so it looks again for each.
    fn each_name_taken(
        &mut self,
        query: &NameQuery,
        tags: &[TagId],
        ask: &mut AskName<'_, R>,
        visit: &mut dyn FnMut(&mut Self, &mut AskName<'_, R>, u64),
    ) {
        let mut taken = 0;
        let mut visit = |kernel: &mut Self, ask: &mut AskName<'_, R>, name| {
            taken += 1;
            visit(kernel, ask, name);
        };
        if query.count.is_none() {
            self.each_passing_name(query, tags, ask, |kernel, ask, ranked| visit(kernel, ask, ranked.name.into()));
        } else if !self.muted && (query.stream.is_some() || query.most() > 1) {
            let start = self.list_names(query, tags, ask);
            (start..self.top).for_each(|index| visit(self, ask, self.scratch(index)));
            self.top = start;
        } else {
            let mut last = None;
            for _ in 0..query.most() {
                let mut least = None;
                self.each_passing_name(query, tags, ask, |_, _, ranked| {
                    least = least.into_iter().chain((Some(ranked) > last).then_some(ranked)).min();
                });
                let Some(Ranked { name, .. }) = least else { break };
                visit(self, ask, name.into());
                last = least;
            }
        }
        if self.in_step() {
            self.use_steps(taken);
        }
    }

    /// Puts the names that a query takes on the scratch stack, in order, and says where they start.
    fn list_names(&mut self, query: &NameQuery, tags: &[TagId], ask: &mut AskName<'_, R>) -> u32 {
        let start = self.top;
        if query.ranked {
            self.each_passing_name(query, tags, ask, |kernel, _, Ranked { rank, position, name }| {
                kernel.push([rank, u64::from(position) << 32 | u64::from(name)]);
            });
            self.records::<2>(start).1.sort_unstable();
            let passing = (self.top - start) / 2;
            (0..passing).for_each(|at| self.set_scratch(start + at, self.scratch(start + 2 * at + 1) & NO_NAME));
            self.top = start + passing;
        } else if ask.is_some() || query.of.is_some() || query.kind == NameKind::Tag {
            self.each_passing_name(query, tags, ask, |kernel, _, ranked| _ = kernel.push([ranked.name.into()]));
        } else {
            let definitions = self.admitted_definitions(query);
            self.snapshot(|_, listing| listing.extend(definitions));
        }
        let most = query.most().min((self.top - start).into()) as u32;
        if let Some(stream) = query.stream {
            for next in start..start + most {
                let drawn = next + self.draw_below((self.top - next).into(), stream) as u32;
                let range = self.scratch_at(next)..=self.scratch_at(drawn);
                self.state.words_mut()[range].rotate_right(1);
                if !self.exert((drawn - next) / 16) {
                    break;
                }
            }
        }
        self.top = start + most;
        start
    }

    /// Gives each name that passes, in the order of the query's noun.
    fn each_passing_name(
        &mut self,
        query: &NameQuery,
        tags: &[TagId],
        ask: &mut AskName<'_, R>,
        mut visit: impl FnMut(&mut Self, &mut AskName<'_, R>, Ranked),
    ) {
        let mut position = 0;
        let mut offer = |kernel: &mut Self, name: u32| {
            position += 1;
            let mut rank = 0;
            if let Some(ask) = ask {
                if !kernel.exert(1) || ask(kernel, Asked::Filter, name.into()) == 0.0 {
                    return;
                }
                if query.ranked {
                    rank = (millionths::round(ask(kernel, Asked::Rank, name.into())) + millionths::MAX) as u64;
                }
            }
            visit(kernel, ask, Ranked { rank, position, name });
        };
        let tables = self.tables();
        match query.of {
            Some(actor) => self.each_held_name(query, actor, &mut offer),
            None if query.kind == NameKind::Tag => {
                tags.iter().filter(|&&tag| query.admits(tables.tag(tag).mask)).for_each(|tag| offer(self, tag.0));
            }
            None => self.admitted_definitions(query).for_each(|name| offer(self, name)),
        }
    }

    /// The abilities granted to an actor, or the effects it holds: each once, oldest first.
    fn each_held_name(&mut self, query: &NameQuery, actor: Actor, visit: &mut dyn FnMut(&mut Self, u32)) {
        let is_effect = query.kind == NameKind::Effect;
        let Some(slot) = self.state.find(actor).filter(|_| is_effect || self.state.has(Table::Grants)) else { return };
        let held = if is_effect { self.state.instances_of(slot) } else { self.state.grants_of(slot) };
        let name_of = |state: &State<'_, R>, row| match is_effect {
            true => state.instance(row).effect_id().0,
            false => state.grant(row).ability.into(),
        };
        let (definitions, mut rows) = (self.tables().definitions(query.kind), self.state.cursor(held));
        while let Some(row) = rows.next(&self.state) {
            let name = name_of(&self.state, row);
            let oldest = || self.state.rows(held).find(|&other| name_of(&self.state, other) == name);
            if query.admits(definitions[name as usize].bits) && oldest() == Some(row) {
                visit(self, name);
            }
        }
    }
}

impl<'a, R: Fit> Kernel<'a, R> {
    /// The definitions whose bits pass, in definition order.
    #[inline]
    fn admitted_definitions(&mut self, query: &NameQuery) -> impl Iterator<Item = u32> + use<'a, R> {
        let (query, rows) = (*query, self.tables().definitions(query.kind));
        let may_look = self.exert(rows.len() as u32 / 16);
        let in_order = if may_look { rows } else { &[] }.iter().map(|row| row.in_order);
        in_order.filter(move |&name| rows.get(name as usize).is_some_and(|row| query.admits(row.bits)))
    }
}
