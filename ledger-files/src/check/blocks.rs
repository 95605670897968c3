//! The lists of steps inside a body, for passes that ask what surely runs after what.

use crate::analysis::Summary;
use crate::model::{Model, Step, StepKind};

/// The lists of steps right under a step.
pub(super) fn under(step: &Step) -> Vec<&[Step]> {
    match &step.kind {
        StepKind::If { branches, otherwise } => {
            branches.iter().map(|branch| &branch.steps[..]).chain([&otherwise[..]]).collect()
        }
        StepKind::Repeat(_, steps)
        | StepKind::RepeatUntil { steps, .. }
        | StepKind::ForEach { steps, .. }
        | StepKind::ForDraws { steps, .. } => vec![steps],
        StepKind::Once(once) => vec![&once.steps],
        StepKind::Choose(choose) => vec![&choose.steps],
        _ => Vec::new(),
    }
}

/// Calls `visit` with these steps, and with each list of steps under them at any depth.
pub(super) fn each<'m>(steps: &'m [Step], visit: &mut dyn FnMut(&'m [Step])) {
    visit(steps);
    steps.iter().flat_map(under).for_each(|inner| each(inner, visit));
}

/// Whether this step, or one under it, pauses.
pub(super) fn may_pause(model: &Model, step: &Step) -> bool {
    Summary::of_steps(model, std::slice::from_ref(step)).pauses > 0
}
