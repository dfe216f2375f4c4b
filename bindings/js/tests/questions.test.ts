import assert from "node:assert/strict";
import { test } from "node:test";

import { Cache, Game, opponent, type Player, type Position, rulesets, Sum, techniques } from "sumsolve";

import { failure, HARD, texts, value } from "./support.js";

const PLAYERS: Player[] = ["left", "right"];

/** Plain minimax on the moves, which uses none of the search. */
function wins(position: Position, player: Player, known = new Map<string, boolean>()): boolean {
  const key = `${player} ${position.toString()}`;
  const found =
    known.get(key) ?? position.moves(player).some((move) => !wins(position.play(move), opponent(player), known));
  known.set(key, found);
  return found;
}

test("the first example", () => {
  assert.equal(new Game("clobber_1xn", "XOXOXO").outcome(), "P");
});

test("in every ruleset the winning moves are those of plain minimax", () => {
  const smaller: Partial<Record<string, string>> = { octal: "0.137:9", grundy: "9" };
  assert.ok(rulesets().length > 30);
  for (const { name, sample } of rulesets()) {
    const sum = new Game(name, smaller[name] ?? sample).plus(value("*"));
    const known = new Map<string, boolean>();
    for (const player of PLAYERS) {
      const winning = sum.moves(player).filter((move) => !wins(sum.play(move), opponent(player), known));
      assert.deepEqual(sum.winningMoves(player), winning, name);
      assert.equal(sum.solve(player), winning.length > 0, name);
      const move = sum.winningMove(player);
      assert.ok(move ? texts(winning).includes(move.text) : winning.length === 0, name);
    }
  }
});

test("in every ruleset a line plays out to the end, and its length tells the winner", () => {
  const samples = rulesets().map(({ name, sample }) => new Game(name, sample));
  const rewritten = [
    value("-{2,{3|*}|-1} + +-1 + ^*"),
    new Game("kayles", "1 4 9"),
    new Game("hackenbush", "(l(e;rl);r)"),
  ];
  for (const game of [...samples, ...rewritten]) {
    const sum = game.plus(value("*"));
    for (const player of PLAYERS) {
      const line = sum.line(player);
      const isWon = line.length % 2 === 1;
      const end = line.reduce((position, move) => position.play(move), sum);
      assert.deepEqual(end.moves(isWon ? opponent(player) : player), [], game.ruleset);
      assert.deepEqual([sum.solve(player), sum.bestMove(player).wins], [isWon, isWon], game.ruleset);
    }
  }
});

test("the best move wins if it can, and is there in a lost position and at a limit too", () => {
  const game = value("{1,-1|-2}");
  assert.deepEqual(game.bestMove("left"), { move: game.parseMove("left", "1"), wins: true, stopReason: null });
  assert.equal(value("{-1|}").plus(-5).bestMove("left").move?.text, "0:-1");
  assert.deepEqual(value("0").bestMove("left"), { move: null, wins: false, stopReason: null });
  const { move, ...rest } = HARD.bestMove("left", { nodeLimit: 100 });
  assert.deepEqual([move?.player, rest], ["left", { wins: null, stopReason: "nodes" }]);
});

test("large boards have their published results", () => {
  for (const [text, expected] of [
    ["[nogo] 4x4", false],
    ["[clobber] chequered:2x12", false],
    ["[domineering] 6x6", true],
    ["[cram] 3x11", false],
    ["[amazons] X...O|.....|O...X", true],
  ] as const) {
    assert.equal(Sum.parse(text).solve("left"), expected, text);
  }
});

test("without its techniques the search gives the same answer from more nodes", () => {
  const [plain = 0, full = 0] = [techniques(), []].map((disable) => {
    const cache = new Cache();
    assert.equal(new Game("domineering", "3x4").outcome({ cache, disable }), "R");
    return cache.statistics().nodes;
  });
  assert.ok(plain > full);
});

test("outcomes, nim values and misère play", () => {
  assert.deepEqual(
    ["1", "-1", "*", "0"].map((text) => value(text).outcome()),
    ["L", "R", "N", "P"],
  );
  assert.equal(Sum.parse("[nim] (2147483647 5)").nimValue(), 2147483642);
  assert.throws(() => value("1").nimValue(), failure("invalid-argument"));
  assert.deepEqual([value("*").misereOutcome(), value("0").misere("left")], ["P", true]);
});

