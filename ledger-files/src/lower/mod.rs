//! Lowering: from a checked model to the kernel's tables and the code of its bodies.
//!
//! Every decision is made here, so that generating only prints the result and loading only flattens it.

mod abilities;
mod archetypes;
mod awaits;
mod changes;
pub mod code;
mod columns;
mod declarations;
pub(crate) mod digest;
mod effects;
mod expr;
mod flow;
mod functions;
mod hearings;
mod kept;
mod making;
mod names;
pub mod op;
mod pauses;
#[cfg(feature = "play")]
pub(crate) mod play;
mod rows;
mod search;
mod settings;
mod shape;
mod shelves;
mod step;
mod tags;
mod text;
mod vars;
mod watches;
mod writer;

use ledger_runtime::internal::tables::{AbilityRow, EffectRow, EventId, Site, StatId, Tables, TallyRow};

use self::hearings::Hearing;
use self::kept::Keeps;
use self::rows::Rows;
use self::watches::Watches;
use crate::analysis::Followed;
use crate::model::{self, Event, Model, Owner};
use crate::source::{Sources, Span};

/// A catalog, ready to be generated or loaded. Its ids are the model's, but that declared events follow the built-in
/// ones.
#[derive(Clone, Debug, Default)]
pub struct Lowered {
    /// All that the kernel reads.
    pub tables: Tables,
    /// All that the kernel calls.
    pub program: code::Program,
    /// What each row of `tables.sites` stands for.
    pub lines: Vec<Line>,
}

/// A line that has a site. Each use of a template has its own.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// The line as written.
    pub span: Span,
    /// The definition it is in.
    pub owner: Owner,
    /// What it is.
    pub kind: LineKind,
}

/// What a line with a site is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// A step. An observer's `step` is told when it runs.
    Step,
    /// A `before` or `after` rule. An observer's `rule_begins` is told when it runs.
    Rule,
    /// Anything else: a term, a block, a cost.
    Other,
}

/// Choices that affect only speed.
#[derive(Clone, Copy, Debug, Default)]
pub struct LowerOptions {
    /// Give no tag a bit, so that the kernel's other path is tested.
    pub no_tag_bits: bool,
}

/// Lowers a model that was not refused.
pub fn lower(model: &Model, sources: &Sources, options: LowerOptions) -> Lowered {
    lower_over(&Tables::default(), model, sources, options)
}

/// Lowers a model that was pinned to the ids of `compiled`, and keeps those of its vars too.
pub(crate) fn lower_over(compiled: &Tables, model: &Model, sources: &Sources, options: LowerOptions) -> Lowered {
    let followed = Followed::of(model);
    let watches = Watches::of(model, &followed);
    let (mut rows, mut tables) = (Rows::default(), Tables::default());
    tags::fill(model, &watches, options, &mut rows, &mut tables);
    names::fill(model, &mut tables);
    columns::fill(model, &followed, &watches, &mut rows, &mut tables);
    declarations::fill(model, &watches, &mut rows, &mut tables);
    vars::fill(model, &watches, compiled, &mut rows, &mut tables);
    tables.world_watches = watches.on_world(&mut rows);
    tables.dependents = watches.dependents(&followed).into();
    let archetypes = model.archetypes.iter().map(|archetype| archetypes::row(archetype, &tables, &mut rows));
    tables.archetypes = archetypes.collect::<Vec<_>>().into();

    let mut lowering = Lowering::new(model, sources, &tables, &watches, rows);
    let (mut effects, slots) = lowering.effects();
    let (hearings, hooks) = lowering.order_hearings(&mut effects);
    let (abilities, kept) = lowering.abilities();
    let tallies = lowering.tallies();
    lowering.texts();
    let Lowering { rows, program, .. } = lowering;

    (tables.effects, tables.shape.slots) = (effects.into(), slots);
    (tables.hearings, tables.hooks) = (hearings.into(), hooks.into());
    (tables.abilities, tables.shape.kept) = (abilities.into(), kept);
    tables.tallies = tallies.into();
    let lines = rows.finish(&mut tables);
    digest::fill(model, &lines, &mut tables);
    pauses::name_rules(&mut tables, &lines);
    settings::fill(model, &mut tables);
    shelves::fill(model, &mut tables);
    tables.shape = shape::shape(&tables);
    Lowered { tables, program, lines }
}

