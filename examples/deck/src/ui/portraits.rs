//! A picture of each fighter.

use ratatui::style::Color;

use crate::rules::{Archetype, Tag, View};

pub const HEIGHT: u16 = 5;

#[rustfmt::skip]
pub fn of(who: &View<'_>) -> ([&'static str; HEIGHT as usize], Color) {
    match Archetype::try_from(who.archetype()) {
        _ if who.has(Tag::Fallen) => ([
            r"             ",
            r"     .-.     ",
            r"    | + |    ",
            r"    |   |    ",
            r"  ~~~~~~~~~  ",
        ], Color::DarkGray),
        Ok(Archetype::Lamplighter) => ([
            r"   _n_   \|/ ",
            r"   (..) -[*]-",
            r"  /|  |\__|  ",
            r"   |__|   |  ",
            r"   /  \   |  ",
        ], Color::LightYellow),
        Ok(Archetype::Rat) => ([
            r"             ",
            r"             ",
            r"  ()_()___  ,",
            r" =(o.o)   )_/",
            r"   `v'-m-m   ",
        ], Color::Gray),
        Ok(Archetype::Moth) => ([
            r"  __ \ / __  ",
            r" /o \(_)/ o\ ",
            r" \__ | | __/ ",
            r"  (_/|_|\_)  ",
            r"             ",
        ], Color::LightMagenta),
        Ok(Archetype::Gargoyle) => ([
            r" /\ (\_/) /\ ",
            r"/  \(o o)/  \",
            r"\/\/ \v/ \/\/",
            r"    /| |\    ",
            r"  [=m===m=]  ",
        ], Color::LightGreen),
        Ok(Archetype::EmptyArmour) => ([
            r" |   .-.     ",
            r" |  [===]    ",
            r"-+-/|   |[+] ",
            r" o' |___|\_/ ",
            r"    _| |_    ",
        ], Color::LightBlue),
        Ok(Archetype::Wraith) => ([
            r"    .-^-.    ",
            r"   / o o \   ",
            r" \/   O   \/ ",
            r"  \       /  ",
            r"   '\/\/\'   ",
        ], Color::LightCyan),
        Ok(Archetype::SootKing) => ([
            r"   \^/^\^/   ",
            r"  .#######.  ",
            r" ###o###o### ",
            r"#####vvv#####",
            r"'#:#':#:'#:#'",
        ], Color::LightRed),
        _ => ([
            r"             ",
            r"    .---.    ",
            r"   ( o o )   ",
            r"    )   (    ",
            r"   '-----'   ",
        ], Color::Gray),
    }
}
