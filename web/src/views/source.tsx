// The position as text, with a typo shown at its place.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { SumsolveError } from "sumsolve";

interface Props {
  readonly text: string;
  readonly error: SumsolveError | undefined;
  readonly isFixed: boolean;
  readonly onType: (text: string, run: string) => void;
}

/** Characters shown on either side of a typo. */
const CONTEXT = 60;

function Excerpt({ text, offset }: { text: string; offset: number }): JSX.Element {
  const before = text.slice(Math.max(0, offset - CONTEXT), offset).replace(/.*\n/s, "");
  const [fault = " ", ...after] = Array.from(text.slice(offset, offset + CONTEXT).replace(/\n.*/s, ""));
  return (
    <pre>
      {before}
      <mark>{fault}</mark>
      {after.join("")}
    </pre>
  );
}

export function Source({ text, error, isFixed, onType }: Props): JSX.Element {
  // What is typed in one visit to the field is one change.
  const visits = useRef(0);
  return (
    <div class="source">
      <label for="source">Position as text</label>
      <textarea
        id="source"
        rows={2}
        value={text}
        readOnly={isFixed}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        aria-invalid={error !== undefined}
        aria-describedby="typo"
        onFocus={() => visits.current++}
        onInput={(event) => onType(event.currentTarget.value, `typing ${visits.current}`)}
      />
      <div id="typo" role="alert">
        {error?.offset !== undefined && <Excerpt text={text} offset={error.offset} />}
        {error?.message}
      </div>
      <p class="note">
        A game's name in brackets, then its positions, as in <code>[clobber] XO|OX [nim] (3 4) [game] 1/2</code>.{" "}
        <code>X</code> is Left's, <code>O</code> is Right's, <code>.</code> is empty, <code>#</code> is blocked and{" "}
        <code>|</code> ends a row. The page's address holds the position: copy it to share it.
      </p>
    </div>
  );
}
