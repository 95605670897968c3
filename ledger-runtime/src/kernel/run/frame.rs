//! Whose code is running.

use crate::kernel::prelude::*;

/// What `holder`, `source`, `credit`, `target` and `self` mean to the running code.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// The effect's holder, the caster, or the actor that the game's order is `by`.
    pub holder: Actor,
    /// The effect's instance, or 0.
    pub(crate) instance: u32,
    pub(crate) cast: Option<&'a Cast>,
}

/// One use of an ability.
#[derive(Clone, Copy)]
pub(crate) struct Cast {
    pub ability: AbilityId,
    pub caster: Actor,
    pub source: Actor,
    pub credit: Actor,
    /// The side that a flight has kept.
    pub side: Option<Actor>,
    pub target: Actor,
    /// The point aimed at, if it is not an actor.
    pub spot: Spot,
    /// The first word of what it keeps, or 0 before it is paid for.
    pub kept: usize,
}

impl Cast {
    #[inline]
    pub fn frame(&self) -> Frame<'_> {
        Frame { holder: self.caster, instance: 0, cast: Some(self) }
    }

    /// Of no ability, and aimed at nothing.
    pub fn between(holder: Actor, source: Actor, credit: Actor) -> Self {
        let (target, spot) = (Actor::NONE, Spot::NOWHERE);
        Self { ability: AbilityId::NONE, caster: holder, source, credit, side: None, target, spot, kept: 0 }
    }
}

impl Frame<'_> {
    /// For what the game orders, credited to an actor or to no one.
    #[inline]
    pub fn game(by: Actor) -> Frame<'static> {
        Frame { holder: by, instance: 0, cast: None }
    }

    #[inline]
    pub(crate) fn is_game(&self) -> bool {
        self.instance == 0 && self.cast.is_none()
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// The frame of an instance's lines.
    #[inline]
    pub(crate) fn frame_of(&self, instance: u32) -> Frame<'static> {
        Frame { holder: self.state.actor(self.state.instance(instance).holder).handle, instance, cast: None }
    }

    /// `source`.
    #[inline]
    pub fn source(&self, frame: &Frame<'_>) -> Actor {
        match (frame.cast, frame.instance) {
            (Some(cast), _) => cast.source,
            (None, 0) => frame.holder,
            (None, instance) => self.state.instance(instance).source,
        }
    }

    /// `credit`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn credit(&self, frame: &Frame<'_>) -> Actor {
        match (frame.cast, frame.instance) {
            (Some(cast), _) => cast.credit,
            (None, 0) => frame.holder,
            (None, instance) => self.state.instance(instance).credit,
        }
    }

    /// `target`, as an actor.
    #[inline]
    pub fn target(&self, frame: &Frame<'_>) -> Actor {
        frame.cast.map_or(Actor::NONE, |cast| cast.target)
    }

    /// `target`, as a place.
    pub fn target_spot(&self, frame: &Frame<'_>) -> Spot {
        frame.cast.map_or(Spot::NOWHERE, |cast| self.aimed_at(cast).spot)
    }

    /// `it`, in an ability's `target` or an aura's query.
    #[inline]
    pub fn candidate(&self) -> Actor {
        self.rare.candidate
    }

    /// A word that the activation keeps.
    #[inline]
    pub fn kept(&self, frame: &Frame<'_>, slot: Slot) -> u64 {
        frame.cast.filter(|cast| cast.kept != 0).map_or(0, |cast| self.state.word(cast.kept + slot as usize))
    }

    /// Keeps a word for the activation's later steps.
    pub fn keep(&mut self, frame: &Frame<'_>, slot: Slot, word: u64) {
        if let Some(cast) = frame.cast.filter(|cast| cast.kept != 0) {
            self.state.set_word(cast.kept + slot as usize, word);
        }
    }

    /// The side that the running code is on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn side_of_frame(&self, frame: &Frame<'_>) -> Actor {
        match frame.cast.and_then(|cast| cast.side) {
            Some(kept) => self.living(kept),
            None => self.side(frame.holder),
        }
    }

    /// The slot of the actor that a step is aimed at. The game's order is refused if it has gone.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn aim(&mut self, frame: &Frame<'_>, actor: Actor) -> Option<u32> {
        let slot = self.state.find(actor);
        if slot.is_none() && frame.is_game() {
            self.rare.refused = Some(Refused::Gone);
        }
        slot
    }

    /// As `aim`, but passing over an actor that has been destroyed.
    #[inline]
    pub(crate) fn aim_at_whole(&mut self, frame: &Frame<'_>, actor: Actor) -> Option<u32> {
        self.aim(frame, actor).filter(|&slot| !self.state.actor(slot).is(ActorRow::DESTROYED))
    }

    /// Refuses the game's order, or raises the step's fault.
    #[cold]
    pub(crate) fn lack_room(&mut self, frame: &Frame<'_>) {
        if frame.is_game() { self.rare.refused = Some(Refused::NoRoom) } else { self.fault(FaultKind::NoRoom) }
    }

    #[cold]
    pub(crate) fn lack_place(&mut self, frame: &Frame<'_>) {
        if frame.is_game() { self.rare.refused = Some(Refused::NoPlace) } else { self.fault(FaultKind::NoPlace) }
    }
}
