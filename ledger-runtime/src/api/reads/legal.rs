//! Listing the orders that an actor could be given.

use super::{ability::Targeting, choice::Choice};
use crate::{
    AbilityView, Aim, Order, Point,
    api::{access::Reads, catalog::Catalog, few::Many, world::World},
    value::handle::Actor,
};

/// # Legal orders
impl<C: Catalog, A: Reads<C>> World<C, A> {
    /// Every activation that [`can`](Self::can) now allows an actor, by grant and then by target. While it has a choice
    /// open, they are the answers to that instead.
    ///
    /// An answer's picks are in the order of the options, so each set of them comes once, the smaller sets first. An
    /// ability that is aimed at a point is left out: [`legal_orders_at`](Self::legal_orders_at) takes points to try.
    #[doc = example!(
        "let orders: Vec<Order> = world.legal_orders(anna).collect();"
        "assert!(orders.contains(&Order::act(anna, Ability::Hit, boris)));"
        "assert!(!orders.contains(&Order::act(anna, Ability::Hit, anna)));"
    )]
    pub fn legal_orders(&self, who: impl Into<Actor>) -> impl Iterator<Item = Order> {
        self.legal_orders_at(who.into(), core::iter::empty::<Point>())
    }

    /// The same, trying each ability that is aimed at a point at each of these, such as the squares of a board.
    pub fn legal_orders_at(
        &self,
        who: impl Into<Actor>,
        points: impl IntoIterator<Item: Into<Point>, IntoIter: Clone>,
    ) -> impl Iterator<Item = Order> {
        let (who, points) = (who.into(), points.into_iter());
        let choice = self.choice(who);
        let actor = self.view(who).filter(|_| choice.is_none());
        let grants = actor.into_iter().flat_map(|actor| {
            // An order tells grants of one ability apart only by their items.
            let key = |grant: AbilityView<'_>| (grant.ability(), grant.item());
            let is_first = move |&(place, grant): &(usize, AbilityView<'_>)| {
                actor.abilities().take(place).all(|older| key(older) != key(grant))
            };
            actor.abilities().enumerate().filter(is_first).map(|(_, grant)| grant)
        });
        let activations = grants.flat_map(move |grant| {
            let (ability, item, targeting) = (grant.ability(), grant.item(), grant.targeting());
            let through = move |aim: Aim| item.map_or(aim, |item| aim.through(item));
            let nothing = (targeting == Targeting::Nothing).then_some(Aim::NONE);
            let points = (targeting == Targeting::Point).then(|| points.clone()).into_iter().flatten();
            let tried = nothing.into_iter().chain(points.map(|point| Aim::at(point.into()))).map(through);
            let actors = (targeting == Targeting::Actor).then(|| self.targets_of(who, ability, item));
            let allowed = tried.filter(move |&aim| self.can(who, ability, aim).is_ok());
            let aims = allowed.chain(actors.into_iter().flatten().map(move |target| through(target.into())));
            aims.map(move |aim| Order::act(who, ability, aim))
        });
        choice.into_iter().flat_map(answers).chain(activations)
    }
}

fn answers(choice: Choice<'_>) -> impl Iterator<Item = Order> {
    let options = choice.options().count();
    let sets = (choice.fewest()..=choice.most()).flat_map(move |size| {
        // Without an allocator a list may be too long to hold, and so is no legal answer.
        let first = Some((0..size).collect::<Many<usize>>()).filter(|places| places.all().is_some());
        core::iter::successors(first, move |places| next_set(places, options))
    });
    sets.map(move |places| {
        let picks = choice.options().enumerate().filter(|(place, _)| places.binary_search(place).is_ok());
        Order::answer(choice.chooser(), picks.map(|(_, option)| option))
    })
}

/// The next set of as many places among so many options, in dictionary order.
fn next_set(places: &[usize], options: usize) -> Option<Many<usize>> {
    let moved = (0..places.len()).rfind(|&index| places[index] + places.len() - index < options)?;
    Some(places[..moved].iter().copied().chain(places[moved] + 1..).take(places.len()).collect())
}
