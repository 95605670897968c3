//! The baseline: the workloads' rules, written straight into Rust. Amounts count thousandths.

use crate::inputs::Sheet;

const ONE: i64 = 1_000;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Effect {
    #[default]
    Armoured,
    Shielded,
    Lifesteal,
    Vulnerable,
    Empowered,
    Burning,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    effect: Effect,
    /// The tick of its next beat, or 0.
    due: u32,
    period: u32,
    dose: i32,
}

#[derive(Clone, Copy, Default)]
pub struct Actor {
    health: i64,
    shield: i64,
    max_health: i64,
    max_shield: i64,
    armor: i64,
    base_power: i32,
    /// Worked out again whenever an effect comes on or off.
    power: i32,
    /// A bit for each effect in `slots`.
    held: u32,
    used: u32,
    slots: [Slot; 6],
}

const _: () = assert!(size_of::<Actor>() == 152);

impl Actor {
    pub fn fighter(sheet: Sheet) -> Self {
        let mut fighter = Self::dummy(sheet.max_health);
        fighter.max_shield = i64::from(sheet.max_shield) * ONE;
        fighter.shield = fighter.max_shield;
        fighter.armor = i64::from(sheet.armor) * ONE;
        fighter.base_power = sheet.power * ONE as i32;
        let always = [Effect::Armoured, Effect::Shielded, Effect::Lifesteal];
        always
            .into_iter()
            .chain(sheet.vulnerable.then_some(Effect::Vulnerable))
            .for_each(|effect| fighter.apply(effect));
        fighter
    }

    pub fn dummy(max_health: i32) -> Self {
        let health = i64::from(max_health) * ONE;
        Self { health, max_health: health, ..Self::default() }
    }

    pub fn power(&self) -> i32 {
        self.power
    }

    fn holds(&self, effect: Effect) -> bool {
        self.held & (1 << effect as u32) != 0
    }

    fn slots(&self) -> &[Slot] {
        &self.slots[..self.used as usize]
    }

    #[inline(never)]
    pub fn apply(&mut self, effect: Effect) {
        self.put_on(Slot { effect, ..Slot::default() });
    }

    pub fn ignite(&mut self, dose: i32, clock: u32, period: u32) {
        self.put_on(Slot { effect: Effect::Burning, due: clock + period, period, dose });
    }

    fn put_on(&mut self, slot: Slot) {
        if self.holds(slot.effect) {
            return;
        }
        let Some(free) = self.slots.get_mut(self.used as usize) else { return };
        *free = slot;
        self.used += 1;
        self.held |= 1 << slot.effect as u32;
        self.work_out_stats();
    }

    #[inline(never)]
    pub fn remove(&mut self, effect: Effect) {
        let Some(at) = self.slots().iter().position(|slot| slot.effect == effect) else { return };
        self.used -= 1;
        self.slots[at] = self.slots[self.used as usize];
        self.held &= !(1 << effect as u32);
        self.work_out_stats();
    }

    fn work_out_stats(&mut self) {
        let (mut sum, mut factor) = (i64::from(self.base_power), ONE);
        for slot in self.slots() {
            if slot.effect == Effect::Empowered {
                sum += 20 * ONE;
                factor = factor * 3 / 2;
            }
        }
        self.power = (sum * factor / ONE) as i32;
    }
}

/// Divisions round to the nearest, or 200 hits on each fighter would leave their Health measurably high.
#[inline(never)]
pub fn deal(actors: &mut [Actor], source: usize, target: usize, mut amount: i64, physical: bool) {
    let target = &mut actors[target];
    if physical && target.holds(Effect::Armoured) {
        let through = target.armor + 100 * ONE;
        amount = (amount * 100 * ONE + (through >> 1)) / through;
    }
    if target.holds(Effect::Vulnerable) {
        amount += amount >> 1;
    }
    if target.holds(Effect::Shielded) {
        let absorbed = amount.min(target.shield);
        target.shield -= absorbed;
        amount -= absorbed;
    }
    let landed = amount.min(target.health);
    target.health -= landed;
    let source = &mut actors[source];
    if source.holds(Effect::Lifesteal) {
        source.health = (source.health + (landed + 5) / 10).min(source.max_health);
    }
}

#[inline(never)]
pub fn tick(actors: &mut [Actor], clock: u32) {
    for actor in actors {
        for slot in &mut actor.slots[..actor.used as usize] {
            if slot.due == clock {
                slot.due += slot.period;
                actor.health = (actor.health - i64::from(slot.dose)).max(0);
            }
        }
    }
}

pub fn total_health(actors: &[Actor]) -> f64 {
    actors.iter().map(|actor| actor.health).sum::<i64>() as f64 / ONE as f64
}
