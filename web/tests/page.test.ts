import assert from "node:assert/strict";

import type { Locator } from "playwright-core";

import { onPage, PHONE } from "./browser.js";
import { button, cell, game, holds, sees, source } from "./parts.js";

onPage("a newcomer sees an answer and its moves without doing anything", null, async (page) => {
  await sees(page, "Whoever starts wins");
  await sees(page, /Right starts and wins \d+ winning moves/);
  const moves = await page.locator(".move.winning").count();
  assert.ok(moves > 0);
  assert.equal(await page.locator(".board .mark").count(), moves);
});

onPage("every game's first example is solved, and every example reads", null, async (page) => {
  await source(page).waitFor();
  const names = await page
    .getByLabel("Game", { exact: true })
    .locator("option")
    .evaluateAll((options) => options.map((option) => (option as HTMLOptionElement).value));
  assert.ok(names.length > 30);
  for (const name of names) {
    await page.getByLabel("Game", { exact: true }).selectOption(name);
    await sees(page, /Whoever starts (wins|loses)|wins, whoever starts/);
    assert.ok((await source(page).inputValue()).startsWith(`[${name}] `));
    for (const example of (await page.getByRole("group", { name: "Examples" }).getByRole("button").all()).slice(1)) {
      await example.dispatchEvent("click");
      assert.equal(await example.getAttribute("aria-pressed"), "true");
      assert.equal(await page.getByRole("alert").textContent(), "");
    }
  }
});

onPage("each player's winning moves are marked in the right game", "[nimber] 1 [clobber_1xn] XXO", async (page) => {
  await sees(page, "Right starts and wins 1 winning move");
  assert.deepEqual(await game(page, 0).locator(".winning").allTextContents(), ["*0"]);
  assert.equal(await page.locator(".mark").count(), 0);
  await button(page, "Show the moves of right").click();
  assert.deepEqual(await game(page, 1).locator(".winning").allTextContents(), ["3-2"]);
  assert.equal(await game(page, 1).locator(".mark").count(), 1);
});

onPage("the table of moves leads down the tree and up again", "[clobber_1xn] XXOO", async (page) => {
  const tree = page.getByRole("region", { name: "Every move" });
  await button(tree, "All of Left's").click();
  await button(tree, "With values").click();
  await sees(page, /2-3\s*Next wins\s*loses\s*\*/);
  await button(tree, "2-3").click();
  await holds(page, "[clobber_1xn] X.XO");
  await sees(page, /Right has 1 move\s*4-3\s*Previous wins\s*wins\s*0/);
  await button(tree, "Up one move").click();
  await holds(page, "[clobber_1xn] XXOO");
  await sees(page, "Left has 1 move");
});

onPage("clicks edit, add, negate and remove, and the address follows", "[clobber] XO", async (page) => {
  await cell(page, "b1").click();
  await holds(page, "[clobber] X.");
  await sees(page, "Whoever starts loses");
  await button(page, "Add a row").click();
  await button(page, "Negate").click();
  await holds(page, "[clobber] O.|..");
  await page.getByLabel("Another game").selectOption("integer_game");
  await button(page, "Add to the sum").click();
  await sees(page, "Right wins, whoever starts");
  await button(game(page, 1), "Negate").click();
  await button(game(page, 0), "Remove").click();
  await page.reload();
  await sees(page, "Left wins, whoever starts");
  await holds(page, "[integer_game] 2");
  await page.goBack();
  await holds(page, "[clobber] O.|.. [integer_game] 2");
});

onPage("a click skips what the rules forbid", "[nogo_1xn] .O.", async (page) => {
  await cell(page, "1").click();
  await holds(page, "[nogo_1xn] OO.");
});

onPage("the value and the thermograph come on request", "[game] ({4|1||-1})", async (page) => {
  await button(page, "Value").click();
  assert.equal(await page.locator(".value").textContent(), "{4|1||-1}");
  await button(page, "Thermograph").click();
  await sees(page, "Mean 3/4, temperature 7/4");
  await page.getByAltText("The thermograph").evaluate((image: HTMLImageElement) => image.decode());
});

onPage("a match goes across the sum, with hints and undo", "[domineering] ..|.. [nimber] 1", async (page) => {
  await button(page, "Play as Left").click();
  await button(page, "Hint").click();
  await sees(page, "Marked: 2 winning moves");
  await button(page, "*0").click();
  await sees(page, "the solver wins");
  await button(page, "Undo").click();
  await holds(page, "[domineering] ..|.. [nimber] 1");
  await page.locator(".cell.open").first().waitFor();
  await cell(page, "a2").click();
  await cell(page, "a1").click();
  await sees(page, "The solver played *0 in game 2");
  await page.locator(".cell.open").first().waitFor();
  await cell(page, "b1").click();
  await cell(page, "b2").click();
  await sees(page, "you win");
  await button(page, "End the match").click();
  await holds(page, "[domineering] ..|.. [nimber] 1");
});

