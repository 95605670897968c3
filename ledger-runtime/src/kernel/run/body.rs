//! Running bodies: how deep they nest, how many steps they share, and the tags that their chain carries.

use crate::kernel::prelude::*;
use crate::state::layout::{MOST_DEPTH, MOST_LOOSE_TAGS};

/// The steps that a moment and its settling share.
const MOST_STEPS: u32 = 1_000_000;
/// Work that is no step, such as asking a `where` of an actor that fails it, has a far larger limit of its own. Without
/// one, queries within queries could run for days and find no one.
const MOST_EFFORT: u32 = 40_000_000;

/// The site while an expression that belongs to no step is worked out. Its faults are silent.
pub(crate) const NO_STEP: Site = Site(u32::MAX - 1);

/// What a moment has left.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    steps: u32,
    /// With an observer the steps are kept here instead, so that an unobserved step needs no test for one.
    observed_steps: u32,
    effort: u32,
    spent: bool,
}

impl Budget {
    pub const FULL: Self = Self { steps: MOST_STEPS, observed_steps: 0, effort: MOST_EFFORT, spent: false };
}

/// The carried tags of the running chain.
#[derive(Clone, Copy)]
pub(crate) struct Carried {
    pub bits: u64,
    /// How many have no bit. They are on the scratch table, after the running rules.
    loose: u32,
}

impl Carried {
    pub const NONE: Self = Self { bits: 0, loose: 0 };
}

impl Settings {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn carries(&self) -> bool {
        self.carried != 0 || self.carried_without_bit
    }
}

#[inline]
fn running_word(rule: u32, instance: u32) -> u64 {
    u64::from(rule) << 32 | u64::from(instance)
}

