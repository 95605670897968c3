//! Each warning at its edges: a false alarm is as much a bug as a missed one.

use super::{assert_ids, found};

#[test]
fn an_end_is_warned_of_only_if_nothing_gives_its_reason() {
    let ending = |reason: &str, lines: &str| format!("effect A;  end having End.{reason};    remove self;{lines}");
    assert_ids(&[
        (&["L0901"], &ending("Spent", "  stacks")),
        (&["L0901"], &ending("Spent", "  before Damage;    absorb from Mana")),
        (&[], &ending("Spent", "  stacks signed")),
        (&[], &ending("Spent", "  each Ping removes 1")),
        (&[], &ending("Spent", "  prevents death")),
        (&[], &ending("Spent", "  var soak;  before Damage;    if true;      absorb from self.soak")),
        (&["L0901"], &ending("Expired", "")),
        (&[], &ending("Expired", "  lasts 2 Ping")),
        (&[], &ending("Expired", "ability B;  apply A to holder for 1s")),
        (&[], &ending("Removed", "")),
        (&[], &ending("Gone", "")),
    ]);
}

#[test]
fn a_filter_is_warned_of_only_if_its_event_never_has_the_tags() {
    let asking = |filter: &str, lines: &str| format!("effect A;  ends on {filter};{lines}");
    assert_ids(&[
        (&["L0902"], &asking("Ping having Crit", "event Pong;ability B;  raise Pong tagged Crit")),
        (&["L0902"], &asking("Create having B", "archetype B")),
        (&[], &asking("Ping having Crit", "ability B;  raise Ping tagged Crit")),
        (&[], &asking("Ping having any Crit Pure", "ability B;  raise Ping tagged Pure")),
        (&[], &asking("Ping having Omen", "tags Omen carried")),
        (&[], &asking("Ping unless Crit", "")),
        (&["L0903"], &asking("Damage having Fire", "ability B;  heal 1 Fire to holder")),
        (&["L0903"], &asking("Change having Crit", "")),
        (&[], &asking("Damage having Fire Crit", "ability B;  deal 1 Fire Crit to holder")),
        (&[], &asking("Damage having Crit", "  before Change;    mark Crit")),
        (&[], &asking("Damage having Cold", "  before Damage;    convert 1 Fire to Cold")),
        (&[], &asking("Damage having Cold", "  before Damage;    add 1 Cold")),
        (&[], &asking("Damage having Cold", "property element tag;ability B;  deal 1 holder.element to holder")),
        (&["L0904"], &asking("Heal having Crit", "ability B;  deal 1 Crit to holder")),
        (&["L0904"], &asking("Change Mana having Crit", "")),
        (&["L0904"], &asking("Cost having Crit", "ability B;  cost 1 Mana")),
        (&[], &asking("Cost having B Crit", "ability B;  tags Crit;  cost 1 Mana")),
        (&[], &asking("Change having Crit", "ability B;  tags Crit;  cost 1 Mana")),
        (&[], &asking("Loss having Crit", "ability B;  lose 1 Mana Crit")),
        (&["L0905"], &asking("Commit having A", "")),
        (&["L0905"], &asking("Apply having any Crit Pure", "ability B;  tags Crit")),
        (&["L0905"], &asking("Remove having End.Spent End.Gone", "")),
        (&["L0905"], &asking("Stopped having End.Spent", "ability B")),
        (&[], &asking("Remove having A End.Gone", "")),
        (&[], &asking("Stopped having B End.Removed", "ability B")),
        (&[], &asking("Commit having any Crit Pure", "ability B;  tags Crit")),
    ]);
}

#[test]
fn a_gift_is_warned_of_only_if_its_source_is_an_item_without_the_stat() {
    let gift = |lines: &str| format!("effect A;  Wit + source.Might;{lines}");
    assert_ids(&[
        (&["L0906"], &gift("archetype Ring;  base Might 1;  gives A;archetype Charm;  gives A")),
        (&["L0906"], &gift("effect Glow;  aura A on all others;archetype Lamp;  gives Glow")),
        (&[], &gift("")),
        (&[], &gift("archetype Ring;  base Might 0;  gives A;archetype Band from Ring")),
        (&[], &gift("archetype Charm;  gives A;archetype Hero;  has A")),
        (&[], &gift("archetype Charm;  gives A;ability B;  apply A to holder")),
        (&[], &gift("archetype Charm;  gives A;effect Glow;  aura A on all others")),
        (&[], &gift("archetype Charm;  gives A;ability Forge;  create Charm with Might = roll(1, 6)")),
    ]);
}

