// The cookbook's recipes, in the order and under the titles of the book's contents.

import { readFileSync } from "node:fs";

import type { Recipe } from "../src/protocol";

export function recipes(): Recipe[] {
  const chapters = readFileSync("../src/SUMMARY.md", "utf8").matchAll(/^ +- \[(.+)\]\(cookbook\/(.+)\.md\)/gm);
  return [...chapters].map(([, title = "", id = ""]) => {
    // A recipe's page names each of its files above its listing, and the play last.
    const named = readFileSync(`../src/cookbook/${id}.md`, "utf8").matchAll(/^`examples\/cookbook\/(.+)`$/gm);
    const read = (name: string): string => readFileSync(`../../examples/cookbook/${name}`, "utf8");
    return { id, title, files: [...named].map(([, name = ""]) => ({ name, text: read(name) })) };
  });
}
