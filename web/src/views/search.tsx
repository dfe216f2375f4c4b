// The progress of the search, and the button that stops it.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Request } from "../protocol.js";
import type { Solver } from "../solver.js";
import { counted, NAMES } from "./words.js";

const REFRESH_MS = 200;

function task({ question, player }: Request): string {
  const name = NAMES[player];
  return {
    moves: "The moves",
    wins: `${name} starts`,
    winningMoves: `${name}'s winning moves`,
    reply: "The solver's move",
    hint: "A hint",
    value: "The value",
    results: `The results of ${name}'s moves`,
    valuedResults: `The values of ${name}'s moves`,
    thermograph: "The thermograph",
  }[question];
}

export function Search({ solver }: { solver: Solver }): JSX.Element | null {
  const [ticks, setTicks] = useState(0);
  const progress = solver.progress();
  const isRunning = progress !== undefined;
  useEffect(() => {
    if (!isRunning) {
      setTicks(0);
      return;
    }
    const timer = setInterval(() => setTicks((count) => count + 1), REFRESH_MS);
    return () => clearInterval(timer);
  }, [isRunning]);
  // A search that ends at once would only make the page flicker.
  if (progress ? ticks === 0 : !solver.isStopped() && !solver.hasFailed()) return null;
  const cost = progress && `${counted(progress.nodes, "position")} in ${progress.seconds.toFixed(1)} s`;
  return (
    <div class="search">
      <small>
        {progress ? task(progress.request) : solver.isStopped() ? "The search was stopped." : "The search failed."}
        <br />
        {cost}
        {progress && <progress aria-label="Searching" />}
      </small>
      <button onClick={() => (progress ? solver.stop() : solver.retry())}>{progress ? "Stop" : "Search again"}</button>
    </div>
  );
}