#[test]
fn a_prevent_is_warned_of_only_if_an_absorb_hears_its_change_first() {
    let pair = |absorb: &str, prevent: &str| {
        format!("effect A;  before {absorb};    absorb from Mana;effect B;  before {prevent};    prevent")
    };
    assert_ids(&[
        (&["L0907"], &pair("Damage at Early", "Change at Late")),
        (&["L0907"], &pair("Damage order 1", "Damage order 2")),
        (&["L0907"], "effect A;  before Damage;    absorb from Mana;  before Damage;    prevent"),
        (&["L0330"], &pair("Damage", "Damage")),
        (&[], &pair("Damage order 2", "Damage order 1")),
        (&[], &pair("Damage", "Damage at Late")),
        (&[], &pair("Damage at Early", "Heal")),
        (&[], &format!("tags Omen carried;{}", pair("Damage unless Omen at Early", "Damage having Omen"))),
        (&[], &pair("Damage at Early", "Damage when event.absorbed > 0")),
        (&[], "effect A;  before Damage;    absorb from Mana;    prevent"),
    ]);
}

#[test]
fn the_smaller_traps_leave_their_neighbours_alone() {
    let next = "move top of holder.keeper.Kit to holder.Kit";
    let template = "template ability T(N);  tags Crit;  cooldown N;ability Plain from T(1s);ability B from T(1s)";
    assert_ids(&[
        (&["L0908"], &format!("effect A;  after Ping;    {next};    destroy holder")),
        (&[], &format!("effect A;  after Ping;    {next}")),
        (&[], &format!("effect A;  expire;    move holder to source.Kit;    {next}")),
        (&[], "effect A;  expire;    destroy top of holder.Kit"),
        (&["L0909"], &format!("{template};  tags Pure;effect A;  blocks Activate unless Crit")),
        (&[], &format!("{template};  tags Pure")),
        (&[], &format!("{template};  tags Pure Crit;effect A;  blocks Activate having Crit")),
        (&["L0910"], "stat Area default 2;effect A;  ends on Damage when 0 = event.grant.source.team.Area"),
        (&[], "stat Area default 2;effect A;  ends on Damage when event.grant.source.Area > 2"),
        (&[], "stat Area default 2;effect A;  ends on Damage when event.credit.Area > 0"),
        (&[], "effect A;  ends on Damage when event.grant.source.Might > 0"),
        (&["L0911"], "effect A;  start;    request Pull holder"),
        (&[], "command Shake;effect A;  start;    request Shake holder;    request Push source"),
        (&[], "effect A;  ends on Stopped of holder by source;  ends on Stopped by holder"),
        (&["L0914"], "effect A;  Might + 5%;archetype B;  base Might 0"),
        (&[], "effect A;  Might + 5%;  Might - 1"),
        (&[], "stat Luck fraction;effect A;  Luck + 5%;  Luck + 5% * self.stacks;  Might x 50%"),
    ]);
}

#[test]
fn carrying_one_tag_leaves_the_others_on_its_line() {
    let mut text = "pool Health\ndamage Health\ntags Melee Ranged # kinds\nability Hit\n  tags Melee\n\
        effect A\n  ends on Damage having Melee\n"
        .to_owned();
    let fix = found(&text)[0].fix().cloned().unwrap();
    text.replace_range(fix.span.range(), &fix.replacement);
    assert!(text.contains("\ntags Ranged\ntags Melee carried # kinds\n"), "{text}");
}

#[test]
fn no_fix_edits_a_template_for_the_sake_of_one_use() {
    let said = found("template effect T(N)\n  start\n    request Push holder by N\neffect A from T(1)\n");
    assert_eq!((said[0].id(), said[0].fix()), ("L0911", None));
}

#[test]
fn a_countdown_is_warned_of_only_if_nothing_can_hear_it() {
    let rule =
        |filter: &str, raise: &str| format!("effect A;  after Ping {filter};    gain 1 Mana;    raise Ping {raise};");
    let countdown = rule("of holder", "amount event.amount - 1");
    assert_ids(&[
        (&["L0918"], &countdown),
        (&[], &rule("of holder repeating", "amount event.amount - 1")),
        (&[], &rule("of holder", "amount 1")),
        (&[], &rule("of holder", "of source amount event.amount - 1")),
        (&[], &rule("of ally", "amount event.amount - 1")),
        (&[], &format!("{countdown}  per source")),
        (&[], &format!("{countdown}  lasts 3 Ping")),
        (&[], &format!("{countdown}tally Pings sums Ping of holder")),
        (&[], &format!("{countdown}archetype Charm;  gives A")),
        (&[], "effect A;  after Damage of holder;    deal event.amount / 2 to holder"),
    ]);
}

