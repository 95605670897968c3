#![allow(missing_docs)]
pub struct Kernel<'a>(&'a ());
pub struct Frame<'a>(&'a ());
pub struct Event<'a>(&'a ());
pub struct Query;
