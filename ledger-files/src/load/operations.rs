//! The instruction for each of the kernel's operations.

use ledger_runtime::internal::millionths;

use super::machine::Handler;
use super::words::{Arguments, Few, Write};
use crate::lower::op::Op;

/// In each, `k` is the kernel, `f` the frame, `a` the arguments and `c` the call.
macro_rules! operations {
    (|$k:ident, $f:ident, $a:ident, $c:ident| $($op:ident => $work:expr,)*) => {
        /// Each is a function of its own, so that a debug build's frame holds the temporaries of one operation, not of all.
        #[allow(unused_variables, unused_mut, reason = "each operation takes what it needs")]
        pub(super) fn handler(op: Op) -> Handler {
            match op {$(
                Op::$op => |$k, machine, instruction| {
                    let (mut $a, $c) = (Arguments::new(machine.registers, &instruction.operands), &mut machine.call);
                    let $f = $c.frame;
                    Write::write($work, machine.registers, instruction.to)
                },
            )*}
        }
    };
}

operations! { |k, f, a, c|
    Step => k.step(a.read()),
    Enter => { let code = c.code(); k.enter(f, c.event(), code) },
    Leave => k.leave(c.event()),
    EnterLeaf => { let code = c.code(); k.enter_leaf(f, c.event(), code) },
    LeaveLeaf => k.leave_leaf(c.event()),

    Add => k.add(a.read(), a.read()),
    Subtract => k.subtract(a.read(), a.read()),
    Multiply => k.multiply(a.read(), a.read()),
    Divide => k.divide(a.read(), a.read()),
    Chance => k.chance(a.read(), a.read()),
    Random => k.random(a.read(), a.read(), a.read()),

    Percent => millionths::percent(a.read()),
    Floor => millionths::floor(a.read()),
    Ceil => millionths::ceil(a.read()),
    RoundWhole => millionths::round_whole(a.read()),
    Min => millionths::min(a.read(), a.read()),
    Max => millionths::max(a.read(), a.read()),
    Clamp => millionths::clamp(a.read(), a.read(), a.read()),
    Equal => millionths::equal(a.read(), a.read()),
    Less => millionths::less(a.read(), a.read()),
    Abs => a.read::<f64>().abs(),
    Negate => -a.read::<f64>(),

    EventSubject => c.event().subject,
    EventCredit => c.event().credit,
    EventDealer => c.event().dealer,
    EventAmount => c.event().amount,
    EventExcess => c.event().excess,
    EventAbsorbed => c.event().absorbed,
    EventGrantSource => c.event().grant_source(),
    EventPortion => c.event().portion(a.read()),

    Source => k.source(f),
    Credit => k.credit(f),
    Stored => k.stored(a.read(), a.read(), a.read()),
    Linked => k.linked(a.read(), a.read()),
    Alive => k.alive(a.read()),
    Same => k.same(a.read(), a.read()),
    Matches => k.matches(a.read(), a.read()),
    Has => k.has(a.read(), a.read()),
    EventHas => k.event_has(c.event(), a.read()),
    Var => k.var(f, a.read()),
    OwnStacks => k.own_stacks(f),

    Deal => k.deal(f, a.read(), a.read(), a.read(), &a.read()),
    Heal => k.heal(f, a.read(), a.read(), &a.read()),
    Change => k.change(f, a.read(), a.read(), a.read(), &a.read::<Few<_>>(), &a.read(), &a.read::<Few<_>>()),

    Scale => k.scale(c.event(), a.read(), a.read()),
    AddAmount => k.add_amount(c.event(), a.read(), a.read()),
    Cap => k.cap(c.event(), a.read(), a.read()),
    SetAmount => k.set_amount(c.event(), a.read(), a.read()),
    Prevent => k.prevent(c.event()),
    Mark => k.mark(c.event(), a.read()),
    Absorb => k.absorb(f, c.event(), a.read(), a.read(), a.read()),

    Spend => k.spend(f, a.read()),
    EndSelf => k.end_self(f),
    CountDown => k.count_down(f, c.event()),

    Pow => k.pow(a.read(), a.read()),
    Sqrt => k.sqrt(a.read()),
    Roll => k.roll(a.read(), a.read(), a.read()),

    EventKind => c.event().kind,
    EventPool => c.event().pool,
    EventFromPile => c.event().from_pile,
    EventToPile => c.event().to_pile,
    EventTarget => c.event().target(),
    EventTargetSpot => c.event().target_spot(),

    Target => k.target(f),
    TargetSpot => k.target_spot(f),
    Candidate => k.candidate(),
    Global => k.global(a.read()),
    Keeper => k.keeper(a.read()),
    StoredTag => k.stored_tag(a.read(), a.read()),
    StoredArchetype => k.stored_archetype(a.read(), a.read()),
    StoredSpot => k.stored_spot(a.read(), a.read()),
    PlaceOf => k.place_of(a.read()),
    AreAllies => k.are_allies(a.read(), a.read()),
    AreEnemies => k.are_enemies(a.read(), a.read()),
    Side => k.side(a.read()),
    Stacks => k.stacks(a.read(), a.read(), a.read()),
    Left => k.left(a.read(), a.read(), a.read()),
    VarTotal => k.var_total(a.read(), a.read(), a.read(), a.read()),
    VarSpot => k.var_spot(f, a.read()),
    OwnLeft => k.own_left(f),
    OwnAge => k.own_age(f),
    Kept => k.kept(f, a.read()),
    Busy => k.busy(a.read(), a.read()),
    EndOf => k.end_of(a.read()),
    Fact => k.fact(a.read(), a.read(), a.read()),

    Stat => k.stat(a.read(), a.read()),
    Keep => k.keep(f, a.read(), a.read()),
    Cooldown => k.cooldown(a.read(), a.read()),
    Distance => k.distance(a.read(), a.read()),
    Seen => k.seen(a.read(), a.read()),
    Draws => k.draws(a.read(), a.read(), a.read(), a.read()),

    OnceDue => k.once_due(a.read(), a.read(), a.read()),
    OnceLanded => k.once_landed(a.read(), a.read()),
    BeginWith => k.begin_with(),
    With => k.with(a.read()),
    Apply => k.apply(f, a.read(), a.read(), &a.read()),
    Remove => k.remove(f, a.read(), a.read(), &a.read()),
    RemoveSelf => k.remove_self(f),
    Revive => k.revive(f, a.read(), a.read()),
    Raise => k.raise(f, a.read(), a.read(), a.read(), &a.read(), &a.read::<Few<_>>(), a.read()),
    Create => k.create(f, a.read(), a.read(), a.read(), a.read()),
    Destroy => k.destroy(f, a.read()),
    MoveTo => k.move_to(f, a.read(), a.read(), a.read(), a.read()),
    Shuffle => k.shuffle(a.read(), a.read(), a.read()),
    Place => k.place(f, a.read(), a.read()),
    SetBase => k.set_base(a.read(), a.read(), a.read()),
    SetLink => k.set_link(a.read(), a.read(), a.read()),
    SetGlobal => k.set_global(a.read(), a.read()),
    SetNumber => k.set_number(a.read(), a.read(), a.read()),
    SetId => k.set_id(a.read(), a.read(), a.read()),
    SetSpot => k.set_spot(a.read(), a.read(), a.read()),
    SetVar => k.set_var(f, a.read(), a.read()),
    SetVarSpot => k.set_var_spot(f, a.read(), a.read()),
    SetPool => k.set_pool(a.read(), a.read(), a.read()),
    Stop => k.stop(f, a.read()),
    Reset => k.reset(a.read(), a.read(), a.read()),
    Request => k.request(a.read(), a.read(), a.read(), a.read()),
    Activate => k.activate(&a.read()),

    AbsorbVar => k.absorb_var(f, c.event(), a.read(), a.read(), a.read()),
    Convert => k.convert(c.event(), a.read(), a.read(), a.read()),
}
