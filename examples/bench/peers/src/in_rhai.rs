//! `hit` in rhai: the game keeps its fighters, shares them as rhai's book advises, and calls the script for each hit.

use std::cell::RefCell;
use std::rc::Rc;

use ledger_bench::inputs::{FIGHTERS, HITS, Sheet, sheets};
use ledger_bench::{Totals, Trial};
use rhai::{AST, CallFnOptions, Engine, Scope};

struct Fighter {
    sheet: Sheet,
    health: f64,
    shield: f64,
}

type Shared = Rc<RefCell<Fighter>>;

pub struct Hits {
    engine: Engine,
    script: AST,
    fighters: Vec<Shared>,
}

impl Hits {
    pub fn new() -> Self {
        let mut engine = Engine::new();
        for effect in ["armoured", "shielded", "lifesteal"] {
            engine.register_get(effect, |_: &mut Shared| true);
        }
        engine
            .register_get("vulnerable", |fighter: &mut Shared| fighter.borrow().sheet.vulnerable)
            .register_get("armor", |fighter: &mut Shared| f64::from(fighter.borrow().sheet.armor))
            .register_get("max_health", |fighter: &mut Shared| f64::from(fighter.borrow().sheet.max_health))
            .register_get("health", |fighter: &mut Shared| fighter.borrow().health)
            .register_get("shield", |fighter: &mut Shared| fighter.borrow().shield)
            .register_set("health", |fighter: &mut Shared, health: f64| fighter.borrow_mut().health = health)
            .register_set("shield", |fighter: &mut Shared, shield: f64| fighter.borrow_mut().shield = shield);
        let script = engine.compile(include_str!("hit.rhai")).expect("the script is sound");
        let fighter =
            |sheet: Sheet| Fighter { sheet, health: sheet.max_health.into(), shield: sheet.max_shield.into() };
        Self { engine, script, fighters: sheets(FIGHTERS).map(|sheet| Rc::new(RefCell::new(fighter(sheet)))).collect() }
    }
}

impl Trial for Hits {
    fn run(&mut self) {
        let mut scope = Scope::new();
        for hit in HITS.iter() {
            let [source, target] = [hit.source, hit.target].map(|fighter| self.fighters[usize::from(fighter)].clone());
            let (options, arguments) =
                (CallFnOptions::new().eval_ast(false), (source, target, f64::from(hit.amount) / 1e3, hit.physical));
            let dealt = self.engine.call_fn_with_options::<()>(options, &mut scope, &self.script, "deal", arguments);
            dealt.expect("the script is sound");
        }
    }

    fn totals(&self) -> Totals {
        vec![("health", self.fighters.iter().map(|fighter| fighter.borrow().health).sum())]
    }
}
