// Where texts are kept: in a link, to share, and in the browser, to outlast a reload.

import type { TextFile } from "./protocol";

/** The most text that a link may unpack to, in bytes. */
const LONGEST = 2 << 20;
const MOST_FILES = 16;
const PREFIX = "ledger-playground ";

function isFiles(value: unknown): value is TextFile[] {
  const isFile = (file: Partial<TextFile> | null): boolean =>
    typeof file?.text === "string" && typeof file.name === "string" && /^\w[\w.-]{0,63}$/.test(file.name);
  if (!Array.isArray(value) || value.length < 2 || value.length > MOST_FILES || !value.every(isFile)) return false;
  return new Set((value as TextFile[]).map(({ name }) => name)).size === value.length;
}

export async function pack(files: TextFile[]): Promise<string> {
  const packed = new Blob([JSON.stringify(files)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Gives nothing if the link is cut short, garbled or too large. */
export async function unpack(letters: string): Promise<TextFile[] | undefined> {
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next): void {
      length += chunk.length;
      if (length > LONGEST) next.error();
      else next.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(letters.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    const files: unknown = await new Response(unpacked).json();
    return isFiles(files) ? files : undefined;
  } catch {
    return undefined;
  }
}

/** Storage may be full, or turned off. Gives whether the value was kept. */
export function keep(key: string, value: TextFile[] | string | undefined): boolean {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function kept(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return undefined;
  }
}

/** The edits that were made to what an address opens. Each recipe and link has its own, so opening one loses none. */
export function editsOf(address: string): TextFile[] | undefined {
  const files = kept(address);
  return isFiles(files) ? files : undefined;
}

export function lastAddress(): string | undefined {
  const address = kept("last");
  return typeof address === "string" ? address : undefined;
}
