import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";

import { site, visit } from "./browser";

const home = `${site}/playground/index.html`;

const RULES = `let Blow = 10
stat MaxHealth default 100
pool Health max MaxHealth
damage Health

ability Hit
  target one other
  deal Blow + roll(1, 6) to target

archetype Knight
  full Health
  grants Hit
`;

const PLAY = `catalog a.ledger

play "a hit"
  make ann Knight
  make bo Knight
  act ann Hit at bo
  measure Left = bo.Health
`;

const link = (value) => `${home}#text=${deflateSync(JSON.stringify(value)).toString("base64url")}`;
const linkTo = (rules, play) => link([{ name: "a.ledger", text: rules }, { name: "a.play", text: play }]);
const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function type(page, file, text) {
  await page.getByRole("textbox", { name: file }).focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.type(text);
}

test("it is under 1.5 MB compressed", (t) => {
  const files = readdirSync("../build/playground").map((name) => readFileSync(`../build/playground/${name}`));
  const size = files.reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 1_500_000);
});

test("every recipe is in the menu, has no mistake, and passes", async (t) => {
  const page = await visit(t, home);
  await shows(page, "#checked", "No mistakes");
  const plays = readdirSync("../../examples/cookbook").filter((name) => name.endsWith(".play"));
  assert.equal(await page.locator("#recipes option:enabled").count(), plays.length);
  for (const play of plays) {
    await page.selectOption("#recipes", `recipe=${play.replace(".play", "")}`);
    await shows(page, "#play .tabs", play);
    await click(page, "Run plays");
    await shows(page, "#status", "all passing");
    await shows(page, "#checked", "No mistakes");
  }
  const times = await page.evaluate("performance.getEntriesByName('check').map((it) => it.duration).slice(1).sort((a, b) => a - b)");
  t.diagnostic(`a check takes ${times[times.length >> 1].toFixed(0)} ms, and at most ${times.at(-1).toFixed(0)}`);
});

test("a recipe's page opens it", async (t) => {
  const page = await visit(t, `${site}/cookbook/thorns.html`);
  await page.getByRole("link", { name: "Open it in the playground" }).click();
  await shows(page, "#catalog .cm-content", "effect Spiked");
});

test("a mistake is shown as it is typed, and its quick fix is taken by keyboard", async (t) => {
  const page = await visit(t, linkTo(RULES, PLAY));
  await type(page, "a.play", "  act bo Hitt at ann ");
  await shows(page, "#checked", "1 error");
  assert.equal(await page.innerText(".cm-lintRange-error"), "Hitt");
  await page.keyboard.press("Control+Shift+M");
  await shows(page, ".cm-diagnosticAction", "Write 'Hit'");
  await page.keyboard.press("w");
  await shows(page, "#checked", "No mistakes");
  await shows(page, "#play .cm-content", "act bo Hit at ann");
});

test("names are completed, words are coloured, and files are formatted", async (t) => {
  const page = await visit(t, linkTo(RULES.replace("Blow = 10", "Blow   =   10"), PLAY));
  await shows(page, ".is-keyword", "archetype");
  await click(page, "Format");
  await shows(page, "#status", "Formatted");
  assert.equal(await page.innerText("#catalog .cm-line"), "let Blow = 10");
  await type(page, "a.play", "  make cy Kn");
  await shows(page, ".cm-tooltip-autocomplete", "Knight");
});

test("what is played by hand is kept as a play that passes", async (t) => {
  const page = await visit(t, linkTo(RULES, PLAY));
  await click(page, "Play by hand");
  await click(page, "act bo Hit at ann");
  await shows(page, ".step", "act bo Hit at ann");
  await click(page, "Tick");
  await shows(page, ".step", "tick");
  await click(page, "Undo");
  await shows(page, ".step", "act bo Hit at ann");
  await click(page, "Keep as a play");
  await page.keyboard.press("Control+Enter");
  await shows(page, "#status", "2 plays, all passing");
  assert.match(await page.innerText("#play .cm-content"), /played by hand[^]*act bo Hit at ann\s*$/);
});

test("a batch and a sweep are charted", async (t) => {
  const page = await visit(t, linkTo(RULES, PLAY));
  await click(page, "Run a batch");
  await page.frameLocator("iframe").getByRole("img", { name: "Histogram of Left" }).waitFor();
  await page.fill("#sweep", "Blow=5..8");
  await page.keyboard.press("Enter");
  await page.frameLocator("iframe").getByRole("img", { name: "Left by Blow" }).waitFor();
  await page.fill("#sweep", "Bolw=5..8");
  await page.keyboard.press("Enter");
  await shows(page, ".failure", "no constant named Bolw");
});

test("heavy content leaves the page working, and can be stopped", async (t) => {
  const page = await visit(t, linkTo(RULES, `${PLAY}  tick 9000000\n`));
  await page.fill("#runs", "10000000");
  await click(page, "Run a batch");
  await type(page, "a.ledger", "nonsense here");
  await shows(page, "#checked", "1 error");
  await click(page, "Stop");
  await shows(page, ".failure", "Stopped");
  await click(page, "Run plays");
  await shows(page, ".failure", "a.ledger:13");
});

test("edits outlast a reload and another recipe, and a link holds them", async (t) => {
  const page = await visit(t, `${home}#recipe=thorns`);
  await type(page, "thorns.play", "# Mine, with é and 剣.");
  await page.selectOption("#recipes", "recipe=stuns");
  await shows(page, "#play .tabs", "stuns.play");
  await page.goBack();
  await page.reload();
  await type(page, "thorns.play", "!");
  await click(page, "Share");
  await page.waitForURL(/#text=/);
  const other = await visit(t, page.url());
  await type(other, "thorns.play", "");
  await shows(other, "#play .cm-content", "# Mine, with é and 剣.!");
});

test("text from a link stays text, and a bad link is refused", async (t) => {
  const title = "<img src=x onerror=alert(1)>";
  const page = await visit(t, linkTo(RULES, PLAY.replace("a hit", title)));
  await click(page, "Run plays");
  await shows(page, "#results select", title);
  await click(page, "Run a batch");
  await page.frameLocator("iframe").getByRole("heading", { name: title }).waitFor();
  assert.equal(await page.locator("img[src=x]").count(), 0);
  for (const bad of [linkTo(RULES, PLAY).slice(0, -20), link([1, 2]), linkTo(" ".repeat(3e6), PLAY), `${home}#recipe=no`]) {
    await shows(await visit(t, bad), "#status", "That link is cut short");
  }
});

test("it fits a phone, light and dark", async (t) => {
  const papers = [];
  for (const colorScheme of ["light", "dark"] as const) {
    const page = await visit(t, `${home}#recipe=projectiles`, { colorScheme, viewport: { width: 360, height: 740 } });
    await shows(page, "#checked", "No mistakes");
    await click(page, "Play by hand");
    await page.waitForSelector(".actor");
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
    papers.push(await page.evaluate("getComputedStyle(document.querySelector('.cm-editor')).backgroundColor"));
  }
  assert.deepEqual(papers, ["rgb(255, 255, 255)", "rgb(29, 33, 42)"]);
});
