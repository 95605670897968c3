//! The parts of the kernel that keep track of things, held to what working them out afresh gives.

mod autos;
mod choices;
mod following;
mod points;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;
