//! The table of forms. Each statement's row is beside the code that reads it, in `parse/`; the parser picks a row by
//! the first words of its spelling, and ends a list of tags at the spelling's other words.

use super::parse;

/// Where a form may be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Context {
    /// At the top level of a catalog.
    Catalog,
    /// Under an archetype.
    Archetype,
    /// Under an effect.
    Effect,
    /// Under an ability, beside its steps.
    Ability,
    /// Under a table.
    Table,
    /// In any body.
    Step,
    /// Inside other forms, which name it in capitals.
    Part,
    /// In an expression.
    Function,
    /// At the top level of a play's file.
    PlayFile,
    /// Under a `play` or `setup`.
    Play,
    /// Above any line.
    Anywhere,
}

impl Context {
    /// As in "goes under an effect".
    pub fn place(self) -> &'static str {
        match self {
            Context::Catalog => "at the top level of a catalog",
            Context::Archetype => "under an archetype",
            Context::Effect => "under an effect",
            Context::Ability => "under an ability",
            Context::Table => "under a table",
            Context::Step => "among the steps of an ability or a rule",
            Context::Part => "inside other forms",
            Context::Function => "in an expression",
            Context::PlayFile => "at the top level of a .play file",
            Context::Play => "among the steps of a play",
            Context::Anywhere => "above any line",
        }
    }
}

/// One way to write something.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Form {
    /// Where it may be written.
    pub context: Context,
    /// CAPITALS are filled in, `[ ]` is optional, `…` repeats and `|` separates choices.
    pub spelling: &'static str,
    /// What it does, in one line.
    pub meaning: &'static str,
    /// Its words that a catalog's own names hide. They end no list of tags just by being there, and a value template
    /// may have such a function's name.
    hideable: &'static [&'static str],
}

impl Form {
    pub(super) const fn new(context: Context, spelling: &'static str, meaning: &'static str) -> Self {
        Self { context, spelling, meaning, hideable: &[] }
    }

    pub(super) const fn hideable(self, hideable: &'static [&'static str]) -> Self {
        Self { hideable, ..self }
    }

    /// Whether a catalog's own name, spelled as this word of the form, hides it.
    pub fn is_hideable(&self, word: &str) -> bool {
        self.hideable.contains(&word)
    }

    /// Whether this is the name of a built-in function that no template or parameter hides.
    pub(crate) fn is_fixed_function(name: &str) -> bool {
        Self::function(name).is_some_and(|form| !form.is_hideable(name))
    }

    /// Every form, context by context.
    pub fn all() -> Vec<&'static Form> {
        let mut all: Vec<_> =
            parse::statements().chain([&QUERY, &TOP, &NAMES, &FILTERS, &FILTER, &ALLOW]).chain(FUNCTIONS).collect();
        all.sort_by_key(|form| form.context);
        all
    }

    /// The keywords that it starts with; none, for a term or a table's line.
    pub fn lead(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.spelling.split(' ').take_while(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()))
    }

    /// All its keywords, in order.
    pub fn keywords(&self) -> impl Iterator<Item = &'static str> + use<> {
        let words = self.spelling.split(|c: char| !c.is_ascii_alphabetic());
        words.filter(|word| word.starts_with(|c: char| c.is_ascii_lowercase()))
    }

    /// The form of a `before` rule, or of an `after` one.
    pub(crate) fn rule(before: bool) -> &'static Form {
        let word = if before { "before" } else { "after" };
        parse::statements().find(|form| form.lead().next() == Some(word)).unwrap_or(&FILTER)
    }

    /// The names of the built-in functions.
    pub(crate) fn function_names() -> impl Iterator<Item = &'static str> {
        FUNCTIONS.iter().filter_map(|form| form.spelling.split('(').next())
    }

    /// The built-in function of this name.
    pub fn function(name: &str) -> Option<&'static Form> {
        FUNCTIONS.iter().find(|form| form.spelling.strip_prefix(name).is_some_and(|rest| rest.starts_with('(')))
    }
}

/// Words that are never a name.
pub const RESERVED: &[&str] = &[
    "holder", "source", "credit", "target", "self", "event", "world", "it", "none", "one", "all", "up", "top", "not",
    "and", "or", "true", "false",
];

/// Words that end a list of tags in every form, so that no tag or pool may be spelled as one.
pub(crate) const ENDS_TAGS: &[&str] = &[
    "to", "from", "of", "by", "at", "in", "as", "for", "with", "when", "where", "having", "unless", "within", "except",
    "using",
];

pub(super) static ALLOW: Form =
    Form::new(Context::Anywhere, "allow ID", "Silences a warning for the next line and all under it");

