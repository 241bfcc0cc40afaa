// What the server sends and takes.

type Side = "front" | "back";
type Plain = string | number | boolean;
type VarValue = Plain | Plain[];

type Subject =
  | { kind: "face"; name: string; side: Side; copy: number; bleed: boolean }
  | { kind: "sheet" | "rules"; page: number }
  | { kind: "cover"; game: string };

interface Look {
  url: string;
  stale: boolean;
  pages: number | null;
}

interface Choices {
  game?: string | null;
  lang?: string | null;
  paper?: string | null;
  sides?: string | null;
  ink?: string | null;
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

interface Settings {
  paper: string;
  papers: string[];
  sides: string;
  ink: string;
  width: number;
  height: number;
}

interface Status {
  stamp: string;
  reading: string;
  offersBuiltIn: boolean;
  choices: Choices;
  settings: Settings | null;
  catalogue: string | null;
  broken: boolean;
  checked: boolean;
  problems: Problem[];
  marks: { changed: Record<string, string>; removed: string[]; varying: string[] };
}

interface About {
  id: string;
  title: string;
  tagline: string | null;
  designers: string[];
  players: string | null;
  duration: string | null;
  pieces: number;
  language: string;
  languages: string[];
  hasRules: boolean;
}

interface Form {
  width: number;
  height: number;
  shape: string;
  bleed: number;
  lines: Record<"trim" | "bleed" | "safe" | "fold", string | null>;
}

interface Item {
  name: string;
  id: string;
  label: string;
  count: number;
  form: number;
  hasBack: boolean;
  fields: Record<string, unknown>;
}

interface Component {
  id: string;
  name: string;
  forms: Form[];
  items: Item[];
}

interface Knob {
  key: string;
  path: string[];
  value: VarValue;
  help: string;
  options: string[];
}

interface Catalogue {
  about: About;
  components: Component[];
  pages: number;
  sheets: number;
  vars: Knob[];
}
