// Games and sums, as values, with the questions that take or give them.

import { choice, integer, invalid, limit } from "./arguments.js";
import type { Options } from "./cache.js";
import { type Call, withRules } from "./call.js";
import {
  exactly,
  getGame,
  getMove,
  getMoves,
  getSum,
  putGame,
  putMove,
  putPlayer,
  putSum,
  putWords,
  type Written,
} from "./marshal.js";
import { reading } from "./places.js";
import { OUTCOMES, Questions } from "./questions.js";
import { type CellMove, type Comparison, Dyadic, type Move, type Outcome, type Player } from "./values.js";

/** What may stand for a game. A number must be a fraction over a power of two. */
export type Operand = Position | CanonicalForm | Dyadic | number | bigint;

export interface FormOptions extends Options {
  /** The most leaves of a canonical form, or of one on the way to it. It is 10,000 by default. */
  readonly maxSize?: number;
}

/** A move, and who wins the position after it. It has a value if values were asked for. */
export interface MoveResult {
  readonly move: Move;
  readonly outcome: Outcome;
  readonly value: CanonicalForm | null;
}

/** A winning strategy for people to read, and the same as a picture. */
export interface Strategy {
  readonly text: string;
  readonly svg: string;
}

const COMPARISONS: Comparison[] = ["less", "equal", "greater", "confused"];
const OPERATORS = [
  "cool",
  "freeze",
  "heat",
  "overheat",
  "nortonMultiply",
  "ordinalSum",
  "reduce",
  "pow",
  "powTo",
] as const;
const MOVE_RESULT_BYTES = 24;

/** What a `Game` and a `Sum` have in common. Neither ever changes. */
export abstract class Position extends Questions {
  abstract override games(): readonly Game[];

  /** The position with the roles of the players exchanged. */
  abstract negative(): Position;

  /** The position after a move. */
  abstract play(move: Move): Position;

  plus(...others: Operand[]): Sum {
    return new Sum([this, ...others]);
  }

  minus(other: Operand): Sum {
    return this.plus(new Sum([other]).negative());
  }

  /** The independent parts, without those in which nobody can move. */
  split(): Sum {
    return sumOf(this.use((call, sum) => getSum(call, call.handle("sum", "sum_split", sum))));
  }

  /** Whether the rules give both players the same moves. */
  isImpartial(): boolean {
    return this.use((call, sum) => call.flag("sum_is_impartial", sum));
  }

  /** Every legal move of `player`. */
  moves(player: Player): Move[] {
    return this.use((call, sum) => getMoves(call, sum, "sum_moves", sum, putPlayer(player)));
  }

  /** The legal move of `player` with this text. */
  parseMove(player: Player, text: string): Move {
    return this.use((call, sum) =>
      getMove(call, sum, call.output("sum_parse_move", sum, putPlayer(player), call.string(text)).byteOffset),
    );
  }

  /** The cells of a move in a partisan board game. */
  moveCells(move: Move): CellMove {
    return this.use((call, sum) => {
      const address = putMove(call, sum, move);
      const cells = call.output("game_move_cells", call.handle("game", "sum_game", sum, move.index), address);
      return { from: cells.getUint32(0, true), to: cells.getUint32(4, true), extra: cells.getUint32(8, true) };
    });
  }

  /** The position in the input language, which `Sum.parse` reads, given the rulesets that are not built in. */
  override toString(): string {
    return this.use((call, sum) => call.text("sum_text", sum));
  }

  toJSON(): string {
    return this.toString();
  }

  compare(other: Operand, options: Options = {}): Comparison {
    return this.#against(other, options, (call, ...on) => call.named(COMPARISONS, "solve_compare", ...on));
  }

  /** Whether the values are equal. */
  equals(other: Operand, options: Options = {}): boolean {
    return this.compare(other, options) === "equal";
  }

  /** Whether this >= `other`, by one search. */
  isAtLeast(other: Operand, options: Options = {}): boolean {
    return this.#against(other, options, (call, ...on) => call.flag("solve_is_at_least", ...on));
  }

  /** Whether this + `other` = 0. */
  isInverseOf(other: Operand, options: Options = {}): boolean {
    return this.#against(other, options, (call, ...on) => call.flag("solve_are_inverses", ...on));
  }

  /** The simplest equal game that the engine finds with a fixed amount of work. */
  simplestEqual(options: Options = {}): Sum {
    return sumOf(this.ask(options, (call, ...on) => getSum(call, call.handle("sum", "solve_simplest_equal", ...on))));
  }