pub(super) static QUERY: Form = Form::new(
    Context::Part,
    "one|all|up to COUNT|COUNT random actors|others|allies|enemies [of PATH] [in PATH.PILE] FILTERS \
     [chaining EXPR from PATH] [using STREAM]",
    "A QUERY, which finds actors; a WHO is a query or a path",
);

pub(super) static TOP: Form =
    Form::new(Context::Part, "top [COUNT] of PATH.PILE FILTERS", "A QUERY for the first actors in a pile that pass");

pub(super) static NAMES: Form = Form::new(
    Context::Part,
    "one|all|up to COUNT|COUNT random archetypes|abilities|effects|tags [of PATH|FAMILY] [having [any] TAG…] \
     [unless TAG…] [where COND] [lowest EXPR|highest EXPR] [using STREAM]",
    "A QUERY that finds names: definitions, an actor's abilities or effects, or the tags of a `stat … by`",
)
.hideable(&["archetypes", "abilities", "effects", "tags"]);

pub(super) static FILTERS: Form = Form::new(
    Context::Part,
    "[having [any] TAG…] [unless TAG…] [within EXPR [of PATH]] [in cone DEGREES|line WIDTH toward PATH] [except PATH] \
     [where COND] [nearest|lowest EXPR|highest EXPR]",
    "The FILTERS of a query or a target, where `it` is the actor being tried",
);

pub(super) static FILTER: Form = Form::new(
    Context::Part,
    "EVENT [POOL] [from PILE] [to PILE] [of WHOM] [by WHOM] [having [any] TAG…] [unless TAG…] [when COND]",
    "A FILTER, which picks events; WHOM is a path, `anyone`, `ally` or `enemy`",
);

const fn function(spelling: &'static str, meaning: &'static str) -> Form {
    Form::new(Context::Function, spelling, meaning)
}

static FUNCTIONS: &[Form] = &[
    function("if(COND, A, B)", "A if the condition holds, else B"),
    function("min(A, …)", "The least"),
    function("max(A, …)", "The greatest"),
    function("clamp(X, LO, HI)", "X, kept between two bounds"),
    function("abs(X)", "X without its sign"),
    function("floor(X)", "X rounded down"),
    function("ceil(X)", "X rounded up"),
    function("round(X)", "The nearest whole number, halves away from zero"),
    function("sqrt(X)", "The square root"),
    function("pow(A, B)", "A to the power B"),
    function("has(WHO|NAME|event, TAG)", "Whether an actor, a definition or the event has a tag"),
    function("alive(WHO)", "Whether an actor is still in the world, fallen or not"),
    function("busy(WHO [, TAG])", "Whether a windup or channel, with that tag, is running"),
    function("seen(WHO, WHO)", "Whether the first one's side sees the second"),
    function("spots(WHO, WHO)", "Whether the first one itself sees the second").hideable(&["spots"]),
    function("stacks(WHO, EFFECT [from PATH])", "The stacks held, over all instances or one source's"),
    function("left(WHO, EFFECT [from PATH])", "The longest time that an instance has left"),
    function("value(WHO, EFFECT.VAR [from PATH])", "A var, summed over the instances held"),
    function("cooldown(WHO, ABILITY)", "How long until the ability is ready"),
    function("paid(POOL)", "What this activation's cost came to"),
    function("base(WHO.STAT)", "A stat before any term"),
    function("count(QUERY)", "How many a query finds; `all` may be left out"),
    function("sum(QUERY, EXPR)", "A total over all that is found, each of which is `it`"),
    function("distance(WHO, WHO)", "How far apart two places are"),
    function("fact(FACT, WHO, WHO)", "The game's answer about two actors"),
    function("pick(N, A, …)", "The Nth of the rest, counting from 1").hideable(&["pick"]),
    function("mod(A, B)", "What is left of A when B is taken out as often as it goes").hideable(&["mod"]),
    function("now()", "The clock, as a time").hideable(&["now"]),
    function("index(WHO)", "Its position in its pile, from 1 at the top, or 0").hideable(&["index"]),
    function("kept(WHO, PILE)", "Whether it is in a pile of that name").hideable(&["kept"]),
    function("previous(WHO.TALLY)", "What a tally had come to at its last `until` event").hideable(&["previous"]),
    function("choosing(WHO)", "Whether it has a choice open").hideable(&["choosing"]),
    function("beat()", "Which beat of a channel or an `every` this is, from 1").hideable(&["beat"]),
    function("point(X, Y)", "That point").hideable(&["point"]),
    function("toward(A, B, DISTANCE [, DEGREES])", "The point that far from A towards B, turned anticlockwise")
        .hideable(&["toward"]),
    function("chance(P [, STREAM])", "Draws true or false"),
    function("random(LO, HI [, STREAM])", "Draws a number from LO up to HI"),
    function("roll(COUNT, SIDES [, STREAM])", "Draws a sum of dice"),
];
