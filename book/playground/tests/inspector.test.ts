import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { visit } from "./browser";

const RULES = `rate 10
stat MaxHealth default 100
stat Armour
pool Health max MaxHealth
damage Health
pile Bag
effect Plated
  Armour + 3
  before Damage of holder
    add -holder.Armour
effect Pulsing
  every 1t
    deal 4 to holder
    heal 1 to holder
effect Slowed
  lasts 2s
ability Hit
  target one other
  cooldown 3s
  deal 10 to target
  apply Slowed to target
archetype Gem
archetype Knight
  full Health
  has Plated
  grants Hit
`;

function inspect(t, steps, title = "a duel") {
  const folder = mkdtempSync(join(tmpdir(), "inspector-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "rules.ledger"), RULES);
  const setup = "setup\n  make ann Knight at (0, 0)\n  make bo Knight at (4, 1)\n  make gem Gem in ann.Bag";
  writeFileSync(join(folder, "a.play"), `catalog rules.ledger\n${setup}\nplay "nothing"\nplay "${title}"\n${steps}\n`);
  spawnSync(resolve("../../target/debug/ledger"), ["play", "a.play", "--html", "a.html"], { cwd: folder });
  return visit(t, pathToFileURL(join(folder, "a.html")).href);
}

const card = (page, name) => page.locator(".actor", { has: page.locator("h3", { hasText: name }) }).first();

test("a failing play opens at its failure, and stepping back shows what each step changed", async (t) => {
  const page = await inspect(t, "act ann Hit at bo\nwait 1s\nexpect bo.Health = 100");
  assert.match(await page.innerText(".failure"), /got: bo.Health = 93/);
  assert.match(await card(page, "bo").innerText(), /Slowed\s+from ann, 1s left/);
  assert.match(await card(page, "ann").innerText(), /Hit\s+cooling, 2s left[^]*Bag\s+gem/);
  assert.equal(await page.locator("svg circle").count(), 2);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.innerText(".step"), "act ann Hit at bo");
  assert.ok(await page.isHidden(".failure"));
  assert.match(await card(page, "bo").locator(".changed").first().innerText(), /Health\s+100 → 93 \/ 100/);
  await page.getByRole("button", { name: /before: Plated on bo/ }).click();
  assert.equal((await page.innerText(".source .changed")).trim(), "before Damage of holder");
  await card(page, "bo").getByText("Armour").click();
  assert.equal(await card(page, "bo").locator(".terms").innerText(), "base 0\n+3 Plated");
  await page.keyboard.press("ArrowLeft");
  assert.match(await card(page, "bo").innerText(), /Health\s+100 \/ 100[^]*\+3 Plated/);
});

test("any of 10,000 eventful ticks can be reached", async (t) => {
  const page = await inspect(t, "apply Pulsing to ann\ntick 10000\nexpect 1 = 2");
  assert.match(await page.innerText(".count"), /10005 of 10005/);
  await page.getByRole("slider").fill("5003");
  assert.equal(await page.innerText(".step"), "tick 10000 › tick 5000");
  assert.ok((await page.locator("main *").count()) < 500, "only one frame is drawn");
});

test("text from content stays text", async (t) => {
  const title = "</script><img src=x onerror=alert(1)><!--";
  const page = await inspect(t, "expect 1 = 2", title);
  assert.ok((await page.innerText(".failure")).includes(title));
  assert.equal(await page.locator("img").count(), 0);
});
