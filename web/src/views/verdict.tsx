// Who wins, and whose winning moves are marked.

import type { JSX } from "preact";
import type { Move, Player } from "sumsolve";

import type { Result } from "../protocol.js";
import { counted, Name, PLAYERS } from "./words.js";

export interface Finding {
  readonly wins: Result<boolean> | undefined;
  readonly moves: Result<Move[]> | undefined;
}

interface Props {
  readonly findings: Record<Player, Finding>;
  readonly marked: Player;
  readonly onMark: (player: Player) => void;
}

function headline(left: boolean | undefined, right: boolean | undefined): string {
  if (left === undefined || right === undefined) return "Who wins?";
  if (left === right) return left ? "Whoever starts wins" : "Whoever starts loses";
  return `${left ? "Left" : "Right"} wins, whoever starts`;
}

function result({ wins }: Finding): string {
  return wins?.answer === undefined ? "" : wins.answer ? " and wins" : " and loses";
}

function detail({ wins, moves }: Finding): string {
  if (wins?.answer === undefined) return wins?.error ? `No answer: ${wins.error}` : "Not known yet";
  if (!wins.answer) return "No winning move";
  if (moves?.error) return `The moves are not known: ${moves.error}`;
  return moves?.answer ? counted(moves.answer.length, "winning move") : "The moves are not known yet";
}

export function Verdict({ findings, marked, onMark }: Props): JSX.Element {
  const [left, right] = PLAYERS.map((player) => findings[player].wins?.answer);
  return (
    <>
      <h2 aria-live="polite">{headline(left, right)}</h2>
      <ul class="findings">
        {PLAYERS.map((player) => (
          <li>
            <span>
              <Name player={player} /> starts{result(findings[player])} <small>{detail(findings[player])}</small>
            </span>
            {left && right && (
              <button
                aria-pressed={marked === player}
                aria-label={`Show the moves of ${player}`}
                onClick={() => onMark(player)}
              >
                Show
              </button>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}
