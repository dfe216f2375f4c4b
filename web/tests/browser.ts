// Serves the built page, and opens it in Chromium.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";

import { type BuildContext, context } from "esbuild";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

function findChromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = ["google-chrome", "chromium"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? paths.find((path) => existsSync(path));
  assert.ok(found, "put chromium on the PATH, or name it in CHROMIUM");
  return found;
}

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

let server: BuildContext;
let browser: Browser;
let origin: string;

before(async () => {
  server = await context({});
  origin = `http://127.0.0.1:${(await server.serve({ servedir: "dist", host: "127.0.0.1" })).port}`;
  // Chromium refuses to run as root with its sandbox.
  browser = await chromium.launch({ executablePath: findChromium(), chromiumSandbox: process.getuid?.() !== 0 });
});

after(async () => {
  await server.dispose();
  await browser.close();
});

/** A test on a fresh page, at the address of `sum` if there is one. It fails too if the page errs or loads from elsewhere. */
export function onPage(
  name: string,
  sum: string | null,
  body: (page: Page) => Promise<void>,
  device: BrowserContextOptions = {},
): void {
  test(name, async () => {
    const page = await (await browser.newContext(device)).newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "console",
      (message) => message.type() === "error" && faults.push(`${message.text()} ${message.location().url}`),
    );
    page.context().on("request", (request) => new URL(request.url()).origin === origin || faults.push(request.url()));
    try {
      await page.goto(`${origin}/${sum === null ? "" : `#sum=${encodeURIComponent(sum)}`}`);
      await body(page);
      assert.deepEqual(faults, []);
    } finally {
      await page.context().close();
    }
  });
}
