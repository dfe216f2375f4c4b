import assert from "node:assert/strict";
import { test } from "node:test";

import { Game } from "sumsolve";

test("misère values", () => {
  const row = new Game("kayles", "5");
  assert.deepEqual([row.genus(), row.misereNimValue(), row.misereValue()], ["4^146", 1, "*[2[2]321]"]);
  assert.equal(row.misereWinningMoves("left").length, 2);
});

test("a form has options and kinds, and a game is built of options", () => {
  const square = new Game("game", "^").pow(2);
  assert.deepEqual([square.birthday, square.isNumber, square.isInfinitesimal], [3, false, true]);
  assert.deepEqual(square.options("right").map(String), ["v*"]);
  const half = Game.fromOptions([0], [1]).canonicalForm();
  assert.deepEqual([half.text, half.isNumber, half.isInteger, half.isNimber], ["1/2", true, false, false]);
  assert.equal(new Game("game", "^").powTo(0).text, "0");
});

test("a strategy is text and a picture", () => {
  const { text, svg } = new Game("nim", "3 5").strategy("left", { depth: 1 });
  assert.match(text, /^Left wins by starting\.[^]*copy the opponent\.\n$/);
  assert.match(svg, /^<svg /);
});

test("each move comes with its result", () => {
  const board = new Game("clobber_1xn", "XXOX");
  const rows = board.moveResults("left", { values: true }).map((row) => [row.move.text, row.outcome, row.value?.text]);
  assert.deepEqual(rows, [
    ["2-3", "P", "0"],
    ["4-3", "P", "0"],
  ]);
  assert.deepEqual(
    board.moveResults("right").map((row) => [row.outcome, row.value]),
    [
      ["P", null],
      ["N", null],
    ],
  );
});

test("an octal game has a proved period", () => {
  assert.deepEqual(new Game("octal", "0.77:1").period(), { start: 71, length: 12 });
});
