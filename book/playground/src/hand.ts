// Playing by hand: going on from the end of a play, one legal order at a time.

import { button, html } from "./dom";
import { inspect } from "./inspector";
import type { Hand } from "./protocol";

/** How many of one actor's orders get a button. */
const MOST_SHOWN = 200;

interface Host {
  /** Gives nothing if it fails or is stopped, having said so. */
  play: (from: number, steps: string[]) => Promise<Hand | undefined>;
  keep: (play: string) => void;
}

export class ByHand {
  private from = 0;
  /** The steps of each move so far. */
  private moves: string[][] = [];

  constructor(
    private readonly root: HTMLElement,
    private readonly host: Host,
  ) {}

  reset(): void {
    [this.from, this.moves] = [0, []];
  }

  /** Plays these moves, and makes them the moves so far. `focus` labels the control to go back to. */
  async show(moves = this.moves, focus?: string): Promise<void> {
    const hand = await this.host.play(this.from, moves.flat());
    if (hand === undefined) {
      // The text may no longer allow those moves.
      if (moves === this.moves) this.moves = [];
      return;
    }
    this.moves = moves;
    const move = (label: string, next: string[][]): HTMLButtonElement => button(label, () => void this.show(next, label));
    const plays = html("select", {}, ...hand.titles.map((title) => html("option", {}, title)));
    plays.selectedIndex = this.from;
    plays.addEventListener("change", () => {
      this.from = plays.selectedIndex;
      void this.show([], "");
    });
    const keep = button("Keep as a play", () => this.host.keep(hand.play));
    const controls = [move("Tick", [...moves, ["tick"]]), move("Wait 1s", [...moves, ["wait 1s"]]), move("Undo", moves.slice(0, -1))];
    const actors = hand.orders.map(([actor, orders]) => {
      const buttons = orders.slice(0, MOST_SHOWN).map((steps) => move(steps.at(-1) ?? "", [...moves, steps]));
      const more = orders.length > MOST_SHOWN && `and ${orders.length - MOST_SHOWN} more`;
      return html("div", { class: "bar orders", role: "group", "aria-label": actor }, html("strong", {}, actor), ...buttons, more);
    });
    const none = actors.length === 0 && html("p", { class: "faint" }, "No one has a legal order now.");
    const inspector = html("div");
    const bar = html("div", { class: "bar" }, html("label", {}, "Go on from ", plays), ...controls, keep);
    this.root.replaceChildren(html("div", { class: "hand" }, bar, ...actors, none), inspector);
    inspect(inspector, hand.inspection, "end");
    if (focus === undefined) return;
    const buttons = [...this.root.querySelectorAll("button")];
    (focus === "" ? plays : (buttons.find(({ textContent }) => textContent === focus) ?? controls[0]))?.focus({ preventScroll: true });
  }
}
