//! Why an event came out as it did.

use super::Entry;
use crate::{
    Actor, EffectId, Line, Number,
    api::{access::Reads, catalog::Catalog, world::World},
    catalog::tables::Site,
    state::rows::{ReasonRow, Ring},
};

/// # Reasons
///
/// A world keeps none unless its room asks for them: `World::ROOM.with_journal(1024).with_reasons(1024)`.
impl<C: Catalog, A: Reads<C>> World<C, A> {
    /// The rules that changed or prevented an entry's event, in the order that they ran.
    ///
    /// They outlast the draining of the entry, until later reasons take their room. Ask before any load or reload.
    #[doc = example!(
        "world.apply(boris, Effect::Plated)?;"
        "world.deal(boris, 14)?;"
        "let hit = world.journal().last().ok_or(\"no entry\")?;"
        "let why: Vec<_> = world.reasons(&hit).map(|it| (world.name(it.effect()), it.before(), it.after())).collect();"
        "assert_eq!(why, [(\"Plated\", 14.into(), 12.into())]);"
    )]
    pub fn reasons<'w>(&'w self, entry: &Entry) -> impl Iterator<Item = Reason> + Clone + use<'w, C, A> {
        let (world, number) = (self.reading(), entry.number);
        let (ring, rows) = (world.state().header().reasons, world.layout.room().reasons());
        let kept = entry.row.first_reason.max(ring.oldest)..ring.written;
        let rows = kept.map(move |reason| *world.state().reason(Ring::row(reason, rows)));
        rows.filter(move |row| row.entry == number).take(entry.row.reasons as usize).map(Reason::of)
    }

    /// Where a reason's rule is written. A `prevents death` has no line here.
    pub fn line_of_reason(&self, reason: &Reason) -> Option<Line<'_>> {
        Line::at(Site(reason.site?), self.reading().tables())
    }
}

/// A block, a `before` rule or a `prevents death` that made a difference to an event. See [`World::reasons`].
///
/// One that only marked the event, or converted it, has the same amount before and after.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Reason {
    effect: EffectId,
    holder: Actor,
    before: Number,
    after: Number,
    prevented: bool,
    #[serde(skip)]
    site: Option<u32>,
}

impl Reason {
    fn of(ReasonRow { effect, site, holder, before, after, prevented, .. }: ReasonRow) -> Self {
        let [before, after] = [before, after].map(Number::from_raw);
        Self { effect: EffectId(effect), holder, before, after, prevented: prevented != 0, site: Some(site) }
    }

    /// The effect that has the rule.
    pub fn effect(&self) -> EffectId {
        self.effect
    }

    /// Who held that effect.
    pub fn holder(&self) -> Actor {
        self.holder
    }

    /// The amount as the rule found it. For an `Apply` it is the share of the effect's time, which starts at 1.
    pub fn before(&self) -> Number {
        self.before
    }

    /// The amount as the rule left it, which is 0 if it prevented the event.
    pub fn after(&self) -> Number {
        self.after
    }

    /// Whether it blocked or prevented the event.
    pub fn prevented(&self) -> bool {
        self.prevented
    }
}
