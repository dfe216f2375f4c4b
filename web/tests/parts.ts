// Finds the parts of the page.

import assert from "node:assert/strict";

import type { Locator, Page } from "playwright-core";

export const button = (within: Page | Locator, name: string): Locator =>
  within.getByRole("button", { name, exact: true });
export const game = (page: Page, index: number): Locator => page.locator(".summand").nth(index);
export const cell = (page: Page, name: string, index = 0): Locator =>
  game(page, index).locator(`[data-cell="${name}"]`);
export const source = (page: Page): Locator => page.getByLabel("Position as text");
export const sees = (page: Page, text: string | RegExp): Promise<void> => page.getByText(text).first().waitFor();

export async function holds(page: Page, text: string): Promise<void> {
  await page.waitForFunction((wanted) => document.querySelector("textarea")?.value === wanted, text);
  assert.equal(new URLSearchParams(new URL(page.url()).hash.slice(1)).get("sum"), text);
}
