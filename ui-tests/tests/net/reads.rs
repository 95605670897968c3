//! All that the public API can read, as lines of text.
//!
//! Each value is written from its accessor, never from a view's own `Debug`, which is free to change.

use std::fmt::{self, Debug, Write};

use ledger_runtime::*;

use crate::catalogs::Dice;
use crate::orders::{Scene, TAGS, id};
use crate::space::{Yard, in_space};

/// Writes a line: a label, then the name and the result of each accessor of a view, then any other values.
macro_rules! line {
    ($out:expr, $label:expr, $view:ident: $($accessor:ident)* $(; $($name:ident = $value:expr),*)?) => {{
        $out.push_str($label);
        $(field($out, stringify!($accessor), &$view.$accessor());)*
        $($(field($out, stringify!($name), &$value);)*)?
        $out.push('\n');
    }};
}

fn field(out: &mut String, name: &str, value: &dyn Debug) {
    write!(out, " {name}={value:?}").expect("a string grows");
}

/// Shows what an iterator gives.
struct List<I>(I);

impl<I: Iterator<Item: Debug> + Clone> Debug for List<I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.0.clone()).finish()
    }
}

/// Every id of a catalog.
pub struct Vocabulary {
    stats: Vec<StatId>,
    pools: Vec<PoolId>,
    links: Vec<LinkId>,
    properties: Vec<PropertyId>,
    piles: Vec<PileId>,
    tags: Vec<TagId>,
    effects: Vec<EffectId>,
    vars: Vec<VarId>,
    abilities: Vec<AbilityId>,
}

impl Vocabulary {
    /// It writes each id's name, which is the key to the rest of a transcript.
    pub fn of<C: Catalog>(world: &World<C>, out: &mut String) -> Self {
        macro_rules! named {
            ($id:ty) => {{
                let ids: Vec<$id> = world.ids().collect();
                line!(out, "names", world: ; of = List(ids.iter().map(|&id| (id, world.name(id)))));
                ids
            }};
        }
        let _ = (named!(EventId), named!(ArchetypeId), named!(CommandId), named!(GlobalId), named!(FactId));
        Self {
            stats: named!(StatId),
            pools: named!(PoolId),
            links: named!(LinkId),
            properties: named!(PropertyId),
            piles: named!(PileId),
            tags: named!(TagId),
            effects: named!(EffectId),
            vars: named!(VarId),
            abilities: named!(AbilityId),
        }
    }
}

/// What an order left for the game to drain, but for the journal.
pub fn drained<C: Catalog>(world: &mut World<C>, out: &mut String) {
    for fault in world.drain_faults() {
        line!(out, "fault", fault: kind tick; line = fault.line().map(|line| line.to_string()));
    }
    for request in world.drain_requests() {
        line!(out, "request", request: command subject requester amount);
    }
    line!(out, "world", world: clock);
}

/// The journal, and the counts that a save leaves behind with it.
pub fn journal<C: Catalog>(world: &World<C>, names: &Vocabulary, out: &mut String) {
    for entry in world.journal() {
        journal_entry(&entry, world.name(entry.event()), world.line_of(&entry), names, out);
    }
    line!(out, "journal", world: journal_dropped fault_count requests_dropped);
}

fn journal_entry(entry: &Entry, event: &str, line: Option<Line<'_>>, names: &Vocabulary, out: &mut String) {
    let asked = names.tags[entry.number() as usize % names.tags.len()];
    line!(
        out, "entry", entry: number parent tick happened subject credit dealer target pool effect ability cause offered
        amount excess absorbed; event = event, tags = List(entry.tags()), has = entry.has(asked),
        line = line.map(|line| line.number())
    );
}

/// Every actor and flight.
pub fn state<C: Catalog>(world: &World<C>, names: &Vocabulary, out: &mut String) {
    line!(out, "globals", world: ; boss = world.global(id::<GlobalId>(world, "boss")));
    world.actors().for_each(|it| actor(world.view(it).expect("it is listed"), names, out));
    for flight in world.flights() {
        line!(
            out, "flight", flight: flight ability caster target age origin place heading is_moved_by_game is_returning;
            met = List(flight.met()), found = world.flight(flight.flight()).is_some()
        );
    }
}

fn actor(actor: ActorView<'_>, names: &Vocabulary, out: &mut String) {
    line!(
        out, "actor", actor: actor name place keeper kept_in standing_order;
        tags = List(actor.tags()),
        stats = List(names.stats.iter().map(|&stat| actor.stat(stat))),
        pools = List(names.pools.iter().map(|&pool| actor.pool(pool))),
        links = List(names.links.iter().map(|&link| actor.link(link))),
        properties = List(names.properties.iter().map(|&property| actor.property(property))),
        piles = List(names.piles.iter().map(|&pile| List(actor.pile(pile))))
    );
    if let Some(activation) = actor.activation() {
        line!(out, "  activation", activation: ability is_channel target point elapsed left progress);
    }
    for effect in actor.effects() {
        let vars = names.vars.iter().map(|&var| effect.var(var)).filter(|value| *value != Value::None);
        line!(out, "  effect", effect: name stacks left events_left source credit is_gift is_from_aura; vars = List(vars));
    }
    for grant in actor.abilities() {
        line!(out, "  grant", grant: name item is_auto is_ready wait);
        if let Some(cooldown) = grant.cooldown() {
            line!(out, "    cooldown", cooldown: charges most_charges left events_left progress);
        }
    }
}

