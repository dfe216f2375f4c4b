// Starting a match, and its controls.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Move, opponent, type Player } from "sumsolve";

import { type Match, undone } from "../match.js";
import type { Answers, Result } from "../protocol.js";
import { counted, Name, PLAYERS } from "./words.js";

export function Invitation({
  isIdle,
  onBegin,
}: {
  isIdle: boolean;
  onBegin: (user: Player, first: Player) => void;
}): JSX.Element {
  const [solverStarts, setSolverStarts] = useState(false);
  return (
    <section class="card" aria-label="Play" inert={isIdle}>
      <h2>Play against the solver</h2>
      <div class="row">
        {PLAYERS.map((user) => (
          <button onClick={() => onBegin(user, solverStarts ? opponent(user) : user)}>
            Play as <Name player={user} />
          </button>
        ))}
        <label>
          <input type="checkbox" checked={solverStarts} onChange={() => setSolverStarts(!solverStarts)} />
          The solver starts
        </label>
      </div>
    </section>
  );
}

interface Props {
  readonly match: Match;
  /** Whether the player to move has no move. */
  readonly isOver: boolean;
  readonly hint: Result<Answers["hint"]> | undefined;
  readonly error: string | undefined;
  readonly describe: (move: Move) => string;
  readonly onChange: (match: Match) => void;
  readonly onEnd: () => void;
}

function advice({ moves, wins }: Answers["hint"]): string {
  if (wins === null) return "Marked: a guess, without a proof.";
  return wins ? `Marked: ${counted(moves.length, "winning move")}.` : "No move wins against best play.";
}

export function Controls({ match, isOver, hint, error, describe, onChange, onEnd }: Props): JSX.Element {
  const { player, last } = match.turn;
  const isUsers = player === match.user;
  const before = undone(match);
  // The button that began the match is idle, so the keyboard goes on from here. On a phone it is far from the games.
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    document.querySelector(".summand")?.scrollIntoView({ block: "nearest" });
  }, []);
  const ending = isUsers ? "You have no move: the solver wins" : "The solver has no move: you win";
  return (
    <>
      <div role="status">
        <h2 ref={heading} tabIndex={-1}>
          {isOver ? ending : isUsers ? "Your move" : "The solver's move"}
        </h2>
        <p>
          You are <Name player={match.user} />.{" "}
          {!hint?.answer &&
            last &&
            `${isUsers ? "The solver" : "You"} played ${describe(last.move)}${last.isGuess ? ", without a proof" : ""}. `}
          {hint?.answer && advice(hint.answer)}
        </p>
        {error && <p class="error">{error}</p>}
      </div>
      <div class="row">
        <button
          aria-disabled={!isUsers || isOver}
          onClick={() => isUsers && !isOver && onChange({ ...match, wantsHint: true })}
        >
          Hint
        </button>
        <button aria-disabled={!before} onClick={() => before && onChange(before)}>
          Undo
        </button>
        <button onClick={onEnd}>End the match</button>
      </div>
    </>
  );
}
