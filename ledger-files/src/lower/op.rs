//! The operations that code calls, and the values it builds for them. The kernel says what each means.

use super::code::Type;

/// How a call is spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    /// `k.NAME(…)`, on `&self`.
    Kernel,
    /// `k.NAME(…)`, on `&mut self`.
    KernelMut,
    /// `millionths::NAME(…)`.
    Maths,
    /// `f64::NAME(…)`.
    Float,
    /// `-ARGUMENT`.
    Minus,
    /// `e.NAME`.
    EventField,
    /// `e.NAME(…)`.
    EventMethod,
}

macro_rules! ops {
    ($($op:ident $callee:ident $name:literal $gives:ident,)*) => {
        /// An operation of the kernel.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Op {
            $(#[doc = concat!("`", $name, "`.")] $op,)*
        }

        impl Op {
            /// What it is called on.
            pub fn callee(self) -> Callee {
                match self { $(Self::$op => Callee::$callee,)* }
            }

            /// Its name in Rust.
            pub fn name(self) -> &'static str {
                match self { $(Self::$op => $name,)* }
            }

            /// What it gives.
            pub fn gives(self) -> Type {
                match self { $(Self::$op => Type::$gives,)* }
            }
        }
    };
}

ops! {
    Step KernelMut "step" Bool,
    Enter KernelMut "enter" Bool,
    Leave KernelMut "leave" Nothing,
    EnterLeaf KernelMut "enter_leaf" Bool,
    LeaveLeaf KernelMut "leave_leaf" Nothing,
    Spend KernelMut "spend" Nothing,
    EndSelf KernelMut "end_self" Nothing,
    CountDown KernelMut "count_down" Nothing,

    Add KernelMut "add" Number,
    Subtract KernelMut "subtract" Number,
    Multiply KernelMut "multiply" Number,
    Divide KernelMut "divide" Number,
    Pow KernelMut "pow" Number,
    Sqrt KernelMut "sqrt" Number,
    Chance KernelMut "chance" Bool,
    Random KernelMut "random" Number,
    Roll KernelMut "roll" Number,

    Percent Maths "percent" Number,
    Floor Maths "floor" Number,
    Ceil Maths "ceil" Number,
    RoundWhole Maths "round_whole" Number,
    Min Maths "min" Number,
    Max Maths "max" Number,
    Clamp Maths "clamp" Number,
    Equal Maths "equal" Bool,
    Less Maths "less" Bool,

    Abs Float "abs" Number,

    Negate Minus "negate" Number,

    EventKind EventField "kind" Id,
    EventSubject EventField "subject" Actor,
    EventCredit EventField "credit" Actor,
    EventDealer EventField "dealer" Actor,
    EventPool EventField "pool" Id,
    EventAmount EventField "amount" Number,
    EventExcess EventField "excess" Number,
    EventAbsorbed EventField "absorbed" Number,
    EventFromPile EventField "from_pile" Id,
    EventToPile EventField "to_pile" Id,

    EventTarget EventMethod "target" Actor,
    EventTargetSpot EventMethod "target_spot" Spot,
    EventGrantSource EventMethod "grant_source" Actor,
    EventPortion EventMethod "portion" Number,

    Source Kernel "source" Actor,
    Credit Kernel "credit" Actor,
    Target Kernel "target" Actor,
    TargetSpot Kernel "target_spot" Spot,
    Candidate Kernel "candidate" Actor,
    Stored Kernel "stored" Number,
    Linked Kernel "linked" Actor,
    Global Kernel "global" Actor,
    Keeper Kernel "keeper" Actor,
    StoredTag Kernel "stored_tag" Tag,
    StoredArchetype Kernel "stored_archetype" Archetype,
    StoredSpot Kernel "stored_spot" Spot,
    PlaceOf Kernel "place_of" Spot,
    Alive Kernel "alive" Bool,
    Same Kernel "same" Bool,
    Matches Kernel "matches" Bool,
    AreAllies Kernel "are_allies" Bool,
    AreEnemies Kernel "are_enemies" Bool,
    Side Kernel "side" Actor,
    Has Kernel "has" Bool,
    EventHas Kernel "event_has" Bool,
    Stacks Kernel "stacks" Number,
    Left Kernel "left" Number,
    VarTotal Kernel "var_total" Number,
    Var Kernel "var" Number,
    VarSpot Kernel "var_spot" Spot,
    OwnStacks Kernel "own_stacks" Number,
    OwnLeft Kernel "own_left" Number,
    OwnAge Kernel "own_age" Number,
    Kept Kernel "kept" Word,
    Busy Kernel "busy" Bool,
    EndOf Kernel "end_of" End,
    Fact Kernel "fact" Number,

    Stat KernelMut "stat" Number,
    Keep KernelMut "keep" Nothing,
    Cooldown KernelMut "cooldown" Number,
    Distance KernelMut "distance" Number,
    Seen KernelMut "seen" Bool,
    Draws KernelMut "draws" Draws,

    Deal KernelMut "deal" Nothing,
    Heal KernelMut "heal" Nothing,
    Change KernelMut "change" Nothing,
    OnceDue KernelMut "once_due" Bool,
    OnceLanded KernelMut "once_landed" Nothing,
    BeginWith KernelMut "begin_with" With,
    With KernelMut "with" Nothing,
    Apply KernelMut "apply" Nothing,
    Remove KernelMut "remove" Nothing,
    RemoveSelf KernelMut "remove_self" Nothing,
    Revive KernelMut "revive" Nothing,
    Raise KernelMut "raise" Nothing,
    Create KernelMut "create" Actor,
    Destroy KernelMut "destroy" Nothing,
    MoveTo KernelMut "move_to" Nothing,
    Shuffle KernelMut "shuffle" Nothing,
    Place KernelMut "place" Nothing,
    SetBase KernelMut "set_base" Nothing,
    SetLink KernelMut "set_link" Nothing,
    SetGlobal KernelMut "set_global" Nothing,
    SetNumber KernelMut "set_number" Nothing,
    SetId KernelMut "set_id" Nothing,
    SetSpot KernelMut "set_spot" Nothing,
    SetVar KernelMut "set_var" Nothing,
    SetVarSpot KernelMut "set_var_spot" Nothing,
    SetPool KernelMut "set_pool" Nothing,
    Stop KernelMut "stop" Nothing,
    Reset KernelMut "reset" Nothing,
    Request KernelMut "request" Nothing,
    Activate KernelMut "activate" Outcome,

    Scale KernelMut "scale" Nothing,
    AddAmount KernelMut "add_amount" Nothing,
    Cap KernelMut "cap" Nothing,
    SetAmount KernelMut "set_amount" Nothing,
    Prevent KernelMut "prevent" Nothing,
    Mark KernelMut "mark" Nothing,
    Absorb KernelMut "absorb" Nothing,
    AbsorbVar KernelMut "absorb_var" Nothing,
    Convert KernelMut "convert" Nothing,
}

