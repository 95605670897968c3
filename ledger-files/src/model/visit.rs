//! Walking a model.
//!
//! [`Model::walk`] reaches every step, expression, query and filter, with the [`Site`] it stands in. For less,
//! [`Model::roots`] gives only the outermost ones, and [`Item::walk`] and [`Item::children`] go down from any of them.

mod children;

use super::{
    Ability, AbilityId, Again, Aura, Beat, Body, Cooldown, Cost, Duration, Effect, EffectId, End, Expr, Filter,
    Formula, Local, Model, Pierce, ResolvedQuery, Rule, Spend, Step, TallyId, Target, Term, When, Whom,
};

/// Something a walk reaches.
#[derive(Clone, Copy, Debug)]
pub enum Item<'m> {
    /// A step.
    Step(&'m Step),
    /// An expression.
    Expr(&'m Expr),
    /// A query.
    Query(&'m ResolvedQuery),
    /// A filter. It has no children: its paths and its `when` have locals of their own, so they are roots too.
    Filter(&'m Filter),
}

/// The definition that holds a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    /// An effect.
    Effect(EffectId),
    /// An ability.
    Ability(AbilityId),
    /// An archetype, whose only expressions are in its `meta` lines.
    Archetype(super::ArchetypeId),
    /// A tally.
    Tally(TallyId),
}

/// Where an item stands.
#[derive(Clone, Copy, Debug)]
pub struct Site<'m> {
    /// In which definition.
    pub owner: Owner,
    /// In which of its lines.
    pub line: Line<'m>,
    /// In the steps under that line, not in the line itself.
    pub in_body: bool,
    /// What its [`LocalId`](super::LocalId)s index.
    pub locals: &'m [Local],
}

/// A line of an effect or an ability.
#[derive(Clone, Copy, Debug)]
pub enum Line<'m> {
    /// Either filter of a tally.
    Tally,
    /// `while`.
    While,
    /// `lasts`.
    Lasts,
    /// `stacks up to`.
    Stacks,
    /// `again separate up to`.
    Again,
    /// A term.
    Term(&'m Term),
    /// A term on abilities.
    Tuning(&'m super::Tuning),
    /// `number`.
    Number,
    /// `blocks`.
    Block(&'m Filter),
    /// `each … removes`.
    Spend(&'m Spend),
    /// `ends on`.
    EndsOn(&'m Filter),
    /// `aura`.
    Aura(&'m Aura),
    /// An effect's or an ability's `start`.
    Start,
    /// An effect's or an ability's `every`.
    Beat(&'m Beat),
    /// `expire`.
    Expire,
    /// An effect's `end`.
    End(&'m End),
    /// `before` or `after`.
    Rule(&'m Rule),
    /// `when`.
    When(&'m When),
    /// `target`.
    Target,
    /// `requires`.
    Requires,
    /// `cost`.
    Cost(&'m Cost),
    /// `cooldown`.
    Cooldown(&'m Cooldown),
    /// `windup`.
    Windup,
    /// `channel`.
    Channel,
    /// `flies`.
    Flies,
    /// An ability's own steps.
    Steps,
    /// An ability's `end`.
    AbilityEnd,
}

impl Model {
    /// Calls `visit` with everything in every effect, ability and tally, in definition order, parents first.
    pub fn walk<'m>(&'m self, mut visit: impl FnMut(Site<'m>, Item<'m>)) {
        self.roots(|site, root| root.walk(|item| visit(site, item)));
    }

    /// Like [`walk`](Self::walk), for one definition.
    pub fn walk_owner<'m>(&'m self, owner: Owner, mut visit: impl FnMut(Site<'m>, Item<'m>)) {
        self.roots_of(owner, |site, root| root.walk(|item| visit(site, item)));
    }

    /// Calls `visit` with each filter, formula, aura or target query, and outermost step.
    pub fn roots<'m>(&'m self, mut visit: impl FnMut(Site<'m>, Item<'m>)) {
        for (id, _) in self.ranked::<EffectId>() {
            self.roots_of(Owner::Effect(id), &mut visit);
        }
        for (id, _) in self.ranked::<AbilityId>() {
            self.roots_of(Owner::Ability(id), &mut visit);
        }
        (0..self.tallies.len() as u32).for_each(|id| self.roots_of(Owner::Tally(TallyId(id)), &mut visit));
    }

    /// Like [`roots`](Self::roots), for one definition.
    pub fn roots_of<'m>(&'m self, owner: Owner, mut visit: impl FnMut(Site<'m>, Item<'m>)) {
        let mut roots = Roots { owner, visit: &mut visit };
        match owner {
            Owner::Effect(id) => roots.effect(&self[id]),
            Owner::Ability(id) => roots.ability(&self[id]),
            Owner::Archetype(_) => {}
            Owner::Tally(id) => {
                let tally = &self.tallies[id.index()];
                [&tally.filter].into_iter().chain(&tally.until).for_each(|filter| roots.filter(Line::Tally, filter));
            }
        }
    }

    /// The name of an effect, an ability or a tally.
    pub fn owner_name(&self, owner: Owner) -> &str {
        match owner {
            Owner::Effect(id) => self.name(id),
            Owner::Ability(id) => self.name(id),
            Owner::Archetype(id) => self.name(id),
            Owner::Tally(id) => self.name(self.tallies[id.index()].stat),
        }
    }
}

impl<'m> Item<'m> {
    /// Calls `visit` with this and all inside it, parents first.
    pub fn walk(self, mut visit: impl FnMut(Item<'m>)) {
        self.descend(&mut visit);
    }

    /// Whether `test` is true of this or of anything inside it.
    pub fn any(self, mut test: impl FnMut(Item<'m>) -> bool) -> bool {
        let mut found = false;
        self.walk(|item| found = found || test(item));
        found
    }

    fn descend(self, visit: &mut dyn FnMut(Item<'m>)) {
        visit(self);
        self.children(&mut |child| child.descend(visit));
    }
}

impl Body {
    /// Calls `visit` with each step and all inside it, parents first.
    pub fn walk<'m>(&'m self, mut visit: impl FnMut(Item<'m>)) {
        self.steps.iter().for_each(|step| Item::Step(step).descend(&mut visit));
    }
}

impl Expr {
    /// Calls `visit` with this and all inside it, parents first.
    pub fn walk<'m>(&'m self, visit: impl FnMut(Item<'m>)) {
        Item::Expr(self).walk(visit);
    }
}

struct Roots<'m, 'v> {
    owner: Owner,
    visit: &'v mut dyn FnMut(Site<'m>, Item<'m>),
}

impl<'m> Roots<'m, '_> {
    fn effect(&mut self, effect: &'m Effect) {
        if let Some(lasts) = &effect.lasts {
            self.duration(Line::Lasts, lasts);
        }
        self.formulas(Line::Stacks, effect.stacks.iter().flat_map(|stacks| &stacks.limit));
        if let Again::Separate { limit } = &effect.again {
            self.formulas(Line::Again, limit);
        }
        self.formulas(Line::While, &effect.whiles);
        for term in &effect.terms {
            self.formulas(Line::Term(term), term.when.iter().chain([&term.value]));
        }
        for term in &effect.tunings {
            self.formulas(Line::Tuning(term), term.when.iter().chain([&term.value]));
        }
        for block in &effect.blocks {
            self.filter(Line::Block(block), block);
        }
        for spend in &effect.spends {
            self.filter(Line::Spend(spend), &spend.filter);
            self.formulas(Line::Spend(spend), [&spend.count]);
        }
        for filter in &effect.ends_on {
            self.filter(Line::EndsOn(filter), filter);
        }
        for aura in &effect.auras {
            self.heading(Line::Aura(aura), &aura.locals, Item::Query(&aura.query));
            self.formulas(Line::Aura(aura), &aura.every);
        }
        self.bodies(Line::Start, &effect.starts);
        for beat in &effect.beats {
            self.formulas(Line::Beat(beat), [&beat.period]);
            self.bodies(Line::Beat(beat), [&beat.body]);
        }
        self.bodies(Line::Expire, &effect.expires);
        for end in &effect.ends {
            self.bodies(Line::End(end), [&end.body]);
        }
        for rule in &effect.rules {
            self.filter(Line::Rule(rule), &rule.filter);
            self.bodies(Line::Rule(rule), [&rule.body]);
        }
        for when in &effect.whens {
            self.formulas(Line::When(when), [&when.condition].into_iter().chain(&when.every));
            self.bodies(Line::When(when), [&when.body]);
        }
    }

    fn ability(&mut self, ability: &'m Ability) {
        let written = ability.numbers.iter().filter(|number| number.key > super::NumberKey::RANGE);
        self.formulas(Line::Number, written.map(|number| &number.base));
        match &ability.target {
            Target::None => {}
            Target::Actor { query, locals } => self.heading(Line::Target, locals, Item::Query(query)),
            Target::Point { within } => self.formulas(Line::Target, within),
        }
        self.formulas(Line::Requires, ability.requires.iter().map(|line| &line.condition));
        for cost in &ability.costs {
            self.formulas(Line::Cost(cost), [&cost.amount, &cost.payer]);
        }
        for cooldown in &ability.cooldowns {
            self.duration(Line::Cooldown(cooldown), &cooldown.length);
            self.formulas(Line::Cooldown(cooldown), &cooldown.charges);
        }
        self.formulas(Line::Windup, &ability.windup);
        self.formulas(
            Line::Channel,
            ability.channel.iter().flat_map(|channel| channel.length.iter().chain([&channel.period])),
        );
        if let Some(flight) = &ability.flight {
            if let Some(motion) = &flight.motion {
                self.formulas(Line::Flies, [&motion.speed, &motion.range, &motion.width]);
                self.formulas(Line::Flies, motion.fan.iter().flat_map(|fan| [&fan.count, &fan.degrees]));
            }
            for beat in &flight.beats {
                self.formulas(Line::Beat(beat), [&beat.period]);
                self.bodies(Line::Beat(beat), [&beat.body]);
            }
            if let Pierce::Count(count) = &flight.pierce {
                self.formulas(Line::Flies, [count]);
            }
        }
        self.bodies(Line::Start, &ability.start);
        self.bodies(Line::Steps, [&ability.steps]);
        self.bodies(Line::AbilityEnd, &ability.end);
    }

    fn duration(&mut self, line: Line<'m>, duration: &'m Duration) {
        match duration {
            Duration::Time(time) => self.formulas(line, [time]),
            Duration::Events { count, filter } => {
                self.formulas(line, [count]);
                self.filter(line, filter);
            }
        }
    }

    fn filter(&mut self, line: Line<'m>, filter: &'m Filter) {
        self.heading(line, &[], Item::Filter(filter));
        for whom in [&filter.of, &filter.by] {
            if let Whom::Actor(path) = whom {
                self.formulas(line, [path]);
            }
        }
        self.formulas(line, &filter.when);
    }

    fn formulas(&mut self, line: Line<'m>, formulas: impl IntoIterator<Item = &'m Formula>) {
        for formula in formulas {
            self.heading(line, &formula.locals, Item::Expr(&formula.expr));
        }
    }

    fn heading(&mut self, line: Line<'m>, locals: &'m [Local], item: Item<'m>) {
        (self.visit)(Site { owner: self.owner, line, in_body: false, locals }, item);
    }

    fn bodies(&mut self, line: Line<'m>, bodies: impl IntoIterator<Item = &'m Body>) {
        for body in bodies {
            for step in &body.steps {
                (self.visit)(Site { owner: self.owner, line, in_body: true, locals: &body.locals }, Item::Step(step));
            }
        }
    }
}
