// The language server's answers, as CodeMirror wants them.

import type { CompletionSource } from "@codemirror/autocomplete";
import type { Action, Diagnostic } from "@codemirror/lint";
import { StateEffect, StateField, type ChangeSpec, type Text } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-types";

import type { CheckedFile } from "./protocol";

/** Sends a request about one file. */
export type Ask = <T>(method: string, params: object) => Promise<T | null>;

const ERROR = 1;

/** Quick fixes are looked up for so many of a file's diagnostics. */
const MOST_FIXED = 20;

function offsetOf(text: Text, { line, character }: lsp.Position): number {
  if (line >= text.lines) return text.length;
  const { from, to } = text.line(line + 1);
  return Math.min(from + character, to);
}

function spanOf(text: Text, { start, end }: lsp.Range): { from: number; to: number } {
  return { from: offsetOf(text, start), to: offsetOf(text, end) };
}

export function changesOf(text: Text, edits: lsp.TextEdit[]): ChangeSpec {
  return edits.map(({ range, newText }) => ({ ...spanOf(text, range), insert: newText }));
}

export function completions(ask: Ask): CompletionSource {
  return async (context) => {
    const word = context.matchBefore(/[\p{L}\p{N}_]+/u);
    if (word === null && !context.explicit && context.matchBefore(/\./) === null) return null;
    const line = context.state.doc.lineAt(context.pos);
    const position = { line: line.number - 1, character: context.pos - line.from };
    const answer = await ask<lsp.CompletionItem[] | lsp.CompletionList>("textDocument/completion", { position });
    const items = Array.isArray(answer) ? answer : (answer?.items ?? []);
    const options = items.map(({ label, detail, insertText, documentation }) => {
      const info = typeof documentation === "string" ? documentation : documentation?.value;
      return { label, detail, apply: insertText, info };
    });
    return { from: word?.from ?? context.pos, options, validFor: /^[\p{L}\p{N}_]*$/u };
  };
}

export async function diagnosticsOf(text: Text, uri: string, found: lsp.Diagnostic[], ask: Ask): Promise<Diagnostic[]> {
  const convert = async ({ range, message, severity, code }: lsp.Diagnostic, place: number): Promise<Diagnostic> => {
    const params = { range, context: { diagnostics: [] } };
    const fixes = place < MOST_FIXED ? await ask<lsp.CodeAction[]>("textDocument/codeAction", params) : [];
    const isOwn = ({ diagnostics }: lsp.CodeAction): boolean => JSON.stringify(diagnostics?.[0]?.range) === JSON.stringify(range);
    const actions = (fixes ?? []).filter(isOwn).flatMap(({ title, edit }): Action[] => {
      const edits = edit?.changes?.[uri];
      // A fix is for the text that was checked. A later text gets its own in a moment.
      const apply = (view: EditorView): void => {
        if (edits && view.state.doc.eq(text)) view.dispatch({ changes: changesOf(text, edits) });
      };
      return edits ? [{ name: title, apply }] : [];
    });
    const words = typeof message === "string" ? message : message.value;
    return { ...spanOf(text, range), message: words, source: String(code ?? ""), severity: severity === ERROR ? "error" : "warning", actions };
  };
  return Promise.all(found.map(convert));
}

export const recolour = StateEffect.define<DecorationSet>();

export const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(recolour))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** Each token is five numbers, and its place is given from the token before it. */
export function coloursOf(text: Text, { colours: tokens }: CheckedFile, legend: string[]): DecorationSet {
  const marks = legend.map((name) => Decoration.mark({ class: `is-${name}` }));
  const ranges = [];
  for (let at = 0, line = 0, character = 0; tokens !== null && at < tokens.length; at += 5) {
    const [lines = 0, characters = 0, length = 0, kind = 0] = tokens.slice(at, at + 4);
    [line, character] = [line + lines, lines === 0 ? character + characters : characters];
    const { from, to } = spanOf(text, { start: { line, character }, end: { line, character: character + length } });
    const mark = marks[kind];
    if (mark && from < to) ranges.push(mark.range(from, to));
  }
  return Decoration.set(ranges);
}
