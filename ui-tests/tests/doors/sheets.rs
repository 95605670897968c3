//! A spreadsheet, through the macro and the loader.

use ledger_files::Loader;

mod rules {
    ledger_macros::ledger! {
        stat Might
        template Beast(name, might = 1)
          archetype {name}
            base Might might
        use Beast for each row of "beasts.csv"
    }
}

const RULES: &str = "stat Might\ntemplate Beast(name, might)\n  archetype {name}\n    base Might might\n\
                     use Beast for each row of \"beasts.csv\"\n";

#[test]
fn inline_lines_find_it_beside_their_file() {
    let mut world = rules::World::new(1);
    let (ogre, mite) = (world.make(rules::actors::Ogre::default()), world.make(rules::actors::Mite::default()));
    assert_eq!(world.get(ogre.unwrap()).unwrap().might().to_string(), "9.5");
    assert_eq!(world.get(mite.unwrap()).unwrap().might().to_string(), "1");
}

#[test]
fn a_loader_reads_it_afresh_each_time() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rules.ledger"), RULES).unwrap();
    let loader = Loader::new().add(folder.path());
    for might in ["3", "4"] {
        std::fs::write(folder.path().join("beasts.csv"), format!("name,might\nOgre,{might}\n")).unwrap();
        let mut world = ledger_runtime::World::with_catalog(loader.load::<rules::Catalog>().unwrap(), 1, None).unwrap();
        let ogre = world.make(rules::actors::Ogre::default()).unwrap();
        assert_eq!(world.get(ogre).unwrap().might().to_string(), might);
    }
}

#[test]
fn a_text_in_memory_finds_only_sheets_in_memory() {
    let loader = Loader::new().add_text("tests/doors/rules.ledger", RULES);
    let refusal = loader.load::<rules::Catalog>().unwrap_err().to_string();
    assert!(refusal.contains("only sheets in memory"), "{refusal}");
    loader.add_sheet("tests/doors/beasts.csv", "name,might\nOgre,2\n").load::<rules::Catalog>().unwrap();
}
