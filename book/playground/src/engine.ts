// A worker with the engine in it. Stopping it throws the worker away, since WebAssembly can't be interrupted.

import type { Reply, Requests, TextFile } from "./protocol";

export class Engine {
  private worker?: Worker;
  private waiting: ((reply: Reply) => void)[] = [];

  get isBusy(): boolean {
    return this.waiting.length > 0;
  }

  ask<K extends keyof Requests>(kind: K, files: TextFile[], rest: Requests[K][0]): Promise<Requests[K][1]> {
    this.worker ??= this.start();
    this.worker.postMessage({ kind, files, ...rest });
    return new Promise((resolve, reject) => {
      this.waiting.push(({ result, error }) => (error === undefined ? resolve(result) : reject(new Error(error))));
    });
  }

  /** Ends whatever it is doing. Each request that is waiting fails with these words. */
  stop(error: string): void {
    if (!this.isBusy) return;
    this.worker?.terminate();
    this.worker = undefined;
    for (const answer of this.waiting.splice(0)) answer({ error });
  }

  private start(): Worker {
    const worker = new Worker("worker.js");
    worker.onmessage = ({ data }: MessageEvent<Reply>) => (data.isFatal ? this.stop(data.error ?? "") : this.waiting.shift()?.(data));
    worker.onerror = () => this.stop("The engine could not be loaded. Serve this folder over HTTP; a file: address won't do.");
    return worker;
  }
}

export function wordsOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}