test("comparisons and bounds", () => {
  assert.deepEqual(
    ["v", "0", "^", "*"].map((text) => value(text).compare(0)),
    ["less", "equal", "greater", "confused"],
  );
  assert.deepEqual([value("{0|1}").equals(0.5), value("^").isAtLeast(0), value("^").isAtLeast(1)], [true, true, false]);
  assert.deepEqual([value("^").isInverseOf(value("v")), value("^").isInverseOf(value("^"))], [true, false]);
  assert.deepEqual(value("3/8").bounds("numbers", { exponent: 2 }), { lower: 1, upper: 2 });
  assert.deepEqual(value("^^").bounds("ups"), { lower: 2, upper: 2 });
  assert.equal(value("1").bounds("ups-star").upper, Infinity);
  assert.throws(() => value("3").bounds("numbers", { exponent: 60 }), failure("overflow"));
  assert.deepEqual(texts(value("{1,2|}").undominatedMoves("left")), ["2"]);
});

test("values and operators", () => {
  const form = new Game("domineering", "2x2").canonicalForm();
  assert.deepEqual([form.text, form.stops, form.game().outcome()], ["+-1", 2, "N"]);
  assert.throws(() => new Game("domineering", "4x4").canonicalForm({ maxSize: 2 }), failure("too-large"));
  assert.equal(String(Sum.parse("[clobber_1xn] XXO").simplestEqual()), "[game] ^");
  const forms = [
    value("{3|-1}").cool(1),
    value("{3|-1}").freeze(),
    value("*").heat(2),
    value("1/2").overheat(2, 3),
    value("2").nortonMultiply(value("^")),
    value("1").ordinalSum(-1),
    value("1+^").reduce(),
    value("^^").atomicWeight(),
  ];
  assert.deepEqual(forms.map(String), ["{2|0}", "1*", "+-2", "{3|-1}", "^^", "1/2", "1", "2"]);
  assert.deepEqual(value("1/4").incentives().map(String), ["-1/4"]);
  assert.deepEqual([value("1").incentives("left").map(String), value("1").incentives("right")], [["-1"], []]);
});

test("stops and thermographs are exact", () => {
  const game = value("{3|-1/2}");
  assert.deepEqual([game.stop("left"), game.stop("right"), game.mean()].map(String), ["3", "-1/2", "5/4"]);
  assert.equal(Number(game.temperature()), 1.75);
  const { svg, text, ...numbers } = game.thermograph();
  const mast = { value: "5/4", temperature: "7/4" };
  assert.deepEqual(JSON.parse(JSON.stringify(numbers)), {
    mean: "5/4",
    temperature: "7/4",
    stops: { left: "3", right: "-1/2" },
    walls: {
      left: [{ value: "4", temperature: "-1" }, mast],
      right: [{ value: "-1", temperature: "-1" }, { value: "-1", temperature: "-1/2" }, mast],
    },
  });
  assert.ok(svg.startsWith("<svg") && svg.includes(text));
  assert.equal(
    value("2147483647")
      .plus(2147483647, 2 ** -30)
      .mean().numerator,
    (2n ** 32n - 2n) * 2n ** 30n + 1n,
  );
});

test("scores", () => {
  const game = value("{4,2|-1}");
  const best = game.parseMove("left", "4");
  for (const method of ["combined", "dfpn", "wpns"] as const) {
    assert.deepEqual(game.score("left", { method }), {
      lower: 4,
      upper: 4,
      bestMove: best,
      isProvedBest: true,
      stopReason: null,
    });
  }
  const ranked = game.rankedMoves("left").moves.map(({ move, lower, upper }) => [move.text, lower, upper]);
  assert.deepEqual(ranked, [
    ["4", 4, 4],
    ["2", 2, 2],
  ]);
  assert.deepEqual(value("3").probe("left"), { lower: 2, upper: 2 });
  assert.equal(new Game("amazons", "X...#O.").score("left", { scoring: "territory" }).lower, 1);
  assert.throws(() => game.score("left", { scoring: "territory" }), failure("invalid-argument"));
});

test("a canonical form plays as that form", () => {
  const form = new Game("game", "{1|1}").canonicalForm();
  assert.equal(form.text, "1*");
  for (const game of [form.game(), Sum.parse(String(new Sum([form]))), form.game().negative().negative()]) {
    assert.deepEqual([game.moves("left").map((move) => move.text), game.misereOutcome()], [["1"], "R"]);
  }
  assert.equal(form.game().ordinalSum(1).text, new Game("game", "{1|1}").ordinalSum(1).text);
});
