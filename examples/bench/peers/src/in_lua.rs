//! `hit` in LuaJIT, in the two ways that games use it.

use ledger_bench::inputs::{FIGHTERS, HITS, Sheet, sheets};
use ledger_bench::{Totals, Trial};
use mlua::{AnyUserData, Function, Lua, Result, Table, UserData, UserDataFields};

fn with_rules() -> Result<Lua> {
    let lua = Lua::new();
    lua.load(include_str!("hit.lua")).exec()?;
    Ok(lua)
}

/// The fighters, the hits and the loop are all Lua's, so the JIT sees everything.
pub struct AllInLua {
    lua: Lua,
    fighters: Table,
    /// The sources, targets, amounts and kinds.
    hits: [Table; 4],
}

impl AllInLua {
    pub fn new() -> Self {
        Self::set_up().expect("the script is sound")
    }

    fn set_up() -> Result<Self> {
        let lua = with_rules()?;
        let fighters = lua.create_table()?;
        for sheet in sheets(FIGHTERS) {
            let fighter = lua.create_table_from([
                ("health", sheet.max_health),
                ("max_health", sheet.max_health),
                ("shield", sheet.max_shield),
                ("armor", sheet.armor),
            ])?;
            for effect in ["armoured", "shielded", "lifesteal"] {
                fighter.set(effect, true)?;
            }
            fighter.set("vulnerable", sheet.vulnerable)?;
            fighters.push(fighter)?;
        }
        let hits = [
            lua.create_sequence_from(HITS.iter().map(|hit| hit.source + 1))?,
            lua.create_sequence_from(HITS.iter().map(|hit| hit.target + 1))?,
            lua.create_sequence_from(HITS.iter().map(|hit| f64::from(hit.amount) / 1e3))?,
            lua.create_sequence_from(HITS.iter().map(|hit| hit.physical))?,
        ];
        Ok(Self { lua, fighters, hits })
    }
}

impl Trial for AllInLua {
    fn run(&mut self) {
        let [sources, targets, amounts, physicals] = &self.hits;
        let deal_all: Function = self.lua.globals().get("deal_all").expect("the script defines it");
        deal_all.call::<()>((&self.fighters, sources, targets, amounts, physicals)).expect("the script is sound");
    }

    fn totals(&self) -> Totals {
        let healths = self.fighters.sequence_values::<Table>().map(|fighter| fighter?.get::<f64>("health"));
        vec![("health", healths.sum::<Result<f64>>().expect("every fighter has Health"))]
    }
}

struct Fighter {
    sheet: Sheet,
    health: f64,
    shield: f64,
}

impl UserData for Fighter {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        for effect in ["armoured", "shielded", "lifesteal"] {
            fields.add_field(effect, true);
        }
        fields.add_field_method_get("vulnerable", |_, fighter| Ok(fighter.sheet.vulnerable));
        fields.add_field_method_get("armor", |_, fighter| Ok(fighter.sheet.armor));
        fields.add_field_method_get("max_health", |_, fighter| Ok(fighter.sheet.max_health));
        fields.add_field_method_get("health", |_, fighter| Ok(fighter.health));
        fields.add_field_method_get("shield", |_, fighter| Ok(fighter.shield));
        fields.add_field_method_set("health", |_, fighter, health| {
            fighter.health = health;
            Ok(())
        });
        fields.add_field_method_set("shield", |_, fighter, shield| {
            fighter.shield = shield;
            Ok(())
        });
    }
}

/// The game keeps its fighters, and calls the script for each hit.
pub struct OverRust {
    lua: Lua,
    fighters: Vec<AnyUserData>,
}

impl OverRust {
    pub fn new() -> Self {
        let lua = with_rules().expect("the script is sound");
        let fighter =
            |sheet: Sheet| Fighter { sheet, health: sheet.max_health.into(), shield: sheet.max_shield.into() };
        let fighters = sheets(FIGHTERS).map(|sheet| lua.create_userdata(fighter(sheet)).expect("there is memory"));
        Self { fighters: fighters.collect(), lua }
    }
}

impl Trial for OverRust {
    fn run(&mut self) {
        let deal: Function = self.lua.globals().get("deal").expect("the script defines it");
        for hit in HITS.iter() {
            let [source, target] = [hit.source, hit.target].map(|fighter| &self.fighters[usize::from(fighter)]);
            deal.call::<()>((source, target, f64::from(hit.amount) / 1e3, hit.physical)).expect("the script is sound");
        }
    }

    fn totals(&self) -> Totals {
        let healths = self.fighters.iter().map(|fighter| fighter.borrow::<Fighter>().expect("it is a fighter").health);
        vec![("health", healths.sum())]
    }
}
