import assert from "node:assert/strict";

import type { Locator, Page } from "playwright-core";

import { onPage, PHONE } from "./browser.js";
import { button, cell, game, holds, sees, source } from "./parts.js";

async function boxOf(element: Locator): Promise<{ x: number; y: number; width: number; height: number }> {
  const box = await element.boundingBox();
  assert.ok(box);
  return box;
}

/** Clicks where the control is at first, without following it. */
async function clickInPlace(page: Page, control: Locator, times: number): Promise<void> {
  await control.hover();
  const { x, y, width, height } = await boxOf(control);
  for (let click = 0; click < times; click++) await page.mouse.click(x + width / 2, y + height / 2);
}

async function assertInView(element: Locator): Promise<void> {
  const { y, height } = await boxOf(element);
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height);
}

for (const [name, device] of Object.entries({ desktop: {}, phone: PHONE })) {
  onPage(
    `on a ${name} the tools stay under the pointer`,
    "[clobber] XO [domineering] 4x4",
    async (page) => {
      await sees(page, /starts and wins \d+ winning/);
      await clickInPlace(page, button(game(page, 1), "Add a column"), 8);
      await clickInPlace(page, button(game(page, 1), "Remove a row"), 2);
      await holds(page, `[clobber] XO [domineering] ${".".repeat(12)}|${".".repeat(12)}`);
      await clickInPlace(page, button(page, "Add to the sum"), 3);
      await game(page, 4).waitFor();
      await button(game(page, 0), "Remove").dblclick();
      assert.equal(await page.locator(".summand").count(), 4);
    },
    device,
  );

  onPage(
    `on a ${name} a board stays where it is as progress and answers come and go`,
    "[clobber] XOX|OXO|XO. [domineering] 4x4",
    async (page) => {
      const place = (): Promise<number> => cell(page, "a1", 1).evaluate((it) => it.getBoundingClientRect().y + scrollY);
      await sees(page, "Right starts and wins 12 winning moves");
      const first = await place();
      await source(page).fill("[clobber] XOX|OXO|XO. [domineering] 4x4 [nogo] 7x7 9x9");
      await button(page, "Stop").waitFor();
      assert.equal(await place(), first);
      await source(page).pressSequentially("?");
      await sees(page, "The text has a typo");
      assert.equal(await place(), first);
    },
    device,
  );
}

onPage(
  "on a phone the progress and the end of a match are in view",
  "[nogo] 7x7 9x9 [nimber] 1",
  async (page) => {
    await button(page, "Stop").waitFor();
    await game(page, 2).scrollIntoViewIfNeeded();
    await assertInView(page.getByRole("progressbar"));
    await source(page).fill("[clobber] 3x3 4x4 5x5 [nimber] 1");
    await button(page, "Play as Left").tap();
    await button(page, "*0").tap();
    await assertInView(page.getByText("you win"));
  },
  PHONE,
);

onPage("each edge of a tall stalk shows between its vertices", "[hackenbush] lrlrlr", async (page) => {
  const [lower, upper] = [await boxOf(page.locator(".vertex").nth(5)), await boxOf(page.locator(".vertex").nth(6))];
  assert.ok(lower.y - upper.y - upper.height >= 24);
});

onPage(
  "a value's lines never break inside a number",
  "[game] ({12345/1024|1234/1024||-12345/1024|-123456/1024|||-1234567/1024|-12345678/1024})",
  async (page) => {
    await button(page, "Value").tap();
    const lines = await page.locator(".value").evaluate((value) => {
      const range = document.createRange();
      const found = new Map<number, string>();
      for (const node of value.childNodes) {
        Array.from(node.textContent ?? "").forEach((mark, at) => {
          range.setStart(node, at);
          range.setEnd(node, at + 1);
          const { y } = range.getBoundingClientRect();
          found.set(y, (found.get(y) ?? "") + mark);
        });
      }
      return [...found.values()];
    });
    assert.ok(lines.length > 2);
    for (const line of lines) assert.match(line, /[|}]$/);
  },
  PHONE,
);
