// What the engine sends and takes, and what a home offers the page.

type Side = "front" | "back";
type Plain = string | number | boolean;
type VarValue = Plain | Plain[];
/** Left, top, width and height. */
type Area = [number, number, number, number];
/** File versions by path. */
type Versions = Record<string, string>;
type Json = Plain | null | Json[] | { [key: string]: Json };
type Table = { [key: string]: Json };

type Subject =
  | { kind: "face"; name: string; side: Side; copy: number; bleed: boolean }
  | { kind: "sheet" | "rules"; page: number }
  | { kind: "cover"; game: string }
  | { kind: "sample"; look: string; place: number };

interface Line {
  text: string;
  x: number;
  baseline: number;
  width: number;
  size: number;
}

interface PictureLink {
  url: string;
  stale: boolean;
  pages: number | null;
  /** In millimetres. */
  size: [number, number];
  lines?: Line[];
}

interface Choices {
  game?: string | null;
  lang?: string | null;
  paper?: string | null;
  sides?: string | null;
  ink?: string | null;
  /** The other print settings, each as its flag takes it. */
  print?: Record<string, string>;
  vars: Record<string, VarValue>;
}

interface Problem {
  severity: "error" | "warning";
  code: string;
  message: string;
  pieces: string[];
  file?: string;
  line?: number;
  detail?: string | null;
  hint?: string;
  excerpt?: string | null;
}

interface Status {
  stamp: string;
  run: string;
  reading: string;
  offersBuiltIn: boolean;
  editable: boolean;
  choices: Choices;
  /** Null while there is no game. */
  settings: {
    paper: string;
    papers: string[];
    sides: string;
    ink: string;
    print: Record<string, string>;
    width: number;
    height: number;
  } | null;
  catalogue: string | null;
  broken: boolean;
  checked: boolean;
  problems: Problem[];
  earlierProblems: boolean;
  marks: { changed: Record<string, string>; removed: string[]; varying: string[] };
}

interface About {
  id: string;
  title: string;
  tagline: string | null;
  taglines?: Record<string, string>;
  designers: string[];
  players: string | null;
  duration: string | null;
  pieces: number;
  language: string;
  languages: string[];
  hasRules: boolean;
  /** The numbers of players that its script is for, if it has one. */
  seats: number[] | null;
}

interface Look {
  name: string;
  titles: Record<string, string>;
  descriptions: Record<string, string>;
  takesSheet: boolean;
}

interface Form {
  width: number;
  height: number;
  shape: string;
  bleed: number;
  lines: Record<"trim" | "bleed" | "safe" | "fold", string | null>;
  panels: { name: string; area: Area; rotation: number }[];
  /** Where it may be split, across and down. */
  seams: [number[], number[]];
  /** The front when its art is upright, if that is turned on the piece. */
  front?: Form;
}

interface Item {
  name: string;
  id: string;
  label: string;
  count: number;
  form: number;
  hasBack: boolean;
  isPlaced: boolean;
  fields: Record<string, unknown>;
}

interface Component {
  id: string;
  name: string;
  isHidden: boolean;
  forms: Form[];
  items: Item[];
}

interface VarControl {
  key: string;
  path: string[];
  value: VarValue;
  label: string | null;
  help: string;
  min: number | null;
  max: number | null;
  step: number | null;
  unit: string | null;
  choices: { value: Plain; label: string }[];
  fewest: number | null;
  most: number | null;
  hidden: boolean;
}

interface Catalogue {
  about: About;
  components: Component[];
  pages: number;
  sheets: number;
  vars: VarControl[];
}

interface Outcome {
  step: number | null;
  versions: Record<string, string | null>;
  part: number | null;
  component: string | null;
  notes: string[];
}

/** A view of one file, and the version of it that the view shows. */
interface Versioned {
  path: string;
  version: string;
}

interface TextFile extends Versioned {
  text: string | null;
}

interface GameFiles {
  gameFile: string;
  files: { path: string; bytes: number; isText: boolean }[];
}

interface Setup extends Versioned {
  written: Table;
  shapes: string[];
  sizes: { name: string; width: number; height: number }[];
}

interface Source {
  section: "components" | "tables";
  id: string;
}

interface Grid extends Versioned {
  kind: "csv" | "workbook" | "listed" | "computed";
  columns: string[];
  rows: string[][];
  lines: number[];
  items: (string | null)[];
}

interface Part {
  part: number;
  parent: number | null;
  tag: string;
  label: string | null;
  isLayer: boolean;
  attributes: Record<string, string | undefined>;
  style: Record<string, string | undefined>;
  words: string | null;
  frame: Area | null;
  span: [number, number] | null;
}

interface Design extends Versioned {
  /** Null for a template that is a program. */
  parts: Part[] | null;
  fonts?: string[];
  svg?: string;
  places?: { part: number; area: Area; matrix: number[] }[];
}

interface DroppedFile {
  path: string;
  file: Blob;
}

interface SavedGame {
  id: string;
  title?: string;
  /** In milliseconds since 1970. */
  changed: number;
  /** Counts its saves. */
  revision: number;
  /** The SVG of one of its pieces. */
  picture?: string;
}

/** What a home tells the page. */
interface Listener {
  status(status: Status): void;
  /** Whether the engine can be reached. */
  reach(isReached: boolean, why?: string): void;
  /** Why the latest edits are not stored, or null once they are. */
  storage(fault: string | null): void;
  /** The open game is stored under a new id: for the first time, or as a copy. */
  stored(id: string, isCopy: boolean): void;
}

/** The games that a browser keeps. */
interface Library {
  list(): Promise<SavedGame[]>;
  /** Opens a saved game, or none. It says whether there is such a game. */
  open(id: string | null): Promise<boolean>;
  remove(id: string): Promise<void>;
}

/** Where the page runs: at the program's server, or on a static site. */
interface Home {
  start(listener: Listener): void;
  /** A GET, or with a body a POST. */
  request(route: string, body?: string | Blob): Promise<Response>;
  /** The address at which the browser finds a picture. */
  pictureAddress(link: PictureLink): string;
  library: Library | null;
}