/// How a built value is spelled. Paths are in the runtime's `internal`, but for `Option`'s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// `PATH`.
    Unit(&'static str),
    /// `PATH(…)`.
    Tuple(&'static str),
    /// `PATH { FIELD: …, … }`.
    Struct(&'static str, &'static [&'static str]),
    /// `[…]`.
    Array,
}

macro_rules! forms {
    ($($form:ident $spelling:expr,)*) => {
        /// A value that is built to be an argument.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs, reason = "its spelling says what each is")]
        pub enum Form {
            $($form,)*
        }

        impl Form {
            /// How Rust spells it.
            pub fn spelling(self) -> Spelling {
                use Spelling::{Array, Struct, Tuple, Unit};
                match self { $(Self::$form => $spelling,)* }
            }
        }
    };
}

forms! {
    None Unit("Option::None"),
    Some Tuple("Option::Some"),
    Array Array,
    EndAt Tuple("End::at"),
    Portion Struct("Portion", &["amount", "kind"]),
    Applying Struct("Applying", &["from", "time", "stacks", "with"]),
    Removing Struct("Removing", &["up_to", "stacks", "given_by"]),
    Activating Struct("Activating", &["caster", "ability", "target", "spot", "through", "free"]),
    BornNowhere Unit("Birthplace::Nowhere"),
    BornAt Tuple("Birthplace::At"),
    BornIn Tuple("Birthplace::In"),
    SetNumber Tuple("Setting::Number"),
    SetAdd Tuple("Setting::Add"),
    SetLink Tuple("Setting::Link"),
    SetId Tuple("Setting::Id"),
    SetSpot Tuple("Setting::Spot"),
}
