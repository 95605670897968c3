//! The instruction for each of the kernel's operations, made from its row.

use ledger_runtime::internal::millionths;

use super::machine::Handler;
use super::words::{Arguments, Few, Write};
use crate::model::op::{Op, operations};

/// One argument: `a` has the operands, and `c` is the running call.
macro_rules! argument {
    (Frame, $a:ident, $c:ident, $frame:ident, $code:ident) => {
        $frame
    };
    (Code, $a:ident, $c:ident, $frame:ident, $code:ident) => {
        $code
    };
    (Event, $a:ident, $c:ident, $frame:ident, $code:ident) => {
        $c.event()
    };
    (Borrowed, $a:ident, $c:ident, $frame:ident, $code:ident) => {
        &$a.read()
    };
    (List, $a:ident, $c:ident, $frame:ident, $code:ident) => {
        &$a.read::<Few<_>>()
    };
    ($by_value:ident, $a:ident, $c:ident, $frame:ident, $code:ident) => {
        $a.read()
    };
}

macro_rules! call {
    (Maths::$method:ident($($argument:expr),*), $k:ident, $c:ident, $machine:ident, $instruction:ident) => {
        millionths::$method($($argument),*)
    };
    (EventField::$field:ident(), $k:ident, $c:ident, $machine:ident, $instruction:ident) => {
        $c.event().$field
    };
    (EventMethod::$method:ident($($argument:expr),*), $k:ident, $c:ident, $machine:ident, $instruction:ident) => {
        $c.event().$method($($argument),*)
    };
    (Turns::$method:ident($state:expr), $k:ident, $c:ident, $machine:ident, $instruction:ident) => {{
        let mut state = $state;
        let next = $k.$method(&mut state);
        Write::write(state, $machine.registers, $instruction.operands[0].register);
        next
    }};
    ($kernel:ident::$method:ident($($argument:expr),*), $k:ident, $c:ident, $machine:ident, $instruction:ident) => {
        $k.$method($($argument),*)
    };
}

macro_rules! handlers {
    ($($op:ident $($function:literal)? = $callee:ident::$method:ident($($takes:ident),*) -> $gives:ident $does:expr;)*) => {
        /// Each is a function of its own, so that a debug build's frame holds the temporaries of one operation, not of all.
        #[allow(unused_variables, unused_mut, reason = "each operation takes what it needs")]
        pub(super) fn handler(op: Op) -> Handler {
            match op {$(
                Op::$op => |k, machine, instruction| {
                    let (mut a, c) = (Arguments::new(machine.registers, &instruction.operands), &mut machine.call);
                    let (frame, code) = (c.frame, c.code);
                    let result = call!($callee::$method($(argument!($takes, a, c, frame, code)),*), k, c, machine, instruction);
                    Write::write(result, machine.registers, instruction.to)
                },
            )*}
        }
    };
}

operations!(handlers);