  canonicalForm(options: FormOptions = {}): CanonicalForm {
    return this.#form("solve_canonical_form", options);
  }

  /** The atomic weight of an infinitesimal. */
  atomicWeight(options: FormOptions = {}): CanonicalForm {
    return this.#form("solve_atomic_weight", options);
  }

  /** The maximal incentives in the canonical form: those of one player, or by default of both. */
  incentives(player: Player | null = null, { maxSize, ...options }: FormOptions = {}): CanonicalForm[] {
    const found = this.ask(options, (call, ...on) => {
      const who = player === null ? 0 : putWords(call, [putPlayer(player)], "a player");
      return getSum(call, call.handle("sum", "solve_incentives", ...on, who, limit(maxSize, "maxSize")));
    });
    return found.map((game) => gameOf(game).canonicalForm({ maxSize, ...options }));
  }

  /** Every move of `player`, with the outcome after it; and the value too, if `values` is set. */
  moveResults(player: Player, { values, maxSize, ...options }: FormOptions & { values?: boolean } = {}): MoveResult[] {
    const [rows, games] = this.ask(options, (call, solver, sum) => {
      const forms = values ? call.slot() : 0;
      const inputs = [solver, sum, putPlayer(player), limit(maxSize, "maxSize"), forms];
      const found = call.list("move_results", MOVE_RESULT_BYTES, "solve_move_results", ...inputs).map((at) => ({
        move: getMove(call, sum, at),
        outcome: OUTCOMES[call.instance.view(at).getUint32(16, true)] as Outcome,
      }));
      return [found, values ? getSum(call, call.own("sum", forms)) : []] as const;
    });
    const forms = games.map((game) => gameOf(game).canonicalForm({ maxSize, ...options }));
    return rows.map((row, at) => ({ ...row, value: forms[at] ?? null }));
  }

  /** The strategy of whoever wins when `player` starts, as text and as a picture. It answers `depth` moves, or 2. */
  strategy(player: Player, { depth = 2, ...options }: Options & { depth?: number } = {}): Strategy {
    const moves = Number(limit(depth > 2 ** 30 ? 2 ** 30 : depth, "depth"));
    return this.ask(options, (call, ...on) => {
      const svg = call.slot();
      const text = call.text("solve_strategy", ...on, putPlayer(player), moves, svg);
      return { text, svg: call.instance.text(call.own("string", svg)) };
    });
  }

  /** The misère canonical form of an impartial sum in CGSuite's notation, such as "*[2#0]". */
  misereValue({ maxSize, ...options }: FormOptions = {}): string {
    return this.ask(options, (call, ...on) => call.text("solve_misere_value", ...on, limit(maxSize, "maxSize")));
  }

  /** @internal */
  withOptions(sides: Operand[][], { maxSize, ...options }: FormOptions): Game {
    const build = (call: Call, solver: number): Written => {
      const lists = sides.flatMap((side) => putSums(call, side));
      return getGame(call, call.handle("game", "solve_game_of_options", solver, ...lists, limit(maxSize, "maxSize")));
    };
    return gameOf(this.ask(options, build));
  }

  cool(by: Operand, options: FormOptions = {}): CanonicalForm {
    return this.#apply("cool", [by], options);
  }

  /** This game cooled by its temperature. */
  freeze(options: FormOptions = {}): CanonicalForm {
    return this.#apply("freeze", [], options);
  }

  heat(by: Operand, options: FormOptions = {}): CanonicalForm {
    return this.#apply("heat", [by], options);
  }

  overheat(from: Operand, to: Operand, options: FormOptions = {}): CanonicalForm {
    return this.#apply("overheat", [from, to], options);
  }

  nortonMultiply(unit: Operand, options: FormOptions = {}): CanonicalForm {
    return this.#apply("nortonMultiply", [unit], options);
  }

  /** G:H, with the options of this position as it is written. */
  ordinalSum(top: Operand, options: FormOptions = {}): CanonicalForm {
    return this.#apply("ordinalSum", [top], options);
  }

  /** CGSuite's `Pow`, of a game {0|H}. */
  pow(exponent: Operand, options: FormOptions = {}): CanonicalForm {
    return this.#apply("pow", [exponent], options);
  }

  /** CGSuite's `PowTo`. */
  powTo(exponent: Operand, options: FormOptions = {}): CanonicalForm {
    return this.#apply("powTo", [exponent], options);
  }

