// Graphs for drawing: read from a game's text, with a place for each vertex, and edited by clicks.

import type { Game } from "sumsolve";

import { legal } from "./board.js";
import { baseName } from "./catalogue.js";

/** Its place is in pixels. */
export interface Vertex {
  readonly name: string;
  readonly x: number;
  readonly y: number;
  /** Stones X and O, and tints L and R. */
  readonly marks: string;
}

export interface Edge {
  /** As in a move's text. */
  readonly name: string;
  readonly ends: readonly [Vertex, Vertex];
  /** In Hackenbush: l, r or e. */
  readonly colour: string | undefined;
}

interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Graph extends Size {
  readonly vertices: readonly Vertex[];
  readonly edges: readonly Edge[];
  readonly hasGround: boolean;
  /** The names of the vertices or edges that a click changes. */
  readonly editable: readonly string[];
}

interface Layout extends Size {
  readonly place: (name: string) => { x: number; y: number };
}

/** A vertex or an edge, with what follows its colon. */
interface Item {
  readonly names: string[];
  readonly mark: string | undefined;
}

const WITH_STONES = ["snort", "col"];
const RULESETS = [...WITH_STONES, "node_kayles", "arc_kayles", "hackenbush"];
const MOST_VERTICES = 24;
const STONES = ["", "X", "O"];
const NEXT_COLOUR: Partial<Record<string, string>> = { l: "r", r: "e", e: "l" };

/** The least distance between two vertices, which leaves an edge long enough to see and to tap. */
const SPACING = 60;

function itemsOf(game: Game): Item[] {
  return (game.text.match(/\S+/g) ?? []).map((item) => {
    const [names = "", mark] = item.split(":");
    return { names: names.split("-"), mark };
  });
}

function namesOf(items: readonly Item[]): string[] {
  return [...new Set(items.flatMap((item) => item.names))].sort((a, b) => Number(a) - Number(b));
}

/** The vertices by their distance from the ground. */
function inTiers(edges: readonly Item[]): Layout {
  const tiers = [["0"]];
  for (const tier of tiers) {
    const beside = namesOf(edges.filter((edge) => edge.names.some((end) => tier.includes(end))));
    const next = beside.filter((name) => !tiers.flat().includes(name));
    if (next.length > 0) tiers.push(next);
  }
  const width = SPACING * Math.max(2.5, ...tiers.map((tier) => tier.length));
  const height = SPACING * Math.max(1, tiers.length - 1);
  const place: Layout["place"] = (name) => {
    const level = tiers.findIndex((tier) => tier.includes(name));
    const tier = tiers[level] ?? [];
    return { x: (width * (tier.indexOf(name) + 0.5)) / tier.length, y: height - SPACING * level };
  };
  return { width, height, place };
}

function inRing(names: readonly string[]): Layout {
  const radius = Math.max(75, (SPACING * names.length) / (2 * Math.PI));
  const place: Layout["place"] = (name) => {
    const angle = (2 * Math.PI * names.indexOf(name)) / names.length;
    return { x: radius * (1 + Math.sin(angle)), y: radius * (1 - Math.cos(angle)) };
  };
  return { width: 2 * radius, height: 2 * radius, place };
}

/** The graph of a game, unless it has none that can be drawn. Its vertices keep the places that they had in `start`. */
export function graphOf(game: Game, start: Game = game): Graph | undefined {
  if (!RULESETS.includes(baseName(game))) return undefined;
  const [items, first] = [itemsOf(game), itemsOf(start)];
  if (first.length === 0 || namesOf(first).length > MOST_VERTICES) return undefined;
  const hasGround = baseName(game) === "hackenbush";
  const { width, height, place } = hasGround ? inTiers(first) : inRing(namesOf(first));
  const vertex = (name = ""): Vertex => {
    const marks = items.flatMap((item) => (item.names.join() === name ? (item.mark ?? []) : [])).join("");
    return { name, marks, ...place(name) };
  };
  const vertices = namesOf(items).map((name) => vertex(name));
  const edges = items
    .filter((item) => item.names.length === 2)
    .map(({ names, mark }): Edge => {
      const name = names.join("-") + (mark ? `_${mark}` : "");
      return { name, ends: [vertex(names[0]), vertex(names[1])], colour: mark };
    });
  const editable = (hasGround ? edges : WITH_STONES.includes(baseName(game)) ? vertices : []).map(({ name }) => name);
  return { width, height, vertices, edges, hasGround, editable };
}

/** The name of the vertex or edge at which a move is made. */
export function targetOf(moveText: string): string {
  return moveText.replace(/_[XO]$/, "");
}

/** The game in which an edge has the next colour, or a vertex the next stone that is legal there. */
export function recoloured(game: Game, name: string): Game {
  const [items, [place = "", colour]] = [game.text.split(" "), name.split("_")];
  if (colour) {
    const changed = items.with(items.indexOf(`${place}:${colour}`), `${place}:${NEXT_COLOUR[colour] ?? ""}`);
    return legal(game.ruleset, changed.join(" ")) ?? game;
  }
  const held = STONES.findIndex((stone) => items.includes(`${place}:${stone}`));
  const others = items.filter((item) => item !== `${place}:${STONES[held] ?? ""}`);
  const tries = [...STONES.slice(Math.max(held, 0) + 1), ""].map((stone) => (stone ? `${place}:${stone}` : place));
  return tries.map((item) => legal(game.ruleset, [...others, item].join(" "))).find(Boolean) ?? game;
}