#[test]
fn an_ending_is_warned_of_only_if_it_surely_drops_steps() {
    let body = |steps: &str| format!("effect A;  tags Crit;  after Ping;    {}", steps.replace(", ", ";    "));
    assert_ids(&[
        (&["L0919"], &body("remove self, settle, gain 1 Mana")),
        (&["L0919"], &body("remove Crit from holder, choose from all others as foe,   destroy foe")),
        (&["L0919"], &body("destroy holder, if true,   wait 1s,   gain 1 Mana")),
        (&["L0919"], &body("wait 1s, if true,   remove self,   wait 1s,   gain 1 Mana")),
        (&[], &body("wait 1s, remove self, gain 1 Mana")),
        (&[], &body("if holder.Wit > 0,   remove self, wait 1s, gain 1 Mana")),
        (&[], &body("remove self, gain 1 Mana, settle")),
        (&[], &body("remove 1 stacks of A from holder, wait 1s, gain 1 Mana")),
        (&[], &body("remove A from source, destroy source, wait 1s, gain 1 Mana")),
    ]);
}

#[test]
fn a_destroyed_item_is_warned_of_only_if_its_gift_alters_a_later_step() {
    let used = |gift: &str, steps: &str| {
        format!("effect G;  {gift};archetype Sword;  gives G B;ability B;  {};", steps.replace(", ", ";  "))
    };
    let (term, rule) = ("Might + 1", "before Damage by holder having Fire;    scale 2");
    let reads = used(term, "destroy source, gain holder.Might Mana");
    assert_ids(&[
        (&["L0920"], &reads),
        (&["L0920"], &used(rule, "destroy source, if true,   deal 1 Fire to all others")),
        (
            &["L0920"],
            "effect G;  Might + 1;  grants B;archetype Sword;  gives G;ability B;  destroy source;  gain holder.Might Mana",
        ),
        (&[], &used(term, "gain holder.Might Mana, destroy source")),
        (&[], &used(term, "destroy source, settle, gain holder.Might Mana")),
        (&[], &used(term, "destroy source, gain holder.Wit + source.Might + base(holder.Might) Mana")),
        (&[], &used(rule, "deal 1 Fire to all others, destroy source, deal 1 Cold to all others")),
        (&[], &format!("{reads}archetype Stick;  gives B")),
    ]);
}

#[test]
fn what_a_value_may_name_is_not_warned_of() {
    assert_ids(&[
        (&[], "effect A;  before Ping;    mark Crit;  after Ping having Crit;    remove self"),
        (&["L0902"], "effect A;  ends on Transform having Crit"),
        (&[], "archetype Toad;effect A;  Might + 5%;  start;    turn holder into Toad with Might = 2"),
        (
            &[],
            "stat More by Fire;property hue tag;effect A;  More.Fire + 5%;  start;    set holder.More.(holder.hue) = 2",
        ),
    ]);
}

#[test]
fn a_declaration_is_asked_for_only_where_a_line_is_useless_without_it() {
    let haste = |term: &str, lines: &str| {
        format!("rate 10;ability B;  tags Crit;  cooldown 0.4s;effect A;  cooldown of Crit {term};{lines}")
    };
    let mourning = |fall: &str, filter: &str| {
        format!("effect A;  {fall} at no Health raising Ping;  after Ping {filter};    gain 1 Mana")
    };
    let totem =
        "ability B;  create Totem for holder;effect A;  every 1s;    deal 1 to all others;archetype Totem;  has A";
    let charm = |cooldown: &str, pile: &str| {
        format!("pile Bag;archetype Charm;  gives B;ability B;  cooldown {cooldown};  move source to holder.{pile}")
    };
    assert_ids(&[
        (&["L0921"], &haste("- 10ms", "")),
        (&[], &haste("x 0.8", "")),
        (&[], &haste("x 1 - holder.Wit", "")),
        (&[], &haste("x 0.9", "ability C;  tags Crit;  cooldown 4s")),
        (&["L0922"], &mourning("dies", "of enemy when has(holder, Fallen)")),
        (&[], &mourning("falls", "of enemy when has(holder, Fallen)")),
        (&[], &mourning("dies", "of enemy when not has(holder, Fallen)")),
        (&[], &mourning("dies", "of holder when has(holder, Fallen)")),
        (&[], &mourning("dies", "when event.subject != holder")),
        (&["L0923"], totem),
        (&[], &format!("{totem};  auto B")),
        (&[], &totem.replace(" for holder", "")),
        (&[], &totem.replace("all others", "all others by source")),
        (&["L0924"], &charm("1s", "Bag")),
        (&[], &charm("1s", "Kit")),
        (&[], &charm("1s shared Global", "Bag")),
    ]);
}