  /** The reduced canonical form. */
  reduce(options: FormOptions = {}): CanonicalForm {
    return this.#apply("reduce", [], options);
  }

  /** @internal */
  protected use<T>(task: (call: Call, sum: number) => T): T {
    return withRules((call) => task(call, putSum(call, this.games())));
  }

  #against<T>(other: Operand, options: Options, question: (call: Call, solver: number, g: number, h: number) => T): T {
    const games = gamesOf(other);
    return this.ask(options, (call, ...on) => question(call, ...on, putSum(call, games)));
  }

  #apply(operator: (typeof OPERATORS)[number], operands: Operand[], options: FormOptions): CanonicalForm {
    const code = choice(operator, OPERATORS, "an operator");
    return this.#form("solve_apply", options, (call) => [code, ...putSums(call, operands)]);
  }

  #form(name: string, { maxSize, ...options }: FormOptions, inputs?: (call: Call) => number[]): CanonicalForm {
    return this.ask(options, (call, ...on) => {
      const text = call.slot();
      const stops = call
        .output(name, ...on, ...(inputs?.(call) ?? []), limit(maxSize, "maxSize"), text)
        .getBigUint64(0, true);
      return new CanonicalForm(call.instance.text(call.own("string", text)), exactly(stops));
    });
  }
}

/** A position of some ruleset. */
export class Game extends Position {
  /** The name under which `text` reads back. */
  readonly ruleset: string;
  /** The position, written out in full. */
  readonly text: string;
  /** The text of its rules, unless they are built in. */
  declare readonly rules?: string;

  /**
   * Reads a position, such as "clobber" and "XO|OX". The name may follow the words "negative" and "impartial". A game
   * that is not built in needs its `rules` too, as `Ruleset.parse` gives them.
   */
  constructor(ruleset: string, text: string, rules?: string) {
    super();
    const written = reading(text, () => withRules((call) => getGame(call, putGame(call, { ruleset, text, rules }))));
    this.ruleset = written.ruleset;
    this.text = written.text;
    if (written.rules !== undefined) this.rules = written.rules;
    Object.freeze(this);
  }

  /** The `game` whose options are the canonical forms of these. */
  static fromOptions(left: Iterable<Operand>, right: Iterable<Operand>, options: FormOptions = {}): Game {
    return new Sum().withOptions([[...left], [...right]], options);
  }

  /** A board from its `Cell` values, row by row. `parameters` are the numbers before the colon in its text. */
  static fromCells(
    ruleset: string,
    rows: number,
    columns: number,
    cells: Iterable<number>,
    parameters: readonly number[] = [],
  ): Game {
    const board = Int8Array.from(cells, (cell) => integer(cell, "a cell", -128, 127));
    if (board.length !== integer(rows, "the number of rows") * integer(columns, "the number of columns")) {
      throw invalid(`${board.length} cells do not make a board of ${rows} rows and ${columns} columns`);
    }
    return Game.#make((call) => {
      const numbers = putWords(call, parameters, "a parameter");
      return call.handle(
        "game",
        "game_from_cells",
        call.string(ruleset),
        rows,
        columns,
        call.copy(board),
        numbers,
        parameters.length,
      );
    });
  }

  static #make(make: (call: Call) => number): Game {
    return gameOf(withRules((call) => getGame(call, make(call))));
  }

  games(): readonly Game[] {
    return [this];
  }

  negative(): Game {
    return Game.#make((call) => call.handle("game", "game_negative", putGame(call, this)));
  }

  /** The version in which either player may make either player's moves. */
  impartial(): Game {
    return Game.#make((call) => call.handle("game", "game_impartial", putGame(call, this)));
  }

  play(move: Move): Game {
    return after(this.games(), move);
  }

  /** The legal move of `player` with these cells. */
  cellMove(player: Player, { from, to, extra = 0 }: Omit<CellMove, "extra"> & Partial<CellMove>): Move {
    return this.use((call, sum) => {
      const cells = putWords(call, [from, to, extra], "a cell's number");
      return getMove(
        call,
        sum,
        call.output("game_cell_move", putGame(call, this), putPlayer(player), cells).byteOffset,
      );
    });
  }
}

/** Games played side by side: a move is a move in any one of them. The empty sum is 0. */
export class Sum extends Position {
  readonly #games: readonly Game[];

  constructor(operands: Iterable<Operand> = []) {
    super();
    if (typeof operands === "string") throw invalid("a Sum is made of games; Sum.parse reads text");
    this.#games = Object.freeze([...operands].flatMap(gamesOf));
  }

