// The playground's page: what is open, and what its buttons do.

import { byId, html } from "./dom";
import { Editors } from "./editors";
import { Engine, wordsOf } from "./engine";
import { ByHand } from "./hand";
import { inspect } from "./inspector";
import { editsOf, keep, lastAddress, pack, unpack } from "./keeping";
import type { Recipe, Requests, TextFile } from "./protocol";

const menu = byId("recipes", HTMLSelectElement);
const results = byId("results", HTMLElement);
const stop = byId("stop", HTMLButtonElement);

/** Runs plays. The editors have an engine of their own, so they go on working meanwhile. */
const engine = new Engine();
let recipes: Recipe[] = [];
/** What follows the `#` of what is open, and its files before any edit. */
let opened: { address: string; files: TextFile[] } = { address: "", files: [] };

const editors = new Editors(byId("catalog", HTMLElement), byId("play", HTMLElement), {
  edited: () => {
    if (!keep(opened.address, editors.files)) say("status", "This browser won't keep your edits. Share makes a link that does.", false);
  },
  checked: (words, isWell) => say("checked", words, isWell),
});

const byHand = new ByHand(results, {
  play: (play, steps) => work("hand", { play, steps }),
  keep: (play) => {
    editors.addToPlay(play);
    say("status", "Added to the play's file");
  },
});

function say(where: "status" | "checked", words: string, isWell = true): void {
  const element = byId(where, HTMLElement);
  element.textContent = words;
  element.className = isWell ? "faint" : "bad";
}

let jobs = 0;

/** Gives nothing if it fails, or if it is stopped or overtaken. */
async function work<K extends keyof Requests>(kind: K, rest: Requests[K][0]): Promise<Requests[K][1] | undefined> {
  const job = ++jobs;
  engine.stop("Stopped.");
  stop.disabled = false;
  say("status", "Running…");
  const outcome = await engine.ask(kind, editors.files, rest).then(
    (result) => ({ result, error: undefined }),
    (cause: unknown) => ({ result: undefined, error: wordsOf(cause) }),
  );
  if (job !== jobs) return undefined;
  stop.disabled = true;
  say("status", "");
  if (outcome.error !== undefined) results.replaceChildren(html("pre", { class: "failure", role: "alert" }, outcome.error));
  return outcome.result;
}

async function run(): Promise<void> {
  const ran = await work("run", {});
  if (ran === undefined) return;
  const inspector = html("div");
  results.replaceChildren(inspector);
  inspect(inspector, ran.inspection);
  say("status", ran.summary, ran.passed);
}

async function batch(): Promise<void> {
  const runs = byId("runs", HTMLInputElement).valueAsNumber;
  const srcdoc = await work("batch", { runs, sweep: byId("sweep", HTMLInputElement).value });
  if (srcdoc !== undefined) results.replaceChildren(html("iframe", { sandbox: "", srcdoc, title: "The batch's report" }));
}

async function format(): Promise<void> {
  const refused = await editors.format();
  say("status", refused.length === 0 ? "Formatted" : `Mend the mistakes in ${refused.join(" and ")} first`, refused.length === 0);
}

async function share(): Promise<void> {
  opened = { address: `text=${await pack(editors.files)}`, files: editors.files };
  history.pushState(null, "", `#${opened.address}`);
  keep(opened.address, undefined);
  keep("last", opened.address);
  menu.value = "";
  try {
    await navigator.clipboard.writeText(location.href);
    say("status", "The link is copied");
  } catch {
    say("status", "The link is in the address bar");
  }
}

function show(files: TextFile[]): void {
  jobs += 1;
  engine.stop("Stopped.");
  stop.disabled = true;
  say("status", "");
  byHand.reset();
  editors.show(files);
  results.replaceChildren(html("p", { class: "faint" }, "Run the plays to step through them here."));
}

function reset(): void {
  if (editsOf(opened.address) !== undefined && !confirm("Throw away your edits to this text?")) return;
  keep(opened.address, undefined);
  show(opened.files);
}

async function openAddress(): Promise<void> {
  const first = `recipe=${recipes[0]?.id ?? ""}`;
  const wanted = location.hash.slice(1) || (lastAddress() ?? first);
  const recipe = recipes.find(({ id }) => wanted === `recipe=${id}`);
  const files = wanted.startsWith("text=") ? await unpack(wanted.slice("text=".length)) : recipe?.files;
  opened = files ? { address: wanted, files } : { address: first, files: recipes[0]?.files ?? [] };
  keep("last", opened.address);
  menu.value = opened.address.startsWith("recipe=") ? opened.address : "";
  show(editsOf(opened.address) ?? opened.files);
  if (!files) say("status", "That link is cut short, too large or unknown, so the first recipe is open.", false);
}

async function start(): Promise<void> {
  recipes = (await (await fetch("recipes.json")).json()) as Recipe[];
  menu.append(...recipes.map(({ id, title }) => html("option", { value: `recipe=${id}` }, title)));
  menu.addEventListener("change", () => (location.hash = menu.value));
  addEventListener("hashchange", () => void openAddress());
  const actions = { run, format, share, reset, hand: () => byHand.show(), stop: () => engine.stop("Stopped.") };
  for (const [id, act] of Object.entries(actions)) byId(id, HTMLButtonElement).addEventListener("click", () => void act());
  byId("batch", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    void batch();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void run();
  });
  await openAddress();
}

start().catch((cause: unknown) => say("status", `The playground must be served over HTTP: ${wordsOf(cause)}`, false));
