// A graph whose vertices or edges are buttons, with winning moves marked on them.

import type { JSX } from "preact";

import type { Edge, Graph } from "../graph.js";

/** The lists hold names of vertices and edges. */
interface Props {
  readonly graph: Graph;
  readonly winning: readonly string[];
  readonly clickable: readonly string[];
  readonly isMatch: boolean;
  readonly onPick: (name: string) => void;
}

const COLOURS: Partial<Record<string, string>> = { l: "left", r: "right", e: "green" };
const MARKS: Partial<Record<string, string>> = { X: "black", O: "white", L: "tint-left", R: "tint-right" };
const MARGIN = 36;

export function GraphView({ graph, winning, clickable, isMatch, onPick }: Props): JSX.Element {
  const asButton = (name: string, label: string): object =>
    clickable.includes(name)
      ? {
          role: "button",
          tabindex: 0,
          "aria-label": label.trim(),
          onClick: () => onPick(name),
          onKeyDown(event: KeyboardEvent) {
            if (![" ", "Enter"].includes(event.key)) return;
            event.preventDefault();
            onPick(name);
          },
        }
      : {};
  const endsOf = (edge: Edge): string => edge.ends.map((end) => end.name).join("-");

  const drawEdge = (edge: Edge, at: number): JSX.Element => {
    const [{ x: x1, y: y1 }, { x: x2, y: y2 }] = edge.ends;
    // Parallel edges bow to either side in turn, and loops grow. One along a tier bows past the vertices between.
    const earlier = graph.edges.slice(0, at).filter((other) => endsOf(other) === endsOf(edge)).length;
    const turn = earlier + Number(graph.hasGround && y1 === y2);
    // A quite straight edge may have a box of no width, which assistive tools take for hidden.
    const bow = Math.ceil(turn / 2) * (turn % 2 ? 0.45 : -0.45) || 0.02;
    const loop = 40 + 14 * earlier;
    const curve =
      x1 === x2 && y1 === y2
        ? `c ${-loop} ${-loop} ${loop} ${-loop} 0 0`
        : `Q ${(x1 + x2) / 2 + bow * (y2 - y1)} ${(y1 + y2) / 2 - bow * (x2 - x1)} ${x2} ${y2}`;
    const [path, colour] = [`M ${x1} ${y1} ${curve}`, COLOURS[edge.colour ?? ""] ?? ""];
    return (
      <g {...asButton(edge.name, `edge ${endsOf(edge)} ${colour}`)}>
        <path class="reach" d={path} />
        {winning.includes(edge.name) && <path class="mark halo" d={path} />}
        <path class={`edge ${colour}`} d={path} />
      </g>
    );
  };

  const [width, height] = [graph.width + 2 * MARGIN, graph.height + 2 * MARGIN];
  return (
    <svg
      class={isMatch ? "graph playing" : "graph"}
      role="group"
      aria-label="The graph"
      viewBox={`${-MARGIN} ${-MARGIN} ${width} ${height}`}
      width={width}
    >
      {graph.hasGround && <path class="edge ground" d={`M -20 ${graph.height} h ${graph.width + 40}`} />}
      {graph.edges.map(drawEdge)}
      {graph.vertices.map(({ name, marks, x, y }) => {
        const looks = Array.from(marks, (mark) => MARKS[mark]).join(" ");
        return (
          <g
            key={name}
            class={`vertex ${looks}`}
            transform={`translate(${x} ${y})`}
            {...asButton(name, `vertex ${name} ${looks}`)}
          >
            {clickable.includes(name) && <circle class="reach" r="12" />}
            {winning.includes(name) && <circle class="mark halo" r="15" />}
            <circle r="12" />
            <text>{name}</text>
          </g>
        );
      })}
    </svg>
  );
}
