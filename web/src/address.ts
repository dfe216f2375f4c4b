// What the page shows, kept in the browser's history: the position in the address, and a match beside it.

import { useEffect, useRef, useState } from "preact/hooks";

import type { Match } from "./match.js";

export interface Entry {
  readonly text: string;
  readonly match?: Match;
}

/** A change adds an entry to the history. Further changes of the same `run`, such as keystrokes, share that entry. */
export type Go = (entry: Entry, run?: string) => void;

/** The run of the changes in a match. */
export const PLAYING = "playing";

/** Markdown and chat programs take stars and dots for their own, and cut any punctuation off the end of a link. */
function hashOf(sum: string): string {
  const query = new URLSearchParams({ sum }).toString().replace(/\+$/, "%20");
  return `#${query.replace(/[.*]|[-_]$/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`)}`;
}

function read(initial: string): Entry {
  const text = new URLSearchParams(location.hash.slice(1)).get("sum");
  if (text === null) return { text: initial };
  history.replaceState(history.state, "", hashOf(text));
  return { text, match: (history.state as Match | null) ?? undefined };
}

/** The text is `initial` where the address holds none. */
export function useAddress(initial: string): [Entry, Go] {
  const [entry, setEntry] = useState(() => read(initial));
  const lastRun = useRef<string | undefined>(entry.match && PLAYING);
  useEffect(() => {
    const travel = (): void => {
      const found = read(initial);
      lastRun.current = found.match && PLAYING;
      setEntry(found);
    };
    addEventListener("popstate", travel);
    return () => removeEventListener("popstate", travel);
  }, []);
  const go: Go = (next, run) => {
    setEntry(next);
    const how = run !== undefined && run === lastRun.current ? "replaceState" : "pushState";
    lastRun.current = run;
    history[how](next.match ?? null, "", hashOf(next.text));
  };
  return [entry, go];
}
