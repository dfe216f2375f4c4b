// Every move of one player with its result. Each is a step down the tree of the game.

import type { JSX } from "preact";
import { type Move, opponent, type Outcome, type Player } from "sumsolve";

import type { MoveRow, Result } from "../protocol.js";
import { counted, NAMES, PLAYERS, Written } from "./words.js";

/** Where the user stands in the tree. */
export interface Walk {
  readonly player: Player;
  readonly hasValues: boolean;
  /** The moves from where it began: each with the position before it, and the one after. */
  readonly steps: readonly { readonly before: string; readonly after: string; readonly player: Player }[];
}

interface Props {
  readonly isIdle: boolean;
  /** In the input language. */
  readonly position: string;
  readonly walk: Walk | undefined;
  readonly rows: Result<MoveRow[]> | undefined;
  readonly describe: (move: Move) => string;
  readonly after: (move: Move) => string;
  readonly onWalk: (walk: Walk | undefined, position?: string) => void;
}

const MOST_ROWS = 500;
const OUTCOMES: Record<Outcome, string> = { L: "Left wins", R: "Right wins", N: "Next wins", P: "Previous wins" };

export function Tree({ isIdle, position, walk, rows, describe, after, onWalk }: Props): JSX.Element {
  // An edit leaves the line that was walked.
  const steps = walk?.steps.at(-1)?.after === position ? walk.steps : [];
  const last = steps.at(-1);
  const row = (now: Walk, { move, outcome, value }: MoveRow): JSX.Element => {
    const wins = outcome === "P" || outcome === NAMES[now.player][0];
    const descend = (): void => {
      const step = { before: position, after: after(move), player: now.player };
      onWalk({ ...now, player: opponent(now.player), steps: [...steps, step] }, step.after);
    };
    return (
      <tr>
        <td>
          <button title="Go on from here" onClick={descend}>
            {describe(move)}
          </button>
        </td>
        <td>{OUTCOMES[outcome]}</td>
        <td>{wins ? "wins" : "loses"}</td>
        {value !== undefined && (
          <td class="written">
            <Written text={value} />
          </td>
        )}
      </tr>
    );
  };
  return (
    <section class="card tree" aria-label="Every move" inert={isIdle}>
      <h2>What does each move give?</h2>
      <div class="row">
        {PLAYERS.map((player) => (
          <button
            aria-pressed={walk?.player === player}
            onClick={() => onWalk(walk?.player === player ? undefined : { hasValues: false, ...walk, steps, player })}
          >
            All of {NAMES[player]}'s
          </button>
        ))}
        {walk && (
          <button aria-pressed={walk.hasValues} onClick={() => onWalk({ ...walk, hasValues: !walk.hasValues })}>
            With values
          </button>
        )}
        {walk && last && (
          <button onClick={() => onWalk({ ...walk, player: last.player, steps: steps.slice(0, -1) }, last.before)}>
            Up one move
          </button>
        )}
      </div>
      {rows?.error && <p class="error">No results: {rows.error}</p>}
      {walk && rows?.answer && (
        <div class="rows">
          <table>
            <caption>
              {NAMES[walk.player]} has {counted(rows.answer.length, "move")}
              {rows.answer.length > MOST_ROWS && `; these are the first ${MOST_ROWS}`}
            </caption>
            <tbody>{rows.answer.slice(0, MOST_ROWS).map((one) => row(walk, one))}</tbody>
          </table>
        </div>
      )}
    </section>
  );
}
