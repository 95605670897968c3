// What the command and the engine write: ledger-files/src/report/inspector.

/** A file's place among the sources, and a line of it. */
export type Line = [file: number, line: number];

export interface Note {
  text: string;
  line?: Line;
}

export type Section = "head" | "pools" | "doing" | "effects" | "abilities" | "piles" | "stats" | "links" | "flight";

export type Slot = [actor: number, section: Section, name: string];

export interface Fact {
  text: string;
  /** How full a pool is, in hundredths. */
  full?: number;
  /** The tick at which it ends. */
  until?: number;
  /** In millionths. */
  place?: [number, number];
  terms?: Note[];
}

export interface Frame {
  line: number;
  clock: number;
  order?: string;
  rows: [depth: number, note: number][];
  changes: [slot: number, fact: number | null][];
}

export interface Play {
  title: string;
  file: number;
  rate: number;
  frames: Frame[];
  failure: string | null;
}

export interface Inspection {
  sources: { name: string; text: string }[];
  slots: Slot[];
  facts: Fact[];
  notes: Note[];
  plays: Play[];
}