  /**
   * Reads titles and positions in the input language, such as "[clobber_1xn] XXO OX [nimber] 2". The names of `rulesets`
   * are titles too.
   */
  static parse(text: string, rulesets: Iterable<{ readonly text?: string }> = []): Sum {
    // `Array.map` passes an index here.
    const texts = Array.from(rulesets).flatMap((ruleset) => ruleset.text ?? []);
    const read = (call: Call): Written[] => {
      const own = texts.map((rules) => call.handle("ruleset", "ruleset_from_text", call.string(rules)));
      const handles = putWords(call, own, "a handle");
      return getSum(call, call.handle("sum", "sum_parse_with", call.string(text), handles, own.length));
    };
    return sumOf(reading(text, () => withRules(read)));
  }

  games(): readonly Game[] {
    return this.#games;
  }

  negative(): Sum {
    return new Sum(this.#games.map((game) => game.negative()));
  }

  play(move: Move): Sum {
    const game = after(this.#games, move);
    return this.replace(move.index, game);
  }

  /** The sum with `operands`, which may be none, in place of the game at `index`. */
  replace(index: number, ...operands: Operand[]): Sum {
    integer(index, "a game's index", 0, this.#games.length - 1);
    return new Sum([...this.#games.slice(0, index), ...operands, ...this.#games.slice(index + 1)]);
  }

  /** Node's console shows no private field. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `Sum { ${this.toString()} }`;
  }
}

/** The simplest game that is equal to a given one. */
export class CanonicalForm {
  constructor(
    /** In CGSuite's notation. */
    readonly text: string,
    /** The number of its stops. */
    readonly stops: number,
  ) {
    Object.freeze(this);
  }

  /** The form as a game, whose moves are just its options. */
  game(): Game {
    return gameOf(withRules((call) => getGame(call, call.handle("game", "game_from_form", call.string(this.text)))));
  }

  options(player: Player): CanonicalForm[] {
    const game = this.game();
    return game.moves(player).map((move) => game.play(move).canonicalForm({ maxSize: Number.MAX_SAFE_INTEGER }));
  }

  /** The height of its tree. */
  get birthday(): number {
    return this.#fact((facts) => exactly(facts.getBigUint64(0, true)));
  }

  get isNumber(): boolean {
    return this.#flag(0);
  }

  get isInteger(): boolean {
    return this.#flag(1);
  }

  get isNimber(): boolean {
    return this.#flag(2);
  }

  /** Whether both its stops are 0. */
  get isInfinitesimal(): boolean {
    return this.#flag(3);
  }

  toString(): string {
    return this.text;
  }

  #flag(index: number): boolean {
    return this.#fact((facts) => facts.getUint8(8 + index) !== 0);
  }

  #fact<T>(read: (facts: DataView) => T): T {
    return withRules((call) => read(call.output("form_describe", call.string(this.text))));
  }
}

/** An array of handles, and its length. */
function putSums(call: Call, operands: Operand[]): number[] {
  const sums = operands.map((operand) => putSum(call, gamesOf(operand)));
  return [putWords(call, sums, "a handle"), sums.length];
}

function gameOf({ ruleset, text, rules }: Written): Game {
  return new Game(ruleset, text, rules);
}

function sumOf(games: readonly Written[]): Sum {
  return new Sum(games.map(gameOf));
}

/** What a move makes of the game that it is played in. */
function after(games: readonly Game[], move: Move): Game {
  return gameOf(
    withRules((call) => {
      const sum = putSum(call, games);
      call.check("sum_play", sum, putMove(call, sum, move));
      return getGame(call, call.handle("game", "sum_game", sum, move.index));
    }),
  );
}

function gamesOf(operand: Operand): readonly Game[] {
  if (operand instanceof Position) return operand.games();
  if (operand instanceof CanonicalForm) return [operand.game()];
  if (operand instanceof Dyadic) return [new Game("dyadic_rational", operand.toString())];
  if (typeof operand === "bigint" || Number.isInteger(operand))
    return [new Game("integer_game", String(BigInt(operand)))];
  // Scaling by a power of two is exact, and a position's text has no larger denominator.
  for (let denominator = 2; typeof operand === "number" && denominator <= 2 ** 30; denominator *= 2) {
    if (Number.isInteger(operand * denominator)) {
      return [new Game("dyadic_rational", `${operand * denominator}/${denominator}`)];
    }
  }
  throw invalid("an operand is a game, a sum, or a fraction over a power of two up to 2^30");
}
