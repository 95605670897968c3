//! Spreadsheets as they are saved, and template defaults.

use ledger_files::internal::model::{ArchetypeId, ONE};
use ledger_files::internal::{Compilation, Options, Reader, compile_paths};

use crate::{compile_texts, ids};

const RULES: &str = "\
stat Might
stat Luck
template archetype Body(might, luck = might / 2)
  base Might might
  base Luck luck
template Beast(name, maxMight, luck = 1)
  archetype {name} from Body(maxMight, luck)
use Beast for each row of \"data/beasts.csv\"
";

fn with_sheet(bytes: &[u8]) -> Compilation {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("data")).unwrap();
    std::fs::write(folder.path().join("rules.ledger"), RULES).unwrap();
    std::fs::write(folder.path().join("data/beasts.csv"), bytes).unwrap();
    compile_paths(&mut Reader::new().within(folder.path()), &["rules.ledger"], &Options::default()).unwrap()
}

/// Like `Ogre 9 1`, for each archetype.
fn beasts(compiled: &Compilation) -> Vec<String> {
    assert!(!compiled.is_refused(), "{:?}", compiled.diagnostics);
    let archetypes = compiled.model.ranked::<ArchetypeId>().into_iter().map(|(_, archetype)| archetype);
    archetypes
        .map(|it| it.bases.iter().fold(it.head.name.clone(), |told, base| format!("{told} {}", base.value / ONE)))
        .collect()
}

fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_way_of_saving_gives_one_catalog() {
    let saved: [(&str, Vec<u8>); 9] = [
        ("commas", "Name,Max Might,Luck\r\nBär,1500.5,12.5%\r\nMite,-2,\r\n".into()),
        ("a byte order mark", "\u{feff}Name,Max Might,Luck\r\nBär,1500.5,12.5%\r\nMite,-2,".into()),
        ("semicolons", "\u{feff}Name;Max Might;Luck\r\nBär;1500,5;12,50%\r\nMite;-2;\r\n;;\r\n".into()),
        ("a spaced percent", "\"Name\";\"Max Might\";\"Luck\"\n\"Bär\";1500,5;12,5\u{a0}%\n\"Mite\";-2\n".into()),
        ("a table's title", "Table 1\nName;Max Might;Luck;\nBär;1500,5;0,125;\nMite;-2;;\n".into()),
        ("a separator's line", "sep=;\r\nLUCK;max_might;name\r\n0,125;1500,5;Bär\r\n;-2;Mite\r\n".into()),
        ("tabs in UTF-16", utf16("Name\tMax Might\tLuck\r\nBär\t1500.5\t0.125\r\nMite\t-2\t\r\n")),
        ("old line ends", "Name,Notes,Max Might,Luck\rBär,\"a \"\"b\"\",\rc\",1500.5,1/8\rMite,5\" long,-2,\r".into()),
        ("Windows-1252", b"Name;Max Might;Luck\r\nB\xe4r;1500,5;0,125\r\nMite;-2;\r\n".into()),
    ];
    for (how, bytes) in saved {
        let compiled = with_sheet(&bytes);
        assert_eq!(beasts(&compiled), ["Bär 1500.5 0.125", "Mite -2 1"], "{how}");
        assert_eq!(ids(&compiled), &["L0917"][usize::from(how != "Windows-1252")..], "{how}");
    }
}

#[test]
fn what_would_be_misread_is_refused_at_its_cell() {
    let sheets: [&[u8]; 17] = [
        b"Name,Max Might\nOgre,\"1,500\"\n",
        b"Name,Max Might\nOgre,\"1,5\"\n",
        b"Name\tMax Might\nOgre\t1,5\n",
        b"Name;Max Might\nOgre;1.500\n",
        b"Name;Max Might\nOgre;1,5E+06\n",
        b"Name,Max Might\nOgre,#REF!\n",
        b"Name,Max Might\nOgre,$5\n",
        b"Name,Max Might\nOgre,01.05.2020\n",
        b"Name,Max Might\nFire Imp,5\n",
        b"Name,Max Might\nOgre,2s\n",
        b"Name,Max Might\nOgre,1\nOgre,2\n",
        b"Title\r\n\r\nNotes,Name,Max Might\r\n\"two\r\nlines\",Ogre,1\r\n\r\nsoon,Mite\r\n",
        b"Name,Max Might,Notes\nOgre,1,\"never closed\nMite,2,\n",
        b"Name,Max Might,max might\nOgre,1,2\n",
        b"Name|Max Might\nOgre|1\n",
        b"",
        b"PK\x03\x04\x14\0\0\0",
    ];
    let mut told = String::new();
    for sheet in sheets {
        let compiled = with_sheet(sheet);
        let [error] = &compiled.diagnostics[..] else { panic!("{:?}", compiled.diagnostics) };
        let (place, help) = (error.places()[0].to_string().replace('\\', "/"), error.help().unwrap_or_default());
        told +=
            &format!("{}\n=> {} {place}: {}\n   help: {help}\n\n", sheet.escape_ascii(), error.id(), error.message());
    }
    insta::assert_snapshot!("refused", told);
}

#[test]
fn a_default_may_use_the_parameters_before_it() {
    let rules = RULES
        .replace("use Beast for each row of \"data/beasts.csv\"", "archetype Imp from Body(3 + 1)\nuse Beast(Elf, 2)");
    assert_eq!(beasts(&compile_texts(&[("a.ledger", &rules)])), ["Imp 4 2", "Elf 2 1"]);
    assert_eq!(ids(&compile_texts(&[("a.ledger", "template value F(n = F()) = n\nstat A default F()\n")])), ["L0403"]);
}

#[test]
fn ten_thousand_rows_load() {
    let rows: String = (0..10_000).map(|row| format!("Beast{row},{row},\n")).collect();
    let found = beasts(&with_sheet(format!("name,max might,luck\n{rows}").as_bytes()));
    assert_eq!((found.len(), found[9_999].as_str()), (10_000, "Beast9999 9999 1"));
}
