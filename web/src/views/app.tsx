// The page: its state, what it asks the solver, and where each view stands.

import { type JSX, render } from "preact";
import { useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import { type Move, type Player, Sum, SumsolveError } from "sumsolve";

import { PLAYING, useAddress } from "../address.js";
import { OPENING } from "../catalogue.js";
import { afterMove, begin, type Match } from "../match.js";
import { attempt, positionFor, readRules, readSum } from "../own.js";
import type { Answers, Request, Result } from "../protocol.js";
import { Solver } from "../solver.js";
import { useStill } from "../still.js";
import { type Measure, Measures } from "./measures.js";
import { Adder, Picker } from "./picker.js";
import { Controls, Invitation } from "./play.js";
import { Search } from "./search.js";
import { OwnRules, Source } from "./source.js";
import { guideOf, Summand } from "./summand.js";
import { Tree, type Walk } from "./tree.js";
import { Verdict } from "./verdict.js";
import { counted, PLAYERS, shortened } from "./words.js";

const MOST_DRAWN = 40;

/** The last sum that could be read, and what is wrong with `text` if that is not it. */
function useSum(text: string, rules: string): [Sum, SumsolveError | undefined] {
  const last = useRef(new Sum());
  return useMemo(() => {
    const read = attempt(() => readSum(text, rules));
    return read instanceof Sum ? [(last.current = read), undefined] : [last.current, read];
  }, [text, rules]);
}

function App({ solver }: { solver: Solver }): JSX.Element {
  const [{ text, rules, match }, go] = useAddress(OPENING);
  const [sum, typo] = useSum(text, rules);
  const own = useMemo(() => readRules(rules), [rules]);
  const mistake = own instanceof SumsolveError ? own : undefined;
  const [start] = useSum(match?.start ?? "", rules);
  useStill();
  const [preferred, setPreferred] = useState<Player>("left");
  const [measures, setMeasures] = useState<Measure[]>([]);
  const [walk, setWalk] = useState<Walk>();
  const [, refresh] = useReducer<number, undefined>((count) => count + 1, 0);

  // Whatever is asked for during a rendering is searched for after it, in that order.
  const requests: Request[] = [];
  const ask = <Q extends keyof Answers>(question: Q, player: Player = "left"): Result<Answers[Q]> | undefined => {
    if (typo) return undefined;
    const request = { question, player, position: text, rules };
    requests.push(request);
    return solver.result(request);
  };
  useLayoutEffect(() => {
    solver.onChange = () => refresh(undefined);
    solver.want(requests);
  });

  const edit = (next: Sum | string, run?: string): void => go({ text: String(next), rules }, run);
  const proceed = (next: Match): void => go({ text: next.turn.sum, rules, match: next }, PLAYING);

  const isUsers = match?.turn.player === match?.user;
  const legal = match && isUsers ? ask("moves", match.user) : undefined;
  const hint = match?.wantsHint ? ask("hint", match.user) : undefined;
  const reply = match && !isUsers ? ask("reply", match.turn.player) : undefined;
  useLayoutEffect(() => {
    if (match && reply?.answer?.move) proceed(afterMove(match, rules, reply.answer.move, reply.answer.isGuess));
  }, [match, reply]);

  const [left, right] = PLAYERS.map((player) => (match ? undefined : ask("wins", player)));
  const findings = {
    left: { wins: left, moves: left?.answer ? ask("winningMoves", "left") : undefined },
    right: { wins: right, moves: right?.answer ? ask("winningMoves", "right") : undefined },
  };
  // These can take far longer, so they come last.
  const thermograph = !match && measures.includes("thermograph") ? ask("thermograph") : undefined;
  const value = !match && measures.includes("value") ? ask("value") : undefined;
  const rows = !match && walk ? ask(walk.hasValues ? "valuedResults" : "results", walk.player) : undefined;
  const marked = match?.user ?? (left?.answer && right?.answer ? preferred : right?.answer ? "right" : "left");
  const winning = (match ? hint?.answer?.moves : findings[marked].moves?.answer) ?? [];

  const games = sum.games();
  const textOf = (move: Move): string => (games.length > 1 ? move.text.replace(/^\d+:/, "") : move.text);
  const describe = (move: Move): string =>
    shortened(textOf(move), 40) + (games.length > 1 ? ` in game ${move.index + 1}` : "");
  const drawn = games.slice(0, MOST_DRAWN);
  const guides = useMemo(() => [...new Set(drawn.map(guideOf))].join(" "), [sum]);
  const guide = match ? "Click what is marked in green to move, or pick a move under a game." : guides;
  const isIdle = match !== undefined || typo !== undefined;

  return (
    <>
      <Picker first={games[0]} text={text} onPick={edit} />
      <section class="card answer" aria-label="Answer">
        <div class="finding">
          {match ? (
            <Controls
              match={match}
              isOver={legal?.answer?.length === 0 || reply?.answer?.move === null}
              hint={hint}
              error={legal?.error ?? reply?.error ?? hint?.error}
              describe={describe}
              onChange={proceed}
              onEnd={() => edit(match.start, PLAYING)}
            />
          ) : typo ? (
            <h2 aria-live="polite">{mistake ? "The rules have a mistake" : "The text has a typo"}</h2>
          ) : (
            <Verdict findings={findings} marked={marked} onMark={setPreferred} />
          )}
        </div>
        <Search solver={solver} />
      </section>
      <section class={`card position marks-${marked}`} aria-label="Position">
        <div class="sum" inert={typo !== undefined}>
          {drawn.map((game, index) => (
            <Summand
              game={game}
              index={index}
              winning={winning.filter((move) => move.index === index)}
              match={
                match && {
                  start: start.games()[index],
                  legal: legal?.answer?.filter((move) => move.index === index) ?? [],
                  last: match.turn.last?.move,
                }
              }
              textOf={textOf}
              onMove={(move) => (match ? proceed(afterMove(match, rules, move)) : edit(sum.play(move)))}
              onReplace={(...others) => edit(sum.replace(index, ...others))}
            />
          ))}
        </div>
        <p class="note">
          {games.length === 0 ? "The sum is empty." : guide}
          {games.length > MOST_DRAWN &&
            ` The sum has ${counted(games.length - MOST_DRAWN, "further game")}, not drawn.`}
        </p>
      </section>
      <div class="extras">
        <Invitation isIdle={isIdle} onBegin={(user, first) => proceed(begin(text, user, first))} />
        <section class="card" aria-label="Text">
          <Adder isIdle={isIdle} onAdd={(added) => edit(`${text} ${added}`.trim())} />
          <Source text={text} error={mistake ? undefined : typo} isFixed={match !== undefined} onType={edit} />
        </section>
        <Measures isIdle={isIdle} wanted={measures} value={value} thermograph={thermograph} onWant={setMeasures} />
        <Tree
          isIdle={isIdle}
          position={text}
          walk={walk}
          rows={rows}
          describe={describe}
          after={(move) => String(sum.play(move))}
          onWalk={(next, position) => {
            setWalk(next);
            if (position !== undefined) edit(position);
          }}
        />
        <OwnRules
          text={rules}
          error={mistake}
          isFixed={match !== undefined}
          onType={(typed, run) => go({ text: positionFor(text, typed), rules: typed }, run)}
        />
      </div>
    </>
  );
}

export function start(parent: HTMLElement): void {
  render(<App solver={new Solver()} />, parent);
}
