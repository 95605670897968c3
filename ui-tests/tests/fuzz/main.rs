//! A quick, seeded run of each fuzz target. That of random catalogs is in the twin test.

mod carried;
mod save;
mod text;
