//! Visiting every part of a tree, to read it or change it.

use super::tree::*;
use crate::source::Span;

/// What to do at each kind of part. The defaults only go on into it; a method that is written goes on by calling
/// [`Walk::walk_parts`].
pub trait Visitor: Sized {
    /// Any span, those of the parts below included.
    fn span(&mut self, _span: &mut Span) {}

    /// A field, or an item of a variant, is about to be walked.
    fn enter(&mut self, _field: &'static str) {}

    /// That field or item has been walked.
    fn leave(&mut self) {}

    /// Which variant the part at hand is, before its fields.
    fn variant(&mut self, _name: &'static str) {}

    /// A part that has none of its own: a number, a text, a flag or an operator.
    fn leaf(&mut self, _leaf: &dyn std::fmt::Debug) {}

    /// A name, a path's included.
    fn name(&mut self, name: &mut Name) {
        name.walk_parts(self);
    }

    /// A path, a dotted stat or a tag.
    fn path(&mut self, path: &mut Path) {
        path.walk_parts(self);
    }

    /// An expression.
    fn expr(&mut self, expr: &mut Expr) {
        expr.walk_parts(self);
    }

    /// A query's noun.
    fn noun(&mut self, noun: &mut Noun) {
        noun.walk_parts(self);
    }

    /// `PATH = VALUE`.
    fn assignment(&mut self, assignment: &mut Assignment) {
        assignment.walk_parts(self);
    }

    /// A step.
    fn step(&mut self, step: &mut Step) {
        step.walk_parts(self);
    }

    /// A `meta` line.
    fn meta(&mut self, meta: &mut Meta) {
        meta.walk_parts(self);
    }

    /// Its text.
    fn text(&mut self, text: &mut Text) {
        text.walk_parts(self);
    }

    /// A template.
    fn template(&mut self, template: &mut Template) {
        template.walk_parts(self);
    }

    /// The steps under one line. An ability's own steps are its lines, and aren't given here.
    fn body(&mut self, steps: &mut Vec<Step>) {
        steps.iter_mut().for_each(|step| step.walk(self));
    }
}

/// A part of a tree.
pub trait Walk: Sized {
    /// Shows each of its parts to the visitor.
    fn walk_parts(&mut self, visitor: &mut impl Visitor);

    /// Shows it to the visitor.
    fn walk(&mut self, visitor: &mut impl Visitor) {
        self.walk_parts(visitor);
    }

    /// Shows a list of it to the visitor.
    #[allow(clippy::ptr_arg, reason = "a visitor may change how many steps a body has")]
    fn walk_list(list: &mut Vec<Self>, visitor: &mut impl Visitor) {
        list.iter_mut().for_each(|item| item.walk(visitor));
    }
}

impl Walk for Span {
    fn walk_parts(&mut self, visitor: &mut impl Visitor) {
        visitor.span(self);
    }
}

impl<T: Walk> Walk for Vec<T> {
    fn walk_parts(&mut self, visitor: &mut impl Visitor) {
        T::walk_list(self, visitor);
    }
}

impl<T: Walk> Walk for Option<T> {
    fn walk_parts(&mut self, visitor: &mut impl Visitor) {
        if let Some(part) = self {
            part.walk(visitor);
        }
    }
}

impl<T: Walk> Walk for Box<T> {
    fn walk_parts(&mut self, visitor: &mut impl Visitor) {
        T::walk(self, visitor);
    }
}

impl<A: Walk, B: Walk> Walk for (A, B) {
    fn walk_parts(&mut self, visitor: &mut impl Visitor) {
        self.0.walk(visitor);
        self.1.walk(visitor);
    }
}

impl<L> Walk for Definition<L>
where
    Node<L>: Walk,
{
    fn walk_parts(&mut self, visitor: &mut impl Visitor) {
        let Definition { span, extent, doc: _, name, template, parent, of, lines, broken: _ } = self;
        span.walk(visitor);
        extent.walk(visitor);
        name.walk(visitor);
        template.walk(visitor);
        parent.walk(visitor);
        of.walk(visitor);
        lines.walk(visitor);
    }
}

impl Walk for Step {
    fn walk_parts(&mut self, visitor: &mut impl Visitor) {
        self.span.walk(visitor);
        self.kind.walk(visitor);
    }

    fn walk(&mut self, visitor: &mut impl Visitor) {
        visitor.step(self);
    }

    fn walk_list(list: &mut Vec<Self>, visitor: &mut impl Visitor) {
        visitor.body(list);
    }
}

fn walk_field(name: &'static str, part: &mut impl Walk, visitor: &mut impl Visitor) {
    visitor.enter(name);
    part.walk(visitor);
    visitor.leave();
}

macro_rules! leaves {
    ($($leaf:ty),*) => {$(
        impl Walk for $leaf {
            fn walk_parts(&mut self, visitor: &mut impl Visitor) {
                visitor.leaf(self);
            }
        }
    )*};
}

/// Every field is named, so a new one doesn't compile until it is walked too.
macro_rules! structs {
    ($($name:ty $(=> $hook:ident)? { $($field:ident)* })*) => {$(
        impl Walk for $name {
            fn walk_parts(&mut self, visitor: &mut impl Visitor) {
                let Self { $($field),* } = self;
                $(walk_field(stringify!($field), $field, visitor);)*
            }
            $(fn walk(&mut self, visitor: &mut impl Visitor) {
                visitor.$hook(self);
            })?
        }
    )*};
}

macro_rules! enums {
    ($($name:ty { $($variant:ident $(($($item:ident)*))? $({$($field:ident)*})?),* })*) => {$(
        impl Walk for $name {
            fn walk_parts(&mut self, visitor: &mut impl Visitor) {
                match self {$(
                    Self::$variant $(($($item),*))? $({$($field),*})? => {
                        visitor.variant(stringify!($variant));
                        $($(walk_field(stringify!($item), $item, visitor);)*)?
                        $($(walk_field(stringify!($field), $field, visitor);)*)?
                    }
                )*}
            }
        }
    )*};
}

leaves!(bool, u64, usize, f64, String, std::sync::Arc<str>, TimeUnit, UnaryOp, BinaryOp, AssignOp, TermOp);
leaves!(Hygiene, NounKind, ShapeKind, Keeping, ValueKind, NameKind, RenamedKind, Timers, Unread);

structs! {
    Name => name { text span hygiene }
    Path => path { segments span }
    Expr => expr { span kind }
    Noun => noun { kind word }
    Assignment => assignment { target member op value }
    Template => template { span extent lines doc name params defaults body broken }
    Meta => meta { key value }
    Text => text { span pieces }
    SheetUse { span name file }
    Node<Rank> { span kind }
    Node<Keeping> { span kind }
    Node<EffectLine> { span kind }
    Node<AbilityLine> { span kind }
    Node<ArchetypeLine> { span kind }
    Node<TableLine> { span kind }
    Node<NameKind> { span kind }
    Constant { span doc name value }
    Tally { name sums filter until }
    Choose { up_to count query by name body }
    Node<String> { span kind }
    Renaming { span kind old new }
    PlayStep { span kind }
    Call { name args from }
    WrittenQuery { span quantity noun of pile tags within shape except condition rank chaining using }
    TagTest { any having unless }
    Within { reach of }
    Shape { span kind size toward }
    Chaining { span reach from }
    Filter { span event pool from_pile to_pile of by tags when }
    Portion { amount tags }
    Apply { effect to from time stacks with once_per }
    Create { what at position credit with name }
    Branch { span condition body }
    Tags { also tags }
    Term { stat op value when category }
    Category { largest name }
    Rule { before filter stage order repeating body }
    Flies { motion pierce meets tags }
    Motion { speed range width homing fan returning }
    Fan { count over }
    TableLine { weight drawn }
    Declaration { span doc broken kind }
    Room { actors effects flights grants marks pauses }
    Stat { name by default min max whole fraction }
    Pool { name max drift keeping whole }
    Beside { before stage }
    TemplateUse { span name args }
    Play { span title steps }
    ExpectedEvent { count event of credited_to having amount }
    Origin { span word text }
}

enums! {
    ExprKind {
        Number(n), Time(n unit), Bool(b), Path(path), Unary(op inner), Binary(op left right), Call(call), Query(query),
        Member(family tag), Unread(unread), Point(x y), Error
    }
    Quantity { One, All, UpTo(count), Random(count), Top(count) }
    Rank { Nearest, Lowest(by), Highest(by) }
    StepKind {
        Deal { portions to by once_per }, Heal { amount tags to by once_per }, Gain { amount pool tags to },
        Lose { amount pool tags from }, Apply(apply), Remove { up_to stacks tag from given_by }, RemoveSelf,
        Revive { who at }, Raise { event of by at tags amount name }, Create(create), Destroy { who },
        Turn { who into with }, Move { who to }, RepeatUntil { condition at_most body }, Once { per actor body }, Delay { timers having of by },
        Choose(choose), Wait(time), Settle,
        Shuffle { pile using }, Set(assignment), Stop { who }, Reset { ability of by },
        Request { command who by behalf }, Activate { ability by at through free }, Place { who at },
        Let { name value }, If { branches otherwise }, Repeat { count body }, ForEach { query name index body },
        ForDraws { count distinct table using name body }, Scale(by), Add { amount portion }, Cap(at), Prevent,
        Mark(tag), Absorb { up_to from }, Convert { share from to }, Do(template), Broken { binds }
    }
    Position { Bottom(pile), Top(pile), Anywhere { pile using }, Before(other), After(other) }
    Created { Archetype(archetype), CopyOf(original) }
    Order { Key(key), Oldest(span) }
    ArchetypeLine {
        Tags(tags), Base { stat value }, Full(pools), Start { pool value }, Set { property value }, Has(names),
        Grants(names), Auto(names), Gives(names), Meta(meta)
    }
    EffectLine {
        Tags(tags), Var { name value holds }, Lasts(length), Stacks { up_to signed }, Again(again), PerSource,
        Term(term), Grants(names), Auto(names), Blocks { event tags when }, Each { filter removes }, EndsOn(filter),
        EndsOnFall, Aura { effect on every }, Falls { dies pool event }, PreventsDeath, Start(body),
        Every { period body }, Expire(body), End { having body }, Rule(rule), When { condition every body },
        While(condition), AbilityTerm { tag term }, Meta(meta)
    }
    Length { Time(time), Counted { count filter } }
    Again { Refreshes, Extends, Keeps, Longest, Restarts, Separate { up_to } }
    AbilityLine {
        Tags(tags), TargetOne(query), TargetPoint { within }, Requires { condition reason },
        Number { name value }, Meta(meta), Cost { amount pool from each_beat }, Every { period body },
        Cooldown { length charges shared from_activate kept_by_item }, Windup(time), Channel { length every }, Flies(flies),
        Start(body), End(body), Step(step)
    }
    MetaValue { Number(number), Text(text) }
    Piece { Words(words), Value(value) }
    Pierce { All, Count(count) }
    Item {
        Declaration(declaration), Define(definition), Extend(definition), Replace(definition), Template(template),
        ReplaceTemplate(template), Use(template), UseSheet(sheet), Renamed(renaming),
        Constant(constant), ReplaceConstant(constant)
    }
    DeclarationKind {
        Rate(rate), Room(room), Stat(stat), Pool(pool), Damage(pool), Tags { types names carried },
        Stages { names beside }, Events(names), Link { name global }, Allegiance(link), Property { name holds },
        Pile { name up_to gives open }, Tally(tally),
        Fact(name), Command(name), TiesDrawn, TimeExact, DeathsTogether, SummonsCredited,
        Radius(stat), Sight(stat), Pace(stat)
    }
    AnyDefinition { Effect(effect), Ability(ability), Archetype(archetype), Table(table) }
    TemplateBody { Typed(definition), Steps(steps), Value(value), Definitions(items) }
    PlayStepKind {
        Seed(seed), Make { name archetype at pile with }, Find { name what }, Act { tried actor ability at through },
        Stop { actor by }, ReportMeets { flight actor }, ReportEnds { flight }, Deal { amount to tags by },
        Heal { amount to tags by }, Gain { amount pool to }, Lose { amount pool from }, Step(step), Place(places),
        Fact { fact first second value }, Tick(count), Wait(time), WaitUntil { condition within }, Save,
        Row { id words }, Measure { name value }, KeepActing { actor ability at }, KeepGoing { actor to },
        Halt { actor }, Force { stream draws }, Repeat { count body }, RepeatUntil { condition at_most body },
        Bot { actor score depth }, Always(condition), Answer { actor picks }, Patch { paths catalog }, Replay { path through recording },
        Expect { what origin }, Broken { binds }
    }
    Sought { Archetype(name), Flight, Numbered { is_flight number }, Query(query) }
    Expectation {
        Done, Refused(reason), Has { actor tag has }, Alive { actor alive }, At { actor point },
        Can { actor ability at through refusal }, Event(event), Request { command about }, Fault(fault),
        Meta { key of actor text }, Dropped { name dropped }, Condition { condition tolerance }
    }
}
