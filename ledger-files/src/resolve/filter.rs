//! Filters: which events a line hears.

use super::Resolver;
use super::name_query::tag_test;
use super::scope::{Aimed, Context};
use crate::diagnostic::Mistake;
use crate::model::*;
use crate::syntax::tree::{self, Length, Name, Path};

pub(super) const CLAUSE_OF_ANOTHER_EVENT: Mistake = Mistake {
    id: "L0306",
    name: "clause-of-another-event",
    explanation: "This clause asks for something that the event never has. Only a change names a pool, only Move has a \
        pile to come from or go to, and an effect's 'end' can ask only for one of the four End. tags.",
    wrong: "pool Mana max 10\nstat Casts\neffect Counting\n  after Commit Mana of holder\n    set holder.Casts += 1\n",
    right: "pool Mana max 10\nstat Casts\neffect Counting\n  after Cost Mana of holder\n    set holder.Casts += 1\n",
};

impl Resolver<'_> {
    pub(super) fn filter(&mut self, context: Context, filter: &tree::Filter) -> Option<Filter> {
        let context = context.hearing();
        self.whole(|this| {
            let event = this.event(&filter.event);
            let is_change = event.is_none_or(Event::is_change);
            let is_move = event.is_none_or(|event| event == Event::Move);
            let pool = this.only_if(is_change, filter, &filter.pool, "a change, such as Damage or Cost,");
            let from_pile = this.only_if(is_move, filter, &filter.from_pile, "Move");
            let to_pile = this.only_if(is_move, filter, &filter.to_pile, "Move");
            let (of, by) = (this.whom(context, &filter.of), this.whom(context, &filter.by));
            let tags = this.tag_test(&filter.tags);
            let when = this.when(context, &filter.when);
            Some(Filter { span: filter.span, event: event?, pool, from_pile, to_pile, of: of?, by: by?, tags, when })
        })
    }

    /// The pool or pile of a clause that only some `events` have.
    fn only_if<I: Id>(&mut self, has: bool, filter: &tree::Filter, name: &Option<Name>, events: &str) -> Option<I> {
        let name = name.as_ref()?;
        if has {
            return self.lookup(name);
        }
        let message = format!("{} has no {word}: only {events} names a {word}", filter.event, word = I::WORD);
        let help = match self.names.get::<TagId>(name.as_str()) {
            Some(_) => format!("to ask for the tag, write 'having {name}' after any 'of' and 'by'"),
            None => format!("drop the {}", I::WORD),
        };
        self.refuse(CLAUSE_OF_ANOTHER_EVENT.at(name.span, message).with_help(help))
    }

    fn whom(&mut self, context: Context, path: &Option<Path>) -> Option<Whom> {
        let Some(path) = path else { return Some(Whom::Anyone) };
        Some(match path.single().map(Name::as_str) {
            Some("anyone") => Whom::Anyone,
            Some("holder") => Whom::Holder,
            Some("ally" | "allies") => Whom::Ally,
            Some("enemy" | "enemies") => Whom::Enemy,
            _ => Whom::Actor(self.formula_with(context, |this| this.actor(path))?),
        })
    }

    pub(super) fn tag_test(&mut self, test: &tree::TagTest) -> TagTest {
        tag_test(test, self.tags(&test.having), self.tags(&test.unless))
    }

    /// A lifetime or a cooldown.
    pub(super) fn duration(&mut self, context: Context, length: &Length) -> Option<Duration> {
        match length {
            Length::Time(time) => self.formula(context, time, Kind::Time).map(Duration::Time),
            Length::Counted { count, filter } => {
                let count = self.formula(context, count, Kind::Number);
                let filter = self.filter(Context { target: Aimed::Past, ..context }, filter);
                Some(Duration::Events { count: count?, filter: Box::new(filter?) })
            }
        }
    }
}