/// The reads that take arguments, which are too many to ask of everyone: all of them for one actor, drawn afresh.
pub fn questions<C: Catalog>(
    world: &World<C>,
    has_yard: bool,
    (names, scene): (&Vocabulary, &Scene),
    dice: &mut Dice,
    out: &mut String,
) {
    let (who, other, point) = (scene.someone(dice), scene.someone(dice), dice.point());
    let (item, reach) = (scene.among(&scene.items, dice), dice.pick(&[0, 3, 5, 12, 60]));
    let [having, unless] =
        [dice.pick(&["Fighter", "Fallen", "Swift", "Halo"]), dice.pick(&TAGS)].map(|tag| id(world, tag));
    let (stat, pool, pile) = (dice.pick(&names.stats), dice.pick(&names.pools), dice.pick(&names.piles));
    in_space!(has_yard, world or &world.show(&Yard), {
        line!(
            out, "asked", world: ; who = who, other = other, point = point, alive = world.alive(who),
            has = world.has(who, having), stat = world.stat(who, stat), pool = world.pool(who, pool),
            allies = world.are_allies(who, other), enemies = world.are_enemies(who, other),
            sees = world.sees(who, other), distances = (world.distance(who, other), world.distance(who, point))
        );
        world.view(who).into_iter().for_each(|view| details(view, names, out));
        names.stats.iter().filter_map(|&stat| world.explain(who, stat)).for_each(|stat| explanation(stat, out));
        for &ability in &names.abilities {
            let aims = [Aim::NONE, Aim::at(other), Aim::at(point), Aim::at(other).through(item)];
            line!(
                out, "  can", world: ; ability = world.name(ability),
                answers = aims.map(|aim| world.can(who, ability, aim).map_err(denial)),
                targets = world.targets(who, ability).collect::<Vec<_>>()
            );
        }
        queries(world.query(), (who, other, point), (having, unless, pile, reach), out);
    });
}

fn denial(denial: Denial<'_>) -> (Refused, Option<PoolId>, Option<EffectId>, Option<u32>) {
    (denial.reason(), denial.pool(), denial.effect(), denial.line().map(|line| line.number()))
}

fn details(actor: ActorView<'_>, names: &Vocabulary, out: &mut String) {
    let effects = names.effects.iter().filter_map(|&effect| actor.effect(effect));
    line!(
        out, "  details", actor: archetype;
        has = List(names.tags.iter().filter(|&&tag| actor.has(tag))),
        bases = List(names.stats.iter().map(|&stat| actor.base(stat))),
        maxes = List(names.pools.iter().map(|&pool| (actor.pool_max(pool), actor.pool_share(pool)))),
        stacks = List(names.effects.iter().map(|&effect| actor.stacks(effect))),
        piles = List(names.piles.iter().map(|&pile| actor.pile(pile).len()))
    );
    for effect in effects {
        line!(out, "  held", effect: effect source left; has = List(names.tags.iter().filter(|&&tag| effect.has(tag))));
    }
    for grant in names.abilities.iter().filter_map(|&ability| actor.ability(ability)) {
        line!(
            out, "  granted", grant: ability item targeting reach; costs = List(grant.costs()),
            cost = grant.cost(names.pools[1]), has = List(names.tags.iter().filter(|&&tag| grant.has(tag)))
        );
    }
}

fn explanation(explanation: Explanation<'_>, out: &mut String) {
    line!(out, "  explain", explanation: value base);
    for term in explanation.terms() {
        let line = term.line().map(|line| line.number());
        line!(out, "    term", term: kind amount holds; effect = term.effect().name(), line = line);
    }
}

fn queries(
    all: Query<'_>,
    (who, other, point): (Actor, Actor, Point),
    (having, unless, pile, reach): (TagId, TagId, PileId, i32),
    out: &mut String,
) {
    let queries = [
        all.clone().having(having).unless(unless),
        all.clone().enemies_of(who).within(reach, who),
        all.clone().allies_of(who).except(other),
        all.clone().within(reach, point).unless(unless),
        all.in_pile(who, pile),
    ];
    for query in queries {
        let found: Vec<_> = query.iter().collect();
        line!(out, "  query", query: first count; found = found, nearest = query.nearest(other));
    }
}
