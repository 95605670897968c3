//! What could run after a body has paused.

use super::Summary;
use crate::model::{Item, Model, Step, StepKind};

/// Calls `visit` with each outermost step or expression among these steps that could run after one of them pauses.
pub(crate) fn after_pauses<'m>(model: &Model, steps: &'m [Step], visit: &mut dyn FnMut(Item<'m>)) {
    let Some(first) = steps.iter().position(|step| Summary::of(model, Item::Step(step)).pauses > 0) else { return };
    let kind = &steps[first].kind;
    if let StepKind::If { branches, otherwise } = kind {
        branches
            .iter()
            .map(|branch| &branch.steps)
            .chain([otherwise])
            .for_each(|steps| after_pauses(model, steps, visit));
    } else if let StepKind::Once(once) = kind {
        after_pauses(model, &once.steps, visit);
    } else {
        // A loop's next turn comes after the pause in this one, and the steps of a `choose` come after its own.
        if let StepKind::RepeatUntil { condition, .. } = kind {
            visit(Item::Expr(condition));
        }
        Item::Step(&steps[first]).children(&mut |child| {
            if let Item::Step(_) = child {
                visit(child);
            }
        });
    }
    steps[first + 1..].iter().for_each(|step| visit(Item::Step(step)));
}