impl<R: Fit> Kernel<'_, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn begin_moment(&mut self) {
        self.budget = Budget::FULL;
        if self.observer().is_some() {
            self.budget.observed_steps = core::mem::take(&mut self.budget.steps);
        }
    }

    /// Begins a step, unless the moment's steps are spent.
    #[inline]
    pub fn step(&mut self, site: Site) -> bool {
        self.site = site;
        let Some(left) = self.budget.steps.checked_sub(1) else { return self.step_observed() };
        self.budget.steps = left;
        true
    }

    #[cold]
    fn step_observed(&mut self) -> bool {
        let (runs, site) = (self.turn(), self.site);
        if runs && let Some(observer) = self.observer() {
            observer.step(site);
        }
        runs
    }

    /// Begins a turn of a loop, unless the moment's steps are spent.
    #[inline]
    pub fn turn(&mut self) -> bool {
        self.use_steps(1)
    }

    #[inline]
    pub(crate) fn use_steps(&mut self, count: u32) -> bool {
        let Budget { steps, observed_steps, .. } = &mut self.budget;
        let steps = if *steps == 0 { observed_steps } else { steps };
        if *steps < count {
            self.exhaust();
            return false;
        }
        *steps -= count;
        true
    }

    #[inline]
    pub(crate) fn exert(&mut self, effort: u32) -> bool {
        self.budget.effort = self.budget.effort.saturating_sub(effort);
        if self.budget.effort == 0 {
            self.exhaust();
        }
        self.budget.effort != 0
    }

    /// Stops every running body, and lets no other start in this moment.
    #[cold]
    pub(crate) fn exhaust(&mut self) {
        (self.budget.steps, self.budget.observed_steps) = (0, 0);
        if !core::mem::replace(&mut self.budget.spent, true) {
            self.fault(FaultKind::ChainTooLong);
        }
    }

    #[inline]
    pub(crate) fn is_spent(&self) -> bool {
        self.budget.spent
    }

    /// Whether a step is running, and so may raise faults and pays for the actors it finds.
    #[inline]
    pub(crate) fn in_step(&self) -> bool {
        self.site != NO_STEP && !self.muted
    }

    pub(crate) fn running_site(&self) -> Site {
        if self.site == NO_STEP { Site::NONE } else { self.site }
    }

    /// Asks the world something, at no cost to the moment's steps and unseen by any observer.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn asking<T>(&mut self, ask: impl FnOnce(&mut Self) -> T) -> T {
        let observer = if R::TABLES.is_some() { None } else { self.host.observer.take() };
        let (budget, before) = (self.budget, (self.watched, self.muted, self.site));
        (self.watched, self.muted, self.budget) = (false, true, Budget { effort: budget.effort, ..Budget::FULL });
        let answer = ask(self);
        (self.watched, self.muted, self.site) = before;
        self.budget = Budget { effort: self.budget.effort, ..budget };
        if observer.is_some() {
            self.host.observer = observer;
        }
        answer
    }

    /// Works out an expression that belongs to no step.
    pub(crate) fn value(&mut self, code: Code, frame: &Frame<'_>) -> u64 {
        let site = core::mem::replace(&mut self.site, NO_STEP);
        let word = R::value(self, code, frame);
        self.site = site;
        word
    }

    #[inline]
    pub(crate) fn holds(&mut self, condition: Code, frame: &Frame<'_>) -> bool {
        self.value(condition, frame) != 0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn amount(&mut self, amount: Amount, frame: &Frame<'_>) -> f64 {
        match amount {
            Amount::Fixed(fixed) => fixed,
            Amount::Computed(code) => f64::from_bits(self.value(code, frame)),
        }
    }

    /// The tick in which something that begins now and takes this long is over.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn tick_after(&mut self, time: Amount, frame: &Frame<'_>) -> u64 {
        millionths::ticks(self.amount(time, frame)) + self.clock()
    }

    /// Goes one deeper. The caller comes back up.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn nest(&mut self, site: Site) -> bool {
        if self.depth as usize >= MOST_DEPTH {
            self.too_deep(site);
            return false;
        }

        self.depth += 1;
        true
    }

    #[cold]
    fn too_deep(&mut self, site: Site) {
        if !self.is_spent() {
            self.fault_at(FaultKind::ChainTooLong, if site == Site::NONE { self.running_site() } else { site });
        }
    }

    /// Whether this rule of this instance is running further up the chain.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_running(&self, hearing: &HearingRow, instance: u32) -> bool {
        (0..self.running).any(|index| self.scratch(index) == running_word(hearing.rule, instance))
    }

    /// Runs the rest of a body that has paused. If it is a rule, that hears nothing meanwhile.
    pub(crate) fn running_rule(&mut self, rule: Option<u32>, instance: u32, run: impl FnOnce(&mut Self)) {
        let running = self.running;
        if let Some(rule) = rule {
            self.set_scratch(running, running_word(rule, instance));
            self.running += 1;
        }
        run(self);
        self.running = running;
    }

    /// Runs steps that hear no event, for an effect or an ability with these tags.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn run_body(&mut self, code: Code, frame: &Frame<'_>, tags: &TagList) {
        if self.nest(Site::NONE) {
            let before = (self.site, self.carried);
            self.carry(self.tables(), tags);
            R::run(self, code, frame);
            (self.site, self.depth) = (before.0, self.depth - 1);
            if self.tables().settings.carries() {
                self.carried = before.1;
            }
        }
    }

    /// Begins a rule whose filter has passed. Whoever offered the event puts the chain's tags back afterwards.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn enter(&mut self, frame: &Frame<'_>, event: &Event<'_>, code: Code) -> bool {
        let tables = self.tables();
        let hearing = &tables.hearings[code.0 as usize];
        if !self.nest(hearing.site) {
            return false;
        }
        self.set_scratch(self.running, running_word(hearing.rule, frame.instance));
        self.running += 1;
        self.carry_from_hearing(tables, hearing.effect, event);
        if self.observer().is_some() {
            self.tell_rule_begins(frame, event, code);
        }
        true
    }

    /// Ends the rule.
    #[inline]
    pub fn leave(&mut self, event: &Event<'_>) {
        (self.depth, self.running) = (self.depth - 1, self.running - 1);
        self.leave_leaf(event);
    }

    /// As `enter`, for a rule within which nothing else can run.
    #[inline]
    pub fn enter_leaf(&mut self, frame: &Frame<'_>, event: &Event<'_>, code: Code) -> bool {
        !(self.observer().is_some() || self.depth as usize >= MOST_DEPTH) || self.enter_leaf_slowly(frame, event, code)
    }

    #[cold]
    fn enter_leaf_slowly(&mut self, frame: &Frame<'_>, event: &Event<'_>, code: Code) -> bool {
        if self.depth as usize >= MOST_DEPTH {
            self.too_deep(self.tables().hearings[code.0 as usize].site);
            return false;
        }
        self.tell_rule_begins(frame, event, code);
        true
    }

    /// Ends such a rule.
    #[inline]
    pub fn leave_leaf(&mut self, event: &Event<'_>) {
        if self.observer().is_some() {
            self.tell_rule_ends(event);
        }
    }

    #[cold]
    fn tell_rule_begins(&mut self, frame: &Frame<'_>, event: &Event<'_>, code: Code) {
        let tables = self.tables();
        if let Some(observer) = self.observer() {
            observer.rule_begins(tables, &tables.hearings[code.0 as usize], frame.holder, event);
        }
    }

    #[cold]
    fn tell_rule_ends(&mut self, event: &Event<'_>) {
        if let Some(observer) = self.observer() {
            observer.rule_ends(event);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn carry_from_hearing(&mut self, tables: &Tables, effect: EffectId, event: &Event<'_>) {
        if tables.settings.carries() {
            self.carry(tables, &tables[effect].tags);
            self.carry(tables, &event.tags.listed);
            if tables.settings.carried_without_bit {
                self.carry_loose(&event.tags.loose);
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn carry(&mut self, tables: &Tables, tags: &TagList) {
        self.carried.bits |= tags.mask & tables.settings.carried;
        if tables.settings.carried_without_bit {
            self.carry_loose(&tables[tags.rest]);
        }
    }

    pub(crate) fn carry_loose(&mut self, tags: &[TagId]) {
        for &tag in tags {
            let is_new = self.tables()[tag].carried && self.loose_carried().all(|carried| carried != tag);
            if is_new && (self.carried.loose as usize) < MOST_LOOSE_TAGS {
                self.set_scratch(MOST_DEPTH as u32 + self.carried.loose, tag.0.into());
                self.carried.loose += 1;
            }
        }
    }

    /// The chain's carried tags that have no bit.
    pub(crate) fn loose_carried(&self) -> impl Iterator<Item = TagId> {
        (0..self.carried.loose).map(|index| TagId(self.scratch(MOST_DEPTH as u32 + index) as u32))
    }
}
