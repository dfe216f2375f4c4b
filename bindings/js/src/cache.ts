// A cache, and the running of one question on it under limits.

import { choice, integer, invalid, limit } from "./arguments.js";
import { Call } from "./call.js";
import { techniques } from "./catalogue.js";
import { Stopped, type StopReason, SumsolveError } from "./errors.js";
import { Instance, isStackOverflow, tooDeep } from "./instance.js";
import type { Method } from "./values.js";

/** What any question takes last. Each holds for that question alone. */
export interface Options {
  /** Stop after this many milliseconds. 0 is a clock that has run out. */
  readonly timeLimitMs?: number;
  /** Stop after this many nodes. 0 means no limit. */
  readonly nodeLimit?: number;
  /** Gets the nodes searched so far, about every 50 ms. It returns true to stop, and may also throw. */
  readonly onProgress?: (nodes: number) => unknown;
  /** The cache to search on, in place of `defaultCache`. */
  readonly cache?: Cache;
  /** How a margin is searched for. */
  readonly method?: Method;
  /** Some of `techniques()` to switch off. None changes an answer. */
  readonly disable?: readonly string[];
}

const OPTIONS = ["timeLimitMs", "nodeLimit", "onProgress", "cache", "method", "disable"];
const METHODS: Method[] = ["combined", "dfpn", "wpns", "alpha-beta", "mcts"];
/** By `sumsolve_stop_reason`. Nothing interrupts a solver here. */
const STOP_REASONS = [undefined, "time", "nodes", "callback", undefined, "memory"] as const;
const PROGRESS_INTERVAL_MS = 50n;

/** By `sumsolve_statistic`. */
const STATISTICS = [
  "nodes",
  "learningNodes",
  "tableHits",
  "tableMisses",
  "termHits",
  "termMisses",
  "termsLearned",
  "maxDepth",
  "maxTerms",
  "microseconds",
  "optionsExamined",
  "optionsKept",
  "provedMillionths",
  "microsecondsLeft",
] as const;

/** What a question cost. The C header describes each measure. */
export type Statistics = Readonly<Record<(typeof STATISTICS)[number], number>>;

/** An instance, with the handles that live as long as it does. */
interface Engine {
  readonly instance: Instance;
  readonly cache: number;
  readonly solver: number;
}

/** @internal */
export function stopReason(call: Call, solver: number): StopReason {
  return call.named(STOP_REASONS, "solver_stop_reason", solver) as StopReason;
}

/** What has been proved and learned. It has a memory of its own, which is collected with it. */
export class Cache {
  /** The cap in bytes. At the cap a cache forgets, so any cap works. */
  readonly capacity: number;
  #engine: Engine | undefined;
  #isBusy = false;

  constructor(capacity: number = 2 ** 30) {
    this.capacity = integer(capacity, "a cache's capacity", 1);
  }

  /** Forgets everything, and lets the memory go. */
  clear(): void {
    this.#engine = undefined;
  }

  /** The bytes in use. */
  memoryUsed(): number {
    const engine = this.#engine;
    return engine ? Call.run(engine.instance, (call) => call.word("cache_memory_used", engine.cache)) : 0;
  }

  /** What the last question cost, whether it was answered or stopped. */
  statistics(): Statistics {
    const { instance, solver } = this.#start();
    const measure = (code: number): number =>
      Call.run(instance, (call) => Number(call.output("solver_statistic", solver, code).getBigUint64(0, true)));
    return Object.fromEntries(STATISTICS.map((name, code) => [name, measure(code)])) as Statistics;
  }

  /** @internal */
  ask<T>(options: Options, question: (call: Call, solver: number) => T): T {
    const { instance, solver } = this.#start();
    // An exception must not pass through the library, so it waits here.
    const thrown: unknown[] = [];
    instance.shouldStop = (nodes) => {
      try {
        return options.onProgress?.(nodes) === true;
      } catch (error) {
        thrown[0] = error;
        return true;
      }
    };
    this.#isBusy = true;
    try {
      const answer = Call.run(instance, (call) => {
        configure(call, solver, options);
        try {
          return question(call, solver);
        } catch (error) {
          const isStop = error instanceof SumsolveError && error.kind === "stopped";
          throw isStop ? new Stopped(stopReason(call, solver), error.message) : error;
        }
      });
      if (thrown.length === 0) return answer;
    } catch (error) {
      if (thrown.length === 0) throw error;
    } finally {
      this.#isBusy = false;
      if (instance.isBroken) this.clear();
    }
    throw isStackOverflow(thrown[0]) ? tooDeep() : thrown[0];
  }

  #start(): Engine {
    if (this.#isBusy) throw invalid("the cache is busy with a question; in onProgress, use another");
    return (this.#engine ??= Call.run(new Instance(), (call) => {
      const cache = call.word("cache_new", this.capacity);
      const solver = call.word("solver_new", cache);
      call.check("solver_set_callback_interval", solver, PROGRESS_INTERVAL_MS);
      return { instance: call.instance, cache, solver };
    }));
  }
}

/** The cache of the questions that name none. */
export const defaultCache = new Cache();

function configure(call: Call, solver: number, options: Options): void {
  const { timeLimitMs, nodeLimit, onProgress, method = "combined", disable = [] } = options;
  for (const name of Object.keys(options)) choice(name, OPTIONS, `"${name}" is no option; it`);
  for (const name of disable) choice(name, techniques(), "a technique");
  for (const name of techniques()) {
    call.check("solver_set_technique", solver, call.string(name), Number(!disable.includes(name)));
  }
  call.check("solver_set_time_limit", solver, limit(timeLimitMs === 0 ? 1 : timeLimitMs, "timeLimitMs"));
  call.check("solver_set_node_limit", solver, limit(nodeLimit, "nodeLimit"));
  call.check("solver_set_method", solver, choice(method, METHODS, "a method"));
  call.check("solver_set_callback", solver, onProgress ? call.instance.invoke("wasm_callback") : 0, 0);
}
