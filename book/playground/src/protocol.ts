// What the page asks of the engine: engine/src/lib.rs.

import type { Diagnostic } from "vscode-languageserver-types";

import type { Inspection } from "./inspector/data";

/** In a list of them, the play is the last. */
export interface TextFile {
  name: string;
  text: string;
}

export interface Recipe {
  id: string;
  title: string;
  files: TextFile[];
}

export interface CheckedFile {
  diagnostics: Diagnostic[];
  /** The language server protocol's semantic tokens. */
  colours: number[] | null;
}

export interface Hand {
  titles: string[];
  play: string;
  orders: [actor: string, orders: string[][]][];
  inspection: Inspection;
}

/** For each kind of request, what it takes beside the files, and what it gives. */
export interface Requests {
  check: [object, { files: CheckedFile[]; legend: string[] }];
  ask: [{ method: string; params: object }, unknown];
  run: [object, { summary: string; passed: boolean; inspection: Inspection }];
  hand: [{ play: number; steps: string[] }, Hand];
  batch: [{ runs: number; sweep: string }, string];
}

export interface Reply {
  result?: unknown;
  error?: string;
  /** The module has trapped, and can't be used again. */
  isFatal?: boolean;
}
