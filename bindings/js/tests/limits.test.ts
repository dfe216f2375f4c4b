import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { Cache, Game, type Options, SumsolveError } from "sumsolve";

import { failure, HARD, value } from "./support.js";

/** Runs `body` in a Node with these flags, and gives the lines that it prints. */
function inNode(flags: string[], body: string): string[] {
  const script = `import { Cache, Game, Sum } from "sumsolve";
    const attempt = (task) => { try { console.log(task()); } catch (error) { console.log(error.kind, error.reason ?? error.message); } };
    ${body}`;
  return execFileSync(process.execPath, [...flags, "--input-type=module", "--eval", script], { encoding: "utf8" })
    .trim()
    .split("\n");
}

test("each limit stops a question, and holds for that question alone", () => {
  const cache = new Cache();
  assert.throws(() => HARD.outcome({ cache, nodeLimit: 500 }), { name: "Stopped", reason: "nodes" });
  assert.equal(cache.statistics().nodes, 500);
  assert.throws(() => HARD.outcome({ cache, timeLimitMs: 0.5 }), { name: "Stopped", reason: "time" });
  assert.throws(() => HARD.outcome({ cache, onProgress: (nodes) => nodes > 1000 }), { reason: "callback" });
  assert.ok(cache.statistics().nodes > 1000);
  assert.equal(new Game("nogo", "4x4").outcome({ cache }), "P");
  assert.throws(() => HARD.outcome({ cache, timeLimitMs: 0 }), { name: "Stopped", reason: "time" });
  assert.equal(new Game("domineering", "5x5").outcome({ cache, nodeLimit: 0 }), "P");
  assert.equal(HARD.score("left", { nodeLimit: 100 }).stopReason, "nodes");
});

test("a bad option is an error, not an endless search", () => {
  const bad = [{ timeLimit: 1 }, { nodeLimit: -1 }, { timeLimitMs: NaN }, { disable: ["luck"] }, { cache: 1 }, 100];
  for (const options of bad) assert.throws(() => value("1").outcome(options as Options), failure("invalid-argument"));
  assert.throws(() => new Cache(2 ** 32), failure("invalid-argument"));
});

test("an exception of the callback reaches the caller, and the cache keeps its contents", () => {
  const [cache, mine] = [new Cache(), new Error("mine")];
  const onProgress = (): never => {
    throw mine;
  };
  assert.throws(() => HARD.outcome({ cache, onProgress }), mine);
  assert.throws(() => HARD.score("left", { cache, onProgress }), mine);
  assert.ok(cache.memoryUsed() > 0);
});

test("the callback may use games and other caches, but not the busy one", () => {
  const cache = new Cache();
  assert.throws(() => HARD.outcome({ cache, onProgress: () => value("*").outcome() === "N" }), { reason: "callback" });
  assert.throws(() => HARD.outcome({ cache, onProgress: () => value("*").outcome({ cache }) }), { message: /busy/ });
});

test("a cache remembers until it is cleared, and a small one stays small", () => {
  const [cache, game] = [new Cache(2 ** 20), new Game("clobber_1xn", "(XO)^20")];
  const nodes = (): number => (game.solve("left", { cache }) ? cache.statistics().nodes : NaN);
  const cold = nodes();
  assert.ok(nodes() < cold / 10 && cache.memoryUsed() <= cache.capacity);
  cache.clear();
  assert.deepEqual([cache.memoryUsed(), nodes()], [0, cold]);
});

test("a search that overflows the stack is an error, after which older games and the cache work", () => {
  const [cache, older] = [new Cache(), new Game("clobber_1xn", "XOXOXO")];
  const deep = new Game("integer_game", "200000").plus(-200000);
  for (let round = 0; round < 3; round++) {
    assert.throws(
      () => deep.misereOutcome({ cache }),
      (error) => error instanceof SumsolveError && /too deep/.test(error.message),
    );
    assert.equal(older.outcome({ cache }), "P");
  }
});

test("when the memory is full a search goes on or fails, and the module stays usable", () => {
  const printed = inNode(
    ["--wasm-max-mem-pages=400"],
    `const older = new Game("clobber_1xn", "XOXOXO");
    attempt(() => new Game("nogo", "3x6").solve("left"));
    attempt(() => new Game("clobber_1xn", "(XO)^400000").outcome());
    attempt(() => Sum.parse("[domineering] " + "1000x1000 ".repeat(60)));
    attempt(() => new Game("nimber", "4000000").moves("left"));
    attempt(() => older.outcome());`,
  );
  assert.deepEqual([printed[0], printed[4]], ["true", "P"]);
  for (const line of printed.slice(1, 4)) assert.match(line, /^(too-large|stopped) .*memory/);
});

test("games and caches need no freeing, even in a loop that never yields", () => {
  const printed = inNode(
    ["--wasm-max-mem-pages=200"],
    `const row = new Game("clobber_1xn", "XXO.^2000");
    for (let count = 0; count < 4000; count++) row.play(row.winningMove("left"));
    for (let count = 0; count < 300; count++) row.outcome({ cache: new Cache() });
    attempt(() => row.outcome());`,
  );
  assert.deepEqual(printed, ["L"]);
});
