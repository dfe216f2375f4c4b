// How the worker answers each question.

import { Cache, type Options, type Player, Stopped, type Sum } from "sumsolve";

import { readSum } from "./own.js";
import type { Answers, Request } from "./protocol.js";

/** How long the solver thinks in a match before it guesses, for a move of its own or a hint. */
const THINKING_MS = 5000;

/** Little enough for a phone. */
const cache = new Cache(512 * 2 ** 20);

const QUESTIONS: { [Q in keyof Answers]: (sum: Sum, player: Player, options: Options) => Answers[Q] } = {
  moves: (sum, player) => sum.moves(player),
  wins: (sum, player, options) => sum.solve(player, options),
  winningMoves: (sum, player, options) => sum.winningMoves(player, options),
  reply(sum, player, options) {
    const { move, wins } = sum.bestMove(player, { ...options, timeLimitMs: THINKING_MS });
    return { move, isGuess: wins === null };
  },
  hint(sum, player, options) {
    const end = performance.now() + THINKING_MS;
    const { move, wins } = sum.bestMove(player, { ...options, timeLimitMs: THINKING_MS });
    const timeLimitMs = Math.max(0, end - performance.now());
    try {
      if (wins) return { moves: sum.winningMoves(player, { ...options, timeLimitMs }), wins };
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
    }
    return { moves: move && wins !== false ? [move] : [], wins };
  },
  value: (sum, _, options) => sum.canonicalForm(options).text,
  results: (sum, player, options) => sum.moveResults(player, options).map(({ move, outcome }) => ({ move, outcome })),
  valuedResults: (sum, player, options) =>
    sum.moveResults(player, { ...options, values: true }).map((row) => ({ ...row, value: row.value?.text ?? "" })),
  thermograph(sum, _, options) {
    const { svg, mean, temperature } = sum.thermograph(options);
    return { svg, mean: String(mean), temperature: String(temperature) };
  },
};

export function answer(
  { question, position, rules, player }: Request,
  onProgress: (nodes: number) => void,
): Answers[keyof Answers] {
  return QUESTIONS[question](readSum(position, rules), player, { cache, onProgress });
}
