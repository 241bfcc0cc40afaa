// What the engine and a game's script send for the figures and the Table.

interface ComponentStats {
  id: string;
  name: string;
  pieces: number;
  draw: number;
  fields: {
    field: string;
    numbers: Pick<Spread, "min" | "median" | "max" | "mean"> | null;
    values: { value: string; pieces: number; share: number; chance: number }[];
  }[];
  cross_tables: {
    row_field: string;
    column_field: string;
    rows: string[];
    columns: string[];
    pieces: number[][];
  }[];
}

type Bot = "random" | "script" | "strong" | "search";
type Player = Bot | "person";

interface Share {
  share: number;
  interval: [number, number];
}

interface Spread {
  min: number;
  median: number;
  max: number;
  mean: number;
  bars: { from: number; count: number }[];
}

type Measure =
  | ({ kind: "number" } & Spread)
  | ({ kind: "share" } & Share)
  | { kind: "tally" | "wins_by"; values: Record<string, Share> };

interface Replay {
  seats: number;
  seed: number;
  moves: Json[];
}

interface Run {
  seats: number;
  games: number;
  finished: number;
  stuck: number;
  draws: number;
  bots: string;
  win_shares: Share[];
  moves: Spread;
  measures: Record<string, Measure>;
  in_use: Record<string, { most: number; printed: number }>;
  stuck_games: { seed: number; replay: Replay }[];
}

interface Difference {
  figure: string;
  is_share: boolean;
  before: number;
  after: number;
  is_real: boolean;
}

/** docs/table.md describes each key. */
interface Thing {
  id?: string;
  piece?: string;
  copy?: number | null;
  back?: boolean;
  panel?: string;
  x?: number;
  y?: number;
  turn?: number;
  size?: [number, number];
  tray?: string;
  name?: string;
  text?: string;
  marked?: boolean;
}

interface Choice {
  move: Json;
  picks: string[];
  label: string | null;
  number: number | null;
  shows: Thing | null;
}

interface Sight {
  played: number;
  movers: number[];
  turn: number | null;
  winners: number[] | null;
  choices: Choice[];
  log: { seat: number; text: string }[];
  view: {
    things?: Thing[];
    seats?: { name?: string; colour?: string; score?: number }[];
    status?: string;
    secret?: boolean;
  } | null;
}

/** One copy of an item on a free table. */
interface Loose {
  piece: string;
  copy: number;
  back: boolean;
  panel?: string;
}

interface Stack {
  key: number;
  pieces: Loose[];
  x: number;
  y: number;
  turn: number;
}

interface FreeTable {
  stacks: Stack[];
  hands: Loose[][];
  width: number;
  height: number;
  /** Counts the stacks that were ever made. */
  made: number;
}
