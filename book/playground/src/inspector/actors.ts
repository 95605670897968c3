// A card for each actor, with what the frame changed marked.

import { html } from "../dom";
import type { Note, Section } from "./data";
import { byActor, head, type Shown } from "./timeline";

const SECTIONS: [Section, string][] = [
  ["pools", ""],
  ["doing", ""],
  ["effects", "Effects"],
  ["abilities", "Abilities"],
  ["piles", "Piles"],
  ["stats", "Stats"],
  ["links", "Links and properties"],
];

export interface Context {
  /** The time until a tick, in words. */
  left: (until: number) => string;
  note: (note: Note) => Node;
  /** What the reader has opened, which stays open from frame to frame. */
  opened: Set<string>;
}

export function actorCards(shown: Shown[], context: Context): HTMLElement[] {
  const actors = byActor(shown);
  // Items are many, and a side has nothing to show, so those are folded away unless they have just changed.
  const isMinor = (facts: Shown[]): boolean =>
    head(facts, "kept")?.now !== undefined || facts.every(({ section }) => ["head", "stats", "links"].includes(section));
  const isChanged = (facts: Shown[]): boolean => facts.some(({ changed, name }) => changed && name !== "kept");
  const [main, minor] = [false, true].map((wanted) => actors.filter((it) => (isMinor(it) && !isChanged(it)) === wanted));
  const cards = (list: Shown[][] = []): HTMLElement => html("div", { class: "actors" }, ...list.map((it) => card(it, context)));
  if (minor === undefined || minor.length === 0) return [cards(main)];
  const summary = html("summary", {}, `Items and other actors (${minor.length})`);
  return [cards(main), folded("others", context, summary, () => cards(minor))];
}

function folded(key: string, { opened }: Context, summary: HTMLElement, content: () => Node): HTMLElement {
  const details = html("details", { open: opened.has(key) && "" }, summary, opened.has(key) && content());
  details.addEventListener("toggle", () => {
    if (details.open) opened.add(key);
    else opened.delete(key);
    if (details.children.length === 1) details.append(content());
  });
  return details;
}

function card(facts: Shown[], context: Context): HTMLElement {
  const [name, archetype, fallen] = ["name", "archetype", "fallen"].map((it) => head(facts, it));
  const isGone = name?.now === undefined;
  const words = (fact: Shown | undefined, before: string, text = fact?.now?.text): HTMLElement | false =>
    fact?.now !== undefined && html("span", { class: fact.changed ? "changed" : "faint" }, `${before}${text ?? ""}`);
  const heading = html(
    "h3",
    {},
    (name?.now ?? name?.before)?.text,
    isGone && html("span", { class: "changed" }, " has gone"),
    !name?.now?.text.startsWith(archetype?.now?.text ?? "") && words(archetype, " "),
    words(head(facts, "place"), " at "),
    words(head(facts, "kept"), " kept by "),
    words(fallen, " fallen"),
  );
  const sections = SECTIONS.flatMap(([section, title]) => {
    const rows = facts.filter((fact) => fact.section === section && !isGone).map((fact) => row(fact, context));
    return rows.length > 0 && title !== "" ? [html("h4", {}, title), ...rows] : rows;
  });
  return html("section", { class: fallen?.now ? "actor fallen" : "actor" }, heading, ...sections);
}

function row({ actor, section, name, now, before, changed }: Shown, context: Context): HTMLElement {
  const time = now?.until === undefined ? "" : `${context.left(now.until)} left`;
  const isNumber = section === "pools" || section === "stats";
  const was = isNumber && before !== undefined && before.text !== now?.text ? `${before.text.split(" / ")[0]} → ` : "";
  const value = now === undefined ? (isNumber ? "0" : "gone") : [now.text, time].filter((part) => part !== "").join(", ");
  const cells = [html("span", {}, name), html("span", {}, was + value)];
  const attributes = { class: changed ? "fact changed" : "fact" };
  if (now?.terms !== undefined) {
    const terms = now.terms.map((term) => html("li", {}, context.note(term)));
    return folded(`${actor} ${name}`, context, html("summary", attributes, ...cells), () => html("ul", { class: "terms" }, ...terms));
  }
  const level = now?.full !== undefined && html("div", { class: "level", style: `--full: ${now.full}%` });
  return html("div", {}, html("div", attributes, ...cells), level);
}
