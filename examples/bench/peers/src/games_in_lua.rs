//! `brawl` and `search`, wholly in LuaJIT.

use ledger_bench::{Totals, Trial};
use mlua::{Function, Lua};

/// A script that returns two functions: one runs a round, and the other gives the total of a name.
pub struct Game {
    run: Function,
    total: Function,
    totals: &'static [&'static str],
    /// The functions work only while it lives.
    _lua: Lua,
}

pub fn brawl() -> Game {
    Game::new(include_str!("brawl.lua"), &["health", "shield", "mana"])
}

pub fn search() -> Game {
    Game::new(include_str!("search.lua"), &["scores"])
}

impl Game {
    fn new(script: &str, totals: &'static [&'static str]) -> Self {
        let lua = Lua::new();
        let (run, total) = lua.load(script).call(()).expect("the script is sound");
        Self { run, total, totals, _lua: lua }
    }
}

impl Trial for Game {
    fn run(&mut self) {
        self.run.call::<()>(()).expect("the script is sound");
    }

    fn totals(&self) -> Totals {
        self.totals.iter().map(|&name| (name, self.total.call(name).expect("the script is sound"))).collect()
    }
}
