/** What the server sends. See web/live/frames.py and web/live/prompts.py. */

type Points = Record<string, number>;
type Pose = [x: number, y: number, heading: number];
type Answer = Record<string, unknown>;

interface SeatPlan {
  name: string;
  colour: string;
  driver: string;
  build: Points | null;
}

interface SetupData {
  seats: SeatPlan[];
  bots: string[];
}

interface RaceData {
  id: string;
  circuit: string;
  laps: number;
  online: boolean;
  host: boolean;
  view: "tv" | "phone" | null;
  clock: boolean;
  trial: boolean;
  season: { id: string; name: string } | null;
  seats: { name: string; colour: string; box: string | null; person: boolean }[];
  cells: Record<string, { pose: Pose; outline: string; lane: number; corner: string | null; under?: true }>;
  corners: Record<string, number>;
  dice: Record<number, [low: number, high: number]>;
  bots: string[];
}

interface Car {
  cell: string;
  lap: number;
  gear: number;
  stops: number;
  owed: number;
  wear: Points;
  build: Points;
  compound: string;
  mechanics: number;
  status: "racing" | "finished" | "out";
  timing: Timing | null;
}

interface Timing {
  round: number;
  rolls: number;
  wear: number;
  milliseconds: number;
  minutes: number;
  score: number;
  out: boolean;
  over: boolean;
}

interface GhostLap {
  name: string;
  score: number;
  milliseconds: number;
  paths: string[][];
}

/** Its other fields depend on its type. */
type RaceEvent = { type: string; car: number } & Record<string, any>;

interface Frame {
  events: RaceEvent[];
  cars: Record<number, Car>;
  changes: Partial<Scene>;
  /** The seat whose qualifying lap it belongs to. */
  lap: number | null;
}

interface Roll {
  seat: number;
  /** The gear, or 0 for the black die. */
  die: number;
  value: number | "?";
  purpose: string;
}

interface Scene {
  stage: string;
  round: number;
  weather: string | null;
  raining: boolean;
  debris: string[];
  order: number[];
  drivers: string[];
  cars: Car[];
  ghost: GhostLap | null;
  turn: number | null;
  roll: Roll | null;
  trails: Record<number, string[]>;
}

interface Moment {
  number: number;
  events: RaceEvent[];
  scene: Scene;
  /** Part of a qualifying lap that the viewer does not sit through. */
  offStage: boolean;
}

interface GearOption {
  gear: number;
  cost: Points;
  odds?: Record<string, number>;
  /** The cells where a roll may end, and whether for free. */
  reach?: Record<string, boolean>;
}

interface MoveOption {
  move: string;
  cost: Points;
  path: string[];
  short: number;
  blocked: boolean;
  redlined: boolean;
  /** False for a spin too, even one that costs nothing. */
  free: boolean;
  overshoot: number;
  overshot: string | null;
  stop: string | null;
  room: number;
  spins: boolean;
  finishes: boolean;
  debris: number;
  touching: boolean;
  box: boolean;
  tow: boolean;
}

interface Grip {
  factor: number;
  slide: number;
  extra: number;
}

interface CompoundFacts {
  name: string;
  dry: Grip;
  wet: Grip;
}

interface Asked {
  /** The same for as long as the same question stands. */
  number: number;
  seat: number;
  purpose: string;
}

interface GearPrompt extends Asked {
  kind: "gear";
  options: GearOption[];
  /** Whether a roll with no move spins the car, where it would put it out. */
  forgiving?: boolean;
  ahead?: { corner: string | null; cells: number; stops: number; safe: number; highest: number };
}

interface MovePrompt extends Asked {
  kind: "move" | "slipstream";
  options: MoveOption[];
}

interface DiePrompt extends Asked {
  kind: "die";
  faces: number[];
  outcomes: Record<string, number[]>;
}

interface TyresPrompt extends Asked {
  kind: "tyres";
  compounds: CompoundFacts[];
}

interface PitPrompt extends Asked {
  kind: "pit";
  options: { pit: string; compound: string; repair?: Points }[];
  compounds: CompoundFacts[];
}

interface ReadyPrompt extends Asked {
  kind: "ready";
}

type Prompt = ReadyPrompt | GearPrompt | MovePrompt | DiePrompt | TyresPrompt | PitPrompt;

interface LobbyData {
  id: string;
  host: boolean;
  season: RaceData["season"];
  rules: HouseRules;
  bots: string[];
}

interface Update {
  first: number;
  frames: Frame[];
  prompt: Prompt | null;
  over: boolean;
  version: number;
  take_back: number | null;
  /** The viewer's own. */
  seats: number[];
  free_seats: number[];
  /** The seats that are asked, each with the milliseconds that it has left, if there is a clock. */
  waiting_for: Record<number, number | null>;
  paused: boolean;
  in_lobby: boolean;
  entries: SeatPlan[];
  rewinds: [to: number, seat: number, round: number][];
  seed: string | null;
  /** For a television: each asked seat's question. */
  prompts?: Record<number, Prompt>;
  connected?: number[];
  watching?: number;
}

/** What the dashboard shows while it waits for something. */
interface Panel {
  /** Set while nothing moves, because someone else is thinking. */
  idle?: boolean;
  headline: string;
  subline?: string;
  controls: (Node | false)[];
  /** The cells to keep in view, besides the car's own. */
  focus?: string[];
  /** Returns true if the key was used. */
  onKey?(key: string): boolean;
  close?(): void;
}
