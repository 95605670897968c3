//! A quick, seeded run of each fuzz target.

mod text;
