// What the page asks its worker, and what it hears back.

import type { Move, Outcome, Player } from "sumsolve";

export interface MoveRow {
  readonly move: Move;
  readonly outcome: Outcome;
  readonly value?: string;
}

/** The answer to each question. */
export interface Answers {
  moves: Move[];
  wins: boolean;
  winningMoves: Move[];
  /** The solver's move in a match, or null if it has none. */
  reply: { move: Move | null; isGuess: boolean };
  /** The winning moves that were found in the time, or else a guess, for which `wins` is null. */
  hint: { moves: Move[]; wins: boolean | null };
  value: string;
  /** Every move with the outcome after it, and in the second also with the value. */
  results: MoveRow[];
  valuedResults: MoveRow[];
  thermograph: { svg: string; mean: string; temperature: string };
}

export interface Request<Question extends keyof Answers = keyof Answers> {
  readonly question: Question;
  /** In the input language. */
  readonly position: string;
  readonly rules: string;
  readonly player: Player;
}

export interface Result<Answer> {
  readonly answer?: Answer;
  readonly error?: string;
}

export type Report = { readonly nodes: number } | { readonly result: Result<Answers[keyof Answers]> };
