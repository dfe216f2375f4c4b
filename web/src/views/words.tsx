// Wording that several views share.

import type { JSX } from "preact";
import type { Player } from "sumsolve";

export const PLAYERS: readonly Player[] = ["left", "right"];
export const NAMES: Record<Player, string> = { left: "Left", right: "Right" };

/** A player's name, in her colour and with her stone. */
export function Name({ player }: { player: Player }): JSX.Element {
  return <span class={`name ${player}`}>{NAMES[player]}</span>;
}

/** A value or a position, whose lines break between its options and never inside a number. */
export function Written({ text }: { text: string }): JSX.Element {
  return <>{text.split(/(?<=[,|}])(?![,|])|(?=\+)/).map((piece) => [piece, <wbr />])}</>;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}
