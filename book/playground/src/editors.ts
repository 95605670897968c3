// An editor for each file, all checked together as they are typed in.

import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { TextEdit } from "vscode-languageserver-types";

import { button, html } from "./dom";
import { Engine, wordsOf } from "./engine";
import { changesOf, colours, coloursOf, completions, diagnosticsOf, recolour, type Ask } from "./language";
import type { TextFile } from "./protocol";

/** How long typing must pause before a check, in milliseconds. */
const LULL = 120;

/** A check that is still going after so long is dropped for one of the newer text. */
const PATIENCE = 5000;

interface Listeners {
  edited: () => void;
  checked: (words: string, isWell: boolean) => void;
}

interface Open {
  name: string;
  view: EditorView;
}

export class Editors {
  private readonly engine = new Engine();
  private open: Open[] = [];
  private timer?: ReturnType<typeof setTimeout>;
  /** Counts changes, so that an answer about older text is known for one. */
  private version = 0;
  private checkBegan = 0;

  constructor(
    private readonly catalogPane: HTMLElement,
    private readonly playPane: HTMLElement,
    private readonly listeners: Listeners,
  ) {}

  get files(): TextFile[] {
    return this.open.map(({ name, view }) => ({ name, text: view.state.doc.toString() }));
  }

  show(files: TextFile[]): void {
    for (const { view } of this.open) view.destroy();
    this.open = files.map((file) => ({ name: file.name, view: this.editor(file) }));
    fill(this.catalogPane, this.open.slice(0, -1));
    fill(this.playPane, this.open.slice(-1));
    this.checkAfter(0);
  }

  addToPlay(text: string): void {
    const view = this.open.at(-1)?.view;
    const end = view?.state.doc.length ?? 0;
    view?.dispatch({ changes: { from: end, insert: text }, selection: { anchor: end + text.length }, scrollIntoView: true });
  }

  /** Gives the names of the files whose mistakes kept them from being laid out. */
  async format(): Promise<string[]> {
    const refused = [];
    for (const { name, view } of this.open.filter(({ name }) => /\.(ledger|play)$/.test(name))) {
      const [text, options] = [view.state.doc, { tabSize: 2, insertSpaces: true }];
      const edits = await this.asker(name)<TextEdit[]>("textDocument/formatting", { options });
      if (edits === null) refused.push(name);
      else if (view.state.doc.eq(text)) view.dispatch({ changes: changesOf(text, edits) });
    }
    return refused;
  }

  private asker(name: string): Ask {
    return async <T>(method: string, rest: object) => {
      const params = { textDocument: { uri: uriOf(name) }, ...rest };
      return (await this.engine.ask("ask", this.files, { method, params }).catch(() => null)) as T | null;
    };
  }

  private editor({ name, text }: TextFile): EditorView {
    const changed = EditorView.updateListener.of(({ docChanged }) => {
      if (!docChanged) return;
      this.listeners.edited();
      this.checkAfter(LULL);
    });
    // Tab is left alone, so that the keyboard can always leave an editor.
    const keys = keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap, ...lintKeymap]);
    const looks = [lineNumbers(), lintGutter(), highlightSpecialChars(), colours];
    const completion = autocompletion({ override: [completions(this.asker(name))], icons: false });
    const label = EditorView.contentAttributes.of({ "aria-label": name });
    return new EditorView({ doc: text, extensions: [looks, history(), keys, completion, label, changed] });
  }

  private checkAfter(delay: number): void {
    const version = ++this.version;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (this.engine.isBusy && performance.now() - this.checkBegan < PATIENCE) return this.checkAfter(LULL);
      this.engine.stop("The check took too long.");
      this.check(version).catch((cause: unknown) => version === this.version && this.listeners.checked(wordsOf(cause), false));
    }, delay);
  }

  private async check(version: number): Promise<void> {
    this.checkBegan = performance.now();
    const { files, legend } = await this.engine.ask("check", this.files, {});
    performance.measure("check", { start: this.checkBegan });
    const counts = { error: 0, warning: 0 };
    for (const [place, checked] of files.entries()) {
      const open = this.open[place];
      if (open === undefined || version !== this.version) return;
      const { name, view } = open;
      view.dispatch({ effects: recolour.of(coloursOf(view.state.doc, checked, legend)) });
      const diagnostics = await diagnosticsOf(view.state.doc, uriOf(name), checked.diagnostics, this.asker(name));
      if (version !== this.version) return;
      view.dispatch(setDiagnostics(view.state, diagnostics));
      for (const { severity } of diagnostics) counts[severity === "error" ? "error" : "warning"] += 1;
    }
    const found = Object.entries(counts).filter(([, count]) => count > 0);
    const words = found.map(([kind, count]) => `${count} ${kind}${count === 1 ? "" : "s"}`).join(", ");
    this.listeners.checked(words === "" ? "No mistakes" : words, counts.error === 0);
  }
}

function uriOf(name: string): string {
  return `file:///${name}`;
}

/** Shows one of the files, under a button for each. */
function fill(pane: HTMLElement, files: Open[]): void {
  const holder = html("div", { class: "editor" });
  const tabs = files.map(({ name, view }) => {
    const tab = button(name, () => {
      for (const other of tabs) other.setAttribute("aria-pressed", String(other === tab));
      holder.replaceChildren(view.dom);
    });
    return tab;
  });
  pane.replaceChildren(html("div", { class: "bar tabs" }, ...tabs), holder);
  tabs[0]?.click();
}
