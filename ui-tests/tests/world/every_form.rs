//! The catalog that random orders play must use every form, and the orders must reach every kind of state.

use std::collections::{BTreeMap, BTreeSet};

use ledger_files::internal::{Context, Dialect, Form, Sources, forms_used};

use crate::content;

#[test]
fn it_uses_every_form_and_every_keyword() {
    let (mut used, mut words) = (BTreeSet::new(), BTreeSet::new());
    for (name, text) in content::files().into_iter().filter(|(name, _)| name.ends_with(".ledger")) {
        let mut sources = Sources::default();
        let file = sources.add(&name, &text);
        used.extend(forms_used(&sources, file, Dialect::Catalog).into_iter().map(|(_, form)| form));
        let code = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        words.extend(code.flat_map(|line| line.split(|c: char| !c.is_alphabetic())).map(str::to_owned));
    }
    let mut missing = BTreeMap::new();
    for form in Form::all().into_iter().filter(|form| !matches!(form.context, Context::PlayFile | Context::Play)) {
        let keywords: Vec<_> = form.keywords().filter(|&word| !words.contains(word)).collect();
        if !used.contains(form) || !keywords.is_empty() {
            missing.insert((form.context, form.spelling), keywords);
        }
    }
    assert!(missing.is_empty(), "add these to every-form/content: {missing:#?}");
}

#[test]
fn random_orders_reach_every_record_of_the_save_format() {
    let mut world = content::fight(1, 0);
    let mut kinds = BTreeSet::new();
    for order in 0..1500 {
        _ = crate::orders::give(&mut world, order);
        if order % 5 == 0 {
            kinds.extend(content::kinds_of_record(&world));
        }
    }
    let unreached: Vec<_> = content::every_kind_of_record().filter(|kind| !kinds.contains(kind)).collect();
    assert_eq!(unreached, ["Applied", "Starved"], "only format 1 has the first, and a world short of room the second");
}
