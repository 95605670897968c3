// The inspector: steps forwards and back through plays.

import { button, html } from "../dom";
import { actorCards } from "./actors";
import type { Inspection, Note, Play } from "./data";
import { mapOf } from "./map";
import { SourcePanel } from "./source";
import { Timeline } from "./timeline";

/** Fills an element with it. A play that failed opens at its failure, and any other at its start, or else its end. */
export function inspect(root: HTMLElement, data: Inspection, opensAt: "start" | "end" = "start"): void {
  const titles = data.plays.map(({ title, failure }) => html("option", {}, `${failure === null ? "✓" : "✗"} ${title}`));
  const plays = html("select", { "aria-label": "Play" }, ...titles);
  const body = html("div");
  const open = (): void => {
    const play = data.plays[plays.selectedIndex];
    if (play === undefined) return;
    const stepper = new Stepper(data, play);
    body.replaceChildren(stepper.element);
    stepper.go(play.failure !== null || opensAt === "end" ? Infinity : 0);
    root.onkeydown = (event) => stepper.press(event);
  };
  plays.selectedIndex = Math.max(0, data.plays.findIndex(({ failure }) => failure !== null));
  plays.addEventListener("change", open);
  root.classList.add("inspector");
  root.tabIndex = -1;
  root.replaceChildren(html("p", { class: "bar", style: "margin: 0 0 0.4rem" }, plays), body);
  open();
}

class Stepper {
  private readonly timeline: Timeline;
  private readonly source: SourcePanel;
  private readonly drawMap?: ReturnType<typeof mapOf>;
  private readonly opened = new Set<string>();
  private readonly slider = html("input", { type: "range", min: 0, "aria-label": "Step" });
  private readonly count = html("span", { class: "faint count" });
  private readonly step = html("p", { class: "step", "aria-live": "polite" });
  private readonly failure = html("pre", { class: "failure" });
  private readonly tree = html("ul", { class: "tree" });
  private readonly map = html("section", { class: "panel" });
  private readonly actors = html("div", { class: "column" });
  readonly element: HTMLElement;

  constructor(
    private readonly data: Inspection,
    play: Play,
  ) {
    this.timeline = new Timeline(data, play);
    this.source = new SourcePanel(data.sources);
    const places = this.timeline.places();
    this.drawMap = places.length > 0 ? mapOf(places) : undefined;
    this.map.hidden = this.drawMap === undefined;
    this.failure.textContent = play.failure;
    this.slider.max = String(this.timeline.last);
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber));
    const controls = [
      button("First", () => this.go(0), { title: "Home" }),
      button("Back", () => this.go(this.timeline.at - 1), { title: "Left arrow" }),
      button("Next", () => this.go(this.timeline.at + 1), { title: "Right arrow" }),
      button("Last", () => this.go(Infinity), { title: "End" }),
    ];
    const caused = html("section", { class: "panel" }, html("h2", {}, "What it caused"), this.tree);
    const [story, world] = [[caused, this.source.element], [this.map, this.actors]];
    const columns = [story, world].map((panels) => html("div", { class: "column" }, ...panels));
    const bar = html("div", { class: "bar" }, ...controls, this.slider, this.count);
    this.element = html("div", {}, bar, this.step, this.failure, html("div", { class: "columns" }, ...columns));
  }

  press(event: KeyboardEvent): void {
    const { at, last } = this.timeline;
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
    if (to === undefined || event.altKey || event.metaKey || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    this.go(to);
  }

  go(to: number): void {
    this.timeline.seek(to);
    const { at, last, play } = this.timeline;
    this.slider.value = String(at);
    this.failure.hidden = play.failure === null || at !== last;
    const frame = play.frames[at];
    if (frame === undefined) {
      this.step.textContent = "This play has no steps.";
      return;
    }
    const hadFocus = this.element.contains(document.activeElement);
    const seconds = (ticks: number): string => `${Number((ticks / play.rate).toFixed(2))}s`;
    const written = this.source.text([play.file, frame.line]);
    const order = frame.order !== undefined && frame.order !== written && html("span", { class: "faint" }, ` › ${frame.order}`);
    this.count.textContent = `${at + 1} of ${last + 1} · ${seconds(frame.clock)}`;
    this.step.replaceChildren(html("span", {}, written, order));
    const note = (note: Note): Node => this.note(note);
    const rows = frame.rows.map(([depth, index]) => html("li", { style: `--depth: ${depth - 1}` }, note(this.data.notes[index] ?? { text: "" })));
    this.tree.replaceChildren(...(rows.length > 0 ? rows : [html("li", { class: "faint" }, "No event")]));
    this.source.show([play.file, frame.line]);
    const shown = this.timeline.shown();
    if (this.drawMap) this.map.replaceChildren(this.drawMap(shown));
    const left = (until: number): string => seconds(until - frame.clock);
    this.actors.replaceChildren(...actorCards(shown, { left, note, opened: this.opened }));
    // The keys must go on working when what had the focus has been drawn again.
    if (hadFocus && !this.element.contains(document.activeElement)) this.slider.focus({ preventScroll: true });
  }

  private note({ text, line }: Note): Node {
    if (line === undefined) return document.createTextNode(text);
    const show = (): void => {
      this.source.show(line);
      this.source.element.scrollIntoView({ block: "nearest" });
    };
    return button(text, show, { class: "link", title: this.source.text(line) });
  }
}
