// The lines round one line of a file.

import { html } from "../dom";
import type { Inspection, Line } from "./data";

/** How many lines are shown on each side, so that a long file costs no more than a short one. */
const AROUND = 150;

export class SourcePanel {
  private readonly heading = html("h2");
  private readonly list = html("ol", { class: "source", tabindex: 0, "aria-label": "Source" });
  private readonly lines: string[][];
  readonly element = html("section", { class: "panel" }, this.heading, this.list);

  constructor(private readonly sources: Inspection["sources"]) {
    this.lines = sources.map(({ text }) => text.split(/\r\n?|\n/));
  }

  text([file, line]: Line): string {
    return this.lines[file]?.[line - 1]?.trim() ?? "";
  }

  show([file, line]: Line): void {
    const first = Math.max(1, line - AROUND);
    const shown = (this.lines[file] ?? []).slice(first - 1, line + AROUND);
    const items = shown.map((text, at) => html("li", { value: first + at, class: first + at === line && "changed" }, text));
    this.heading.textContent = `${this.sources[file]?.name ?? ""}:${line}`;
    this.list.replaceChildren(...items);
    this.list.scrollTop = (items[line - first]?.offsetTop ?? 0) - this.list.clientHeight / 2;
  }
}
