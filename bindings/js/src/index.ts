// Decides who wins a sum of combinatorial games.

export { Cache, defaultCache, type Options, type Statistics } from "./cache.js";
export { techniques, version } from "./catalogue.js";
export { type ErrorKind, Stopped, type StopReason, SumsolveError } from "./errors.js";
export {
  CanonicalForm,
  type FormOptions,
  Game,
  type MoveResult,
  type Operand,
  Position,
  type Strategy,
  Sum,
} from "./games.js";
export type { BoundsOptions, ScoreOptions } from "./questions.js";
export { Ruleset, rulesets } from "./ruleset.js";
export * from "./values.js";
