// Holds the WebAssembly module, and answers requests in the order that they come.

import type { Reply } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  room(length: number): number;
  serve(): number;
  reply(): number;
}

// Not every static host gives the type that `instantiateStreaming` needs.
const loaded: Promise<Exports> = fetch("engine.wasm")
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.instantiate(bytes))
  .then(({ instance }) => instance.exports as unknown as Exports);

function serve(engine: Exports, request: unknown): Reply {
  // The memory may grow in any call, so each view of it is made after the call.
  const bytes = (at: number, length: number): Uint8Array => new Uint8Array(engine.memory.buffer, at >>> 0, length);
  const text = new TextEncoder().encode(JSON.stringify(request));
  bytes(engine.room(text.length), text.length).set(text);
  const length = engine.serve();
  return JSON.parse(new TextDecoder().decode(bytes(engine.reply(), length))) as Reply;
}

onmessage = ({ data }: MessageEvent<unknown>): void => {
  void loaded
    .then((engine) => serve(engine, data))
    .catch((cause: unknown): Reply => ({ error: `The engine failed, perhaps for lack of memory: ${String(cause)}`, isFatal: true }))
    .then((reply) => postMessage(reply));
};
