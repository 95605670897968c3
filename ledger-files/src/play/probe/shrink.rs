//! Taking out of a finding every order that it doesn't need.

use ledger_runtime::Order;

use super::walker::Walker;
use crate::play::bot::ability_of;

/// How many orders and ticks may be given to shrink one list.
const EFFORT: u64 = 50_000;

/// Leaves out each kind of order, and then runs of orders from long to short, for as long as `still_shows` gives a shorter list back.
pub(super) fn shrink(
    walker: &mut Walker<'_>,
    mut orders: Vec<Order>,
    mut still_shows: impl FnMut(&mut Walker<'_>, &[Order]) -> Option<Vec<Order>>,
) -> Vec<Order> {
    let (last, kind) = (walker.given + EFFORT, |order: &Order| (std::mem::discriminant(order), ability_of(order)));
    let mut tried = Vec::new();
    while let Some(next) = orders.iter().map(kind).find(|kind| !tried.contains(kind)).filter(|_| walker.given < last) {
        tried.push(next);
        let others: Vec<_> = orders.iter().filter(|order| kind(order) != next).cloned().collect();
        orders = still_shows(walker, &others).unwrap_or(orders);
    }
    let mut run = orders.len();
    while run > 0 {
        let (length, mut at) = (orders.len(), 0);
        while at < orders.len() && walker.given < last {
            let fewer = [&orders[..at], &orders[orders.len().min(at + run)..]].concat();
            walker.given += 1;
            match still_shows(walker, &fewer).filter(|shown| shown.len() < orders.len()) {
                Some(shown) => orders = shown,
                // Two orders may be needless only together, wherever they start.
                None => at += if run <= 4 { 1 } else { run },
            }
        }
        run = match run {
            1 if orders.len() < length => 2,
            ..=4 => run - 1,
            _ => run.div_ceil(2),
        };
    }
    orders
}
