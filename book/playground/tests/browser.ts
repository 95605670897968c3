// A headless browser, and a static server of the built book on a port of its own.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { after, type TestContext } from "node:test";
import { chromium, type BrowserContextOptions } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

const server = createServer(({ url }, response) => {
  const path = `../build${new URL(url, "http://localhost").pathname}`;
  readFile(path).then(
    (bytes) => response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(bytes),
    () => response.writeHead(404).end(),
  );
});
await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
export const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(async () => {
  await browser.close();
  server.close();
});

/** The test fails if the page throws or asks for anything from elsewhere. */
export async function visit(test: TestContext, url: string, options: BrowserContextOptions = {}) {
  const context = await browser.newContext(options);
  const [page, troubles] = [await context.newPage(), []];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  await context.route(
    ({ href }) => !href.startsWith(site) && href !== url,
    (route) => (troubles.push(route.request().url()), route.abort()),
  );
  test.after(async () => {
    await context.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(url);
  return page;
}
