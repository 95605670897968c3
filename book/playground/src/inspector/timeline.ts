// The world at any frame of one play. Each frame holds only its changes, which are made or undone on the way there.

import type { Fact, Frame, Inspection, Play, Section } from "./data";

/** A fact as it is now and as it was a frame ago. It has at least one of them. */
export interface Shown {
  actor: number;
  section: Section;
  name: string;
  now?: Fact;
  before?: Fact;
  changed: boolean;
}

type Changes = Frame["changes"];

export class Timeline {
  private readonly state = new Map<number, number>();
  /** For each frame up to the current one, the changes that undo it. */
  private readonly undoing: Changes[] = [];

  constructor(
    private readonly data: Inspection,
    readonly play: Play,
  ) {}

  get at(): number {
    return this.undoing.length - 1;
  }

  get last(): number {
    return this.play.frames.length - 1;
  }

  seek(wanted: number): void {
    const to = Math.min(Math.max(wanted, 0), this.last);
    while (this.at > to) this.apply(this.undoing.pop() ?? []);
    while (this.at < to) this.undoing.push(this.apply(this.play.frames[this.at + 1]?.changes ?? []));
  }

  /** In order of actor, and then of when each fact first appeared. */
  shown(): Shown[] {
    const before = new Map(this.undoing.at(-1));
    const fact = (index: number | null | undefined): Fact | undefined => this.data.facts[index ?? -1];
    const slots = [...new Set([...this.state.keys(), ...before.keys()])].sort((one, other) => one - other);
    const shown = slots.flatMap((slot): Shown[] => {
      const of = this.data.slots[slot];
      if (of === undefined) return [];
      const [now, changed] = [fact(this.state.get(slot)), before.has(slot)];
      return [{ actor: of[0], section: of[1], name: of[2], now, before: changed ? fact(before.get(slot)) : now, changed }];
    });
    return shown.sort((one, other) => one.actor - other.actor);
  }

  /** Every place that anything has in the whole play, so that the map need not move. */
  places(): [number, number][] {
    const used = new Set(this.play.frames.flatMap((frame) => frame.changes.map(([, fact]) => fact ?? -1)));
    return [...used].map((fact) => this.data.facts[fact]?.place).filter((place) => place !== undefined);
  }

  private apply(changes: Changes): Changes {
    return changes.map(([slot, fact]) => {
      const old = this.state.get(slot) ?? null;
      if (fact === null) this.state.delete(slot);
      else this.state.set(slot, fact);
      return [slot, old];
    });
  }
}

export function byActor(shown: Shown[]): Shown[][] {
  const actors = new Map<number, Shown[]>();
  for (const fact of shown.filter(({ section }) => section !== "flight")) {
    const facts = actors.get(fact.actor) ?? [];
    facts.push(fact);
    actors.set(fact.actor, facts);
  }
  return [...actors.values()];
}

export function head(facts: Shown[], name: string): Shown | undefined {
  return facts.find((fact) => fact.section === "head" && fact.name === name);
}
