// Writes the playground into the built book, and the inspector into the crate that embeds it.
// With --check, the crate's copy is compared and not written.

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

import { recipes } from "./recipes";

const [engine, flag] = process.argv.slice(2);
if (engine === undefined) throw new Error("usage: bundle.ts ENGINE.wasm [--check]");

const site = "../build/playground";
const shared = { bundle: true, target: "es2022", charset: "utf8" } as const;
buildSync({ ...shared, entryPoints: ["src/main.ts", "src/worker.ts", "src/style.css"], outdir: site, minify: true });
copyFileSync("src/index.html", `${site}/index.html`);
copyFileSync(engine, `${site}/engine.wasm`);
writeFileSync(`${site}/recipes.json`, JSON.stringify(recipes()));

// These are kept in the repository, so that building the command takes only Rust.
const made = "/* Made by book/playground/build, from book/playground/src/inspector. */";
const { outputFiles } = buildSync({
  ...shared,
  entryPoints: ["src/inspector/page.ts", "src/inspector/page.css"],
  outdir: "../../ledger-files/src/report/inspector",
  banner: { js: made, css: made },
  minify: true,
  write: false,
});
for (const { path, text } of outputFiles) {
  if (flag !== "--check") {
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8") !== text) {
    throw new Error(`${path} is out of date: run book/playground/build, and commit it`);
  }
}