/// The kernel's id of an event. `Change` has none of its own, and gives that of its first kind.
pub(crate) fn event_id(event: Event) -> EventId {
    match event {
        Event::Change | Event::Damage => EventId::DAMAGE,
        Event::Heal => EventId::HEAL,
        Event::Gain => EventId::GAIN,
        Event::Loss => EventId::LOSS,
        Event::Cost => EventId::COST,
        Event::Apply => EventId::APPLY,
        Event::Remove => EventId::REMOVE,
        Event::Activate => EventId::ACTIVATE,
        Event::Commit => EventId::COMMIT,
        Event::Pulse => EventId::PULSE,
        Event::Contact => EventId::CONTACT,
        Event::Resolved => EventId::RESOLVED,
        Event::Finished => EventId::FINISHED,
        Event::Stopped => EventId::STOPPED,
        Event::Create => EventId::CREATE,
        Event::Destroy => EventId::DESTROY,
        Event::Revive => EventId::REVIVE,
        Event::Move => EventId::MOVE,
        Event::Unused(_) => EventId::NONE,
        Event::Declared(declared) => EventId(EventId::BUILT_IN.len() as u32 + declared.0),
    }
}

/// The lowering of effects and abilities, which have code.
struct Lowering<'a> {
    model: &'a Model,
    sources: &'a Sources,
    /// The declarations and the vars.
    tables: &'a Tables,
    watches: &'a Watches,
    rows: Rows,
    program: code::Program,
    hearings: Vec<Hearing>,
    /// The next code of `Rules::hear`, once the hearings have theirs.
    next_filter: u32,
    /// The definition being lowered, and what it keeps if it is an ability.
    owner: Owner,
    keeps: Keeps,
    /// Whether the lines are its `meta` texts, which a game may fill in for an actor that has gone.
    is_text: bool,
    /// The row of the first number of each ability that has been lowered.
    first_numbers: Vec<u32>,
    /// What reads the number of the beat, in an `every` body that asks for it.
    beat: Option<code::Expr>,
}

impl<'a> Lowering<'a> {
    fn new(model: &'a Model, sources: &'a Sources, tables: &'a Tables, watches: &'a Watches, rows: Rows) -> Self {
        Self {
            model,
            sources,
            tables,
            watches,
            rows,
            program: code::Program::default(),
            hearings: Vec::new(),
            next_filter: 0,
            owner: Owner::Effect(model::EffectId(0)),
            keeps: Keeps::NOTHING,
            is_text: false,
            first_numbers: Vec::new(),
            beat: None,
        }
    }

    /// Whether the code being lowered runs only while its holder is in the world.
    fn has_holder(&self) -> bool {
        matches!(self.owner, Owner::Effect(_)) && !self.is_text
    }

    /// The rows, and the slots of the widest.
    fn effects(&mut self) -> (Vec<EffectRow>, u32) {
        let model = self.model;
        let mut from_aura = vec![false; model.effects.len()];
        model.effects.iter().flat_map(|effect| &effect.auras).for_each(|aura| from_aura[aura.effect.index()] = true);
        widest(model.all::<model::EffectId>().map(|(id, _)| self.effect(id, from_aura[id.index()])))
    }

    /// The rows, and the slots that the widest keeps.
    fn abilities(&mut self) -> (Vec<AbilityRow>, u32) {
        let model = self.model;
        widest(model.all::<model::AbilityId>().map(|(id, _)| self.ability(id)))
    }

    fn tallies(&mut self) -> Vec<TallyRow> {
        let model = self.model;
        let row = |(tally, id): (&model::Tally, u32)| {
            self.owner = Owner::Tally(model::TallyId(id));
            let mut counted = |filter: &model::Filter| {
                let site = self.site(filter.span, LineKind::Other);
                self.counted(filter, site)
            };
            let (counts, until) = (counted(&tally.filter), tally.until.as_ref().map(counted));
            TallyRow { stat: StatId(tally.stat.0), previous: StatId(tally.previous.0), sums: tally.sums, counts, until }
        };
        model.tallies.iter().zip(0..).map(row).collect()
    }

    fn site(&mut self, span: Span, kind: LineKind) -> Site {
        self.rows.site(self.sources, span, self.owner, kind)
    }
}

fn widest<Row>(rows: impl Iterator<Item = (Row, u32)>) -> (Vec<Row>, u32) {
    let (rows, widths): (Vec<_>, Vec<_>) = rows.unzip();
    (rows, widths.into_iter().max().unwrap_or(0))
}