onPage(
  "the solver can start, and an amazon's move takes three clicks",
  "[amazons] X..|### [integer_game] -1",
  async (page) => {
    await page.getByLabel("The solver starts").check();
    await button(page, "Play as Left").click();
    await page.locator(".cell.open").waitFor();
    for (const name of ["a1", "b1", "a1"]) await cell(page, name).click();
    await sees(page, "you win");
    await holds(page, "[amazons] #X.|### [integer_game] 0");
  },
);

onPage("a long search shows progress and stops, and the page goes on", "[nogo] 7x7", async (page) => {
  await sees(page, /[1-9][\d,]* positions in/);
  const [worker] = page.workers();
  assert.ok(worker);
  await Promise.all([new Promise((closed) => worker.once("close", closed)), button(page, "Stop").click()]);
  await sees(page, "The search was stopped");
  await button(page, "Search again").click();
  await button(page, "Stop").waitFor();
  await source(page).fill("[clobber_1xn] XOXOXO");
  await sees(page, "Whoever starts loses");
});

onPage(
  "a search that is too deep is reported, and the page goes on",
  `[toppling_dominoes] (XO)^400000`,
  async (page) => {
    await sees(page, /No answer: .*(deep|memory)/);
    await source(page).fill("[integer_game] 1");
    await sees(page, "Left wins, whoever starts");
  },
);

onPage("a typo is shown at its place, and text stays text", "[<img src=x onerror=alert(1)>] XO", async (page) => {
  assert.match((await page.getByRole("alert").textContent()) ?? "", /<img src=x/);
  assert.equal(await page.locator("img").count(), 0);
  await source(page).fill("[nim] 3\n/* ↑ <b> */ [clobber] XO|O?");
  assert.equal(await page.locator("mark").textContent(), "?");
  assert.equal(await page.locator("pre").textContent(), "/* ↑ <b> */ [clobber] XO|O?");
  await sees(page, "line 2, column 27");
});

onPage("the keyboard alone edits and plays", "[clobber] XO|..", async (page) => {
  const tabTo = async (target: Locator): Promise<void> => {
    for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
      assert.ok(presses < 40, "the tab key does not get there");
      await page.keyboard.press("Tab");
    }
  };
  const press = async (...keys: string[]): Promise<void> => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await tabTo(cell(page, "a1"));
  await press("ArrowDown", "Enter", "Space");
  await holds(page, "[clobber] XO|O.");
  await tabTo(button(page, "Play as Right"));
  await press("Enter");
  await page.locator(".cell.open").first().waitFor();
  await tabTo(cell(page, "a2"));
  await press("Enter", "ArrowUp", "Enter");
  await sees(page, "you win");
});

