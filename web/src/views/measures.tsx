// The value and the thermograph, on request.

import type { JSX } from "preact";

import type { Answers, Result } from "../protocol.js";
import { Written } from "./words.js";

export type Measure = "value" | "thermograph";

interface Props {
  readonly isIdle: boolean;
  readonly wanted: readonly Measure[];
  readonly value: Result<Answers["value"]> | undefined;
  readonly thermograph: Result<Answers["thermograph"]> | undefined;
  readonly onWant: (wanted: Measure[]) => void;
}

export function Measures({ isIdle, wanted, value, thermograph, onWant }: Props): JSX.Element {
  const toggle = (measure: Measure, label: string): JSX.Element => {
    const others = wanted.filter((other) => other !== measure);
    const isOn = wanted.includes(measure);
    return (
      <button aria-pressed={isOn} onClick={() => onWant(isOn ? others : [...others, measure])}>
        {label}
      </button>
    );
  };
  const graph = thermograph?.answer;
  return (
    <section class="card measures" aria-label="Measures" inert={isIdle}>
      <h2>What is it worth?</h2>
      <div class="row">
        {toggle("value", "Value")}
        {toggle("thermograph", "Thermograph")}
      </div>
      <div aria-live="polite">
        {value?.answer !== undefined && (
          <p class="written value" tabIndex={0}>
            <Written text={value.answer} />
          </p>
        )}
        {value?.error && <p class="error">No value: {value.error}</p>}
        {thermograph?.error && <p class="error">No thermograph: {thermograph.error}</p>}
        {graph && (
          <figure>
            <img alt="The thermograph" src={`data:image/svg+xml,${encodeURIComponent(graph.svg)}`} />
            <figcaption>{`Mean ${graph.mean}, temperature ${graph.temperature}`}</figcaption>
          </figure>
        )}
      </div>
    </section>
  );
}
