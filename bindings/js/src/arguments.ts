// Checks of arguments. WebAssembly would turn whatever it is given into some integer.

import { SumsolveError } from "./errors.js";

export function invalid(message: string): SumsolveError {
  return new SumsolveError("invalid-argument", message);
}

/** The value of a C enum whose names are `choices`. */
export function choice<T extends string>(value: T, choices: readonly T[], what: string): number {
  const index = choices.indexOf(value);
  if (index < 0) throw invalid(`${what} must be one of "${choices.join('", "')}"`);
  return index;
}

export function integer(value: number, what: string, least = 0, most = 2 ** 31 - 1): number {
  if (!Number.isInteger(value) || value < least || value > most) {
    throw invalid(`${what} must be an integer from ${least} to ${most}`);
  }
  return value;
}

/** A limit as C takes it, where 0 means none. */
export function limit(value: number | undefined, what: string): bigint {
  if (value === undefined || value === Infinity) return 0n;
  if (typeof value !== "number" || !(value >= 0)) throw invalid(`${what} must be a number, and not negative`);
  return BigInt(Math.min(Math.ceil(value), Number.MAX_SAFE_INTEGER));
}
