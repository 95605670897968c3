//! Running bodies and moments: what every other part of the kernel stands on.

pub(super) mod answer;
pub(super) mod arithmetic;
pub(super) mod audit;
pub(super) mod body;
pub(super) mod draw;
pub(super) mod fault;
pub(super) mod frame;
pub(super) mod name_query;
pub(super) mod names;
pub(super) mod observer;
pub(super) mod points;
pub(super) mod rebuild;
pub(super) mod records;
pub(super) mod rigged;
pub(super) mod rules;
pub(super) mod scratch;
pub(super) mod settle;
pub(super) mod stored;
pub(super) mod text;
pub(super) mod turns;
