//! The macro and the build step, used in the ways that break generated code.
#![deny(warnings)]

mod build_step;
mod comments;
mod every_input;
mod hostile_names;
mod in_macro_rules;
mod no_prelude;
mod plays;
mod sheets;
mod typed_names;
