use ledger_files::internal::{Form, Mistake};

use crate::folder::Folder;

#[test]
fn forms_lists_every_spelling() {
    Form::all().iter().fold(Folder::with(&[]).run("forms").exits(0), |ran, form| ran.says(form.spelling));
}

#[test]
fn forms_of_one_word() {
    let folder = Folder::with(&[]);
    let ran = folder.run("forms cooldown").exits(0).says("[charges COUNT]").says("cooldown(WHO, ABILITY)");
    assert!(!ran.out.contains("stat NAME"));
    folder.run("forms QUERY").exits(0).says("top [COUNT] of");
    folder.run("forms cooldwon").exits(2).complains("did you mean 'cooldown'?");
}

#[test]
fn explain_gives_a_cause_and_both_examples() {
    let folder = Folder::with(&[]);
    Mistake::all().iter().fold(folder.run("explain").exits(0), |ran, mistake| ran.says(mistake.id));
    let mistake = Mistake::find("L0106").unwrap();
    folder.run("explain l0106").exits(0).says("clauses go in").says(mistake.wrong.trim()).says(mistake.right.trim());
    folder.run("explain L9999").exits(2).complains("L9999");
}

#[test]
fn completions_know_the_flags() {
    let folder = Folder::with(&[]);
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        folder.run(&format!("completions {shell}")).exits(0).says("deny-warnings");
    }
}
