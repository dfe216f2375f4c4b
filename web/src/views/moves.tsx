// The buttons that make a game's moves.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Move } from "sumsolve";

import { shortened } from "./words.js";

interface Props {
  readonly label: string;
  readonly moves: readonly Move[];
  /** These come first, in their player's colour. */
  readonly marked: readonly Move[];
  /** The one move that is drawn, where the board shows one at a time. */
  readonly shown: Move | undefined;
  readonly textOf: (move: Move) => string;
  readonly onPoint: (move: Move) => void;
  readonly onMove: (move: Move) => void;
  /** What stands before the moves. */
  readonly children?: ComponentChildren;
}

const FEW_BUTTONS = 24;
const MOST_BUTTONS = 2000;

/** It takes the same room with any number of moves, so that nothing under it shifts as they come. */
export function MoveButtons({ label, moves, marked, shown, textOf, onPoint, onMove, children }: Props): JSX.Element {
  const [most, setMost] = useState(FEW_BUTTONS);
  if (moves.length === 0) return <div class="moves" />;
  const winners = new Set(marked.map((move) => move.text));
  const sorted = [true, false].flatMap((wins) => moves.filter((move) => winners.has(move.text) === wins));
  return (
    <div class="moves" role="group" aria-label={label}>
      <span>{label}</span>
      {children}
      {sorted.slice(0, most).map((move) => (
        <button
          class={winners.has(move.text) ? "move winning" : "move"}
          title="Make this move"
          aria-current={move.text === shown?.text}
          onMouseEnter={() => onPoint(move)}
          onFocus={() => onPoint(move)}
          onClick={() => onMove(move)}
        >
          {shortened(textOf(move), 40)}
        </button>
      ))}
      {moves.length > most && <button onClick={() => setMost(most + MOST_BUTTONS)}>{moves.length - most} more</button>}
    </div>
  );
}
