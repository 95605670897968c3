//! What can be found only by looking at a whole catalog: refusals, and warnings about what can't mean what it says.
//!
//! Each pass is one file, which declares its mistakes beside the code that finds them. None may take time that grows
//! faster than the catalog, or recurse over it.

mod aura_cycles;
mod before_rule;
mod blocks;
mod categories;
mod deep_stats;
mod destroyed_gift;
mod dropped_tags;
mod end_reasons;
mod ended_pause;
mod event_tags;
mod gift_source;
mod grant_guard;
mod item_cooldown;
mod mourners;
mod order_rules;
mod percents;
mod pile_top;
mod prevent_absorb;
mod request_holder;
mod rounded_haste;
mod rule_index;
pub(crate) mod rust_names;
mod stat_cycles;
mod stopped_by;
mod summon_credit;
#[cfg(test)]
mod tests;
mod unfollowed;
mod unheard_raise;
mod wording;

#[cfg(feature = "report")]
pub(crate) use wording::list;

use crate::analysis::Followed;
use crate::diagnostic::{Diagnostics, Mistake};
use crate::model::Model;
use crate::source::Sources;
use before_rule::BeforeRule;

/// Every mistake that these passes find.
pub(crate) const MISTAKES: &[&Mistake] = &[
    &order_rules::UNORDERED_RULES,
    &stat_cycles::STAT_CYCLE,
    &aura_cycles::AURA_CYCLE,
    &unfollowed::UNSAMPLED_AURA,
    &unfollowed::UNSAMPLED_WHEN,
    &unfollowed::UNFOLLOWED_MAX,
    &categories::MIXED_CATEGORY,
    &deep_stats::STATS_TOO_DEEP,
    &unfollowed::UNFOLLOWED_WHILE,
    &rust_names::SAME_IN_RUST,
    &end_reasons::END_NEVER_GIVEN,
    &event_tags::TAG_NEVER_RAISED,
    &event_tags::TAG_NEVER_DEALT,
    &event_tags::TAG_NEVER_ON_CHANGE,
    &event_tags::TAGS_NEVER_TOGETHER,
    &gift_source::GIFT_SOURCE,
    &prevent_absorb::PREVENT_AFTER_ABSORB,
    &pile_top::OWN_PILE_TOP,
    &dropped_tags::TEMPLATE_TAGS_DROPPED,
    &grant_guard::GUARD_THROUGH_NO_GRANT,
    &request_holder::PUSHES_ITSELF,
    &stopped_by::STOPPED_BY_SOURCE,
    &percents::FLAT_ADD,
    &percents::PERCENT_OF_ZERO,
    &order_rules::UNORDERED_PACKAGES,
    &unheard_raise::NOT_REPEATING,
    &ended_pause::ENDED_BEFORE_PAUSE,
    &destroyed_gift::DESTROYED_GIFT,
    &rounded_haste::HASTE_ROUNDED_AWAY,
    &mourners::MOURNER_GOES_FIRST,
    &summon_credit::SUMMON_NOT_CREDITED,
    &item_cooldown::COOLDOWN_LOST_WITH_ITEM,
];

/// What every pass may read.
struct Catalog<'m> {
    model: &'m Model,
    sources: &'m Sources,
    followed: Followed<'m>,
    /// The `before` rules whose order can matter, in definition order.
    before_rules: Vec<BeforeRule<'m>>,
}

/// Runs every pass.
pub(crate) fn run(model: &Model, sources: &Sources, diagnostics: &mut Diagnostics) {
    let catalog =
        Catalog { model, sources, followed: Followed::of(model), before_rules: BeforeRule::all(model, sources) };
    let passes = [
        stat_cycles::check,
        deep_stats::check,
        aura_cycles::check,
        unfollowed::check,
        categories::check,
        rust_names::check,
        order_rules::check,
        end_reasons::check,
        event_tags::check,
        gift_source::check,
        prevent_absorb::check,
        pile_top::check,
        dropped_tags::check,
        grant_guard::check,
        request_holder::check,
        stopped_by::check,
        percents::check,
        unheard_raise::check,
        ended_pause::check,
        destroyed_gift::check,
        rounded_haste::check,
        mourners::check,
        summon_credit::check,
        item_cooldown::check,
    ];
    for pass in passes {
        pass(&catalog, diagnostics);
    }
}