onPage(
  "on a phone nothing is wider than the screen, and a tap edits",
  "[domineering] 3x3 [clobber_1xn] (XO)^12 [snort] cycle:20",
  async (page) => {
    await cell(page, "b2").tap();
    assert.match(await source(page).inputValue(), /^\[domineering\] \.\.\.\|\.#\.\|/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.ok(((await cell(page, "1", 1).boundingBox())?.width ?? 0) >= 30);
  },
  PHONE,
);

onPage("an old link opens, and a new one has nothing that a chat program cuts", null, async (page) => {
  await page.goto(`${page.url()}#sum=%5Bgame%5D+*+%5Bnogo_1xn%5D+X..`);
  await holds(page, "[game] * [nogo_1xn] X..");
  assert.match(page.url(), /#sum=[\w%+]+%2E$/);
  for (const text of ["[game] 1*", "[game] 1 ", "[game] 1-", "[nogo_"]) {
    await source(page).fill(text);
    await holds(page, text);
    assert.match(page.url(), /#sum=[\w%+]+[A-Z\d]$/);
  }
});

onPage(
  "typing and a match leave the start in the history, and a match outlasts a reload",
  "[nimber] 3 2",
  async (page) => {
    await source(page).click();
    await source(page).pressSequentially(" 10");
    await holds(page, "[nimber] 3 2 10");
    await page.goBack();
    await holds(page, "[nimber] 3 2");
    await button(page, "Play as Left").click();
    await button(game(page, 0), "*2").click();
    await sees(page, "The solver played");
    await page.reload();
    await sees(page, "The solver played");
    await page.goBack();
    await holds(page, "[nimber] 3 2");
    await sees(page, "Whoever starts wins");
    await page.goForward();
    await button(page, "End the match").click();
    await holds(page, "[nimber] 3 2");
  },
);

onPage("who wins does not wait for the value", "[domineering] 2x2", async (page) => {
  await button(page, "Value").click();
  await source(page).fill("[domineering] 6x6");
  await sees(page, "Right starts and wins 18 winning moves");
  await sees(page, /The value\s*[\d,]+ positions/);
});

onPage("a hint that cannot be proved is a guess", "[nogo] 9x9", async (page) => {
  await button(page, "Play as Left").click();
  await button(page, "Hint").click();
  await sees(page, "a guess");
  assert.equal(await page.locator(".board .mark").count(), 1);
});

onPage("after a stop the solver needs no network", "[nogo] 7x7", async (page) => {
  await button(page, "Stop").waitFor();
  await page.context().setOffline(true);
  await button(page, "Stop").click();
  await source(page).fill("[clobber_1xn] XOXOXO");
  await sees(page, "Whoever starts loses");
});

onPage("a search that failed is tried again", "[nimber] 0", async (page) => {
  const spoilNextRequest = (): Promise<void> =>
    page.evaluate(() => {
      const sound = Object.getOwnPropertyDescriptors(Worker.prototype);
      Worker.prototype.postMessage = function (request: object) {
        Object.defineProperties(Worker.prototype, sound);
        this.postMessage({ ...request, position: "?" });
      };
    });
  await sees(page, "Whoever starts loses");
  await spoilNextRequest();
  await source(page).fill("[nimber] 1");
  await button(page, "Search again").click();
  await sees(page, "Whoever starts wins");
  await spoilNextRequest();
  await source(page).fill("[nimber] 2");
  await sees(page, "The search failed");
  await source(page).fill("[nimber] 0");
  await sees(page, "Whoever starts loses");
  await source(page).fill("[nimber] 2");
  await sees(page, "Whoever starts wins");
});

onPage("clicks edit graphs", "[snort] 0-1 [hackenbush] 0-1:l [node_kayles] 0-1", async (page) => {
  await button(page, "vertex 0").click();
  await button(page, "vertex 1").click();
  await button(page, "vertex 1 black").press("Enter");
  await button(page, "edge 0-1 left").click();
  await holds(page, "[snort] (0-1 0:X) [hackenbush] 0-1:r [node_kayles] 0-1");
  await sees(page, "Change a game without cells in the text");
});

onPage("clicks play on graphs", "[node_kayles] path:3 [hackenbush] ll [arc_kayles] 0-1", async (page) => {
  await button(page, "Play as Left").click();
  await button(game(page, 0), "vertex 1").click();
  await sees(page, "The solver played 0-1 in game 3");
  await button(page, "edge 1-2 left").click();
  await sees(page, "you win");
  assert.equal(await game(page, 1).locator(".edge.left").count(), 1);
});

onPage("the moves of amazons are drawn one at a time", "[amazons] X..|###", async (page) => {
  const drawn = new Set<string | null>();
  await sees(page, "4 winning moves");
  for (let clicks = 0; clicks < 4; clicks++) {
    drawn.add(await page.locator(".board .shot").getAttribute("d"));
    await button(page, "Draw the next").click();
  }
  assert.equal(drawn.size, 4);
  await button(page, "a1-c1-b1").hover();
  await page.locator("[aria-current=true]", { hasText: "a1-c1-b1" }).waitFor();
});

onPage("a user types rules, clicks a board, plays on it, and shares both in a link", null, async (page) => {
  await button(page, "Write your own game").click();
  await page.getByRole("group", { name: "jumps board" }).waitFor();
  await page.getByLabel("Your rules").fill("game hop\nLeft: a. -> .a\nRight: .a -> a.");
  await sees(page, "play can go on for ever, as in");
  await page.getByLabel("Your rules").fill("game hop\nLeft: a. -> .a\nRight: ab -> .a");
  await holds(page, "[hop] a.ab");
  await cell(page, "4").click();
  await holds(page, "[hop] a.a#");
  await sees(page, "Left wins, whoever starts");

  const other = await page.context().newPage();
  await other.goto(page.url());
  await button(game(other, 0), "1-2").click();
  await holds(other, "[hop] .aa#");
  assert.match(await other.getByLabel("Your rules").inputValue(), /^game hop\n/);
});
