//! Each row of the page for those who come from Unreal is a play that passes.

use ledger_files::internal::{Options, Reader, compile_play};

use crate::page::page;
use crate::repository;
use crate::run::pass_line;

#[test]
fn every_row_has_a_play_of_its_name() {
    let path = repository().join("examples/unreal/unreal.play");
    let compiled = compile_play(&mut Reader::new(), &path, &Options::default()).unwrap();
    let titles: Vec<_> = compiled.plays.plays.iter().map(|play| play.title.clone()).collect();
    pass_line(compiled).unwrap();
    let rows = page("unreal.md").unwrap().text.lines().filter_map(|line| line.strip_prefix("| ")?.split(" | ").next());
    assert_eq!(rows.filter(|&row| row != "In Unreal").collect::<Vec<_>>(), titles);
}
