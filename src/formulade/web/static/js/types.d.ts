/** The page's own shapes, and short names for what the server sends, which `tools.browser_types` writes. */

type Sent = import("../../../../../types/sent.js").components["schemas"];
type Update = Sent["Update"];
type Frame = Sent["Frame"];
type Car = Sent["CarState"];
type LapProgress = Sent["LapProgress"];
type GhostLap = Sent["GhostLap"];
type SeatPlan = Sent["SeatPlan"];
type OpenProposal = Sent["OpenProposal"];
type GivenOrders = Sent["GivenOrders"];
type OrdersReport = Sent["OrdersReport"];
type EarlyMove = Sent["EarlyMove"];
type Prompt = NonNullable<Update["prompt"]>;
type GearPrompt = Sent["GearPrompt"];
type GearOption = Sent["GearOption"];
type MovePrompt = Sent["MovePrompt"];
type MoveOption = Sent["MoveOption"];
type DiePrompt = Sent["DiePrompt"];
type ReadyPrompt = Sent["ReadyPrompt"];
type TyresPrompt = Sent["TyresPrompt"];
type BuildPrompt = Sent["BuildPrompt"];
type BuildFacts = Sent["BuildFacts"];
type PitPrompt = Sent["PitPrompt"];
type CompoundFacts = Sent["CompoundFacts"];
type Grip = CompoundFacts["dry"];
type Advice = Sent["Advice"];
type Facts = Advice["facts"];
type Reason = NonNullable<Advice["reason"]>;
type Measure = Sent["Review"]["measures"][0];
type ByMeasure = Advice["cost"];
type Ledger = Sent["Ledger"];
type GearFacts = Sent["GearFacts"];
type MoveFacts = Sent["MoveFacts"];
type Account = Sent["DriverReview"];
type Mistake = Sent["Mistake"];
type RaceChances = Sent["RaceChances"];
type TurnChances = Sent["TurnChances"];
type Swing = Sent["Swing"];
type Attempt = Sent["LessonSoFar"];
type RulesFacts = Sent["RulesFacts"];
type HouseRules = Required<Sent["RulesFile"]>;
type Options = Sent["Options"] & { rules: HouseRules };
type Preset = Sent["Preset"] & { id: string; options: Options };
type RaceData = Sent["RaceData"] &
  Pick<Sent["PuzzleData"], "puzzle"> &
  Pick<Sent["FirstLapData"], "lessons" | "rules_page">;
type LobbyData = Sent["LobbyData"] & { rules: HouseRules };
type RaceSeat = Pick<SeatPlan, "name" | "colour" | "driver" | "build"> & Partial<SeatPlan> & { home?: boolean };

type Points = Record<string, number>;
type Pose = [x: number, y: number, heading: number];
type Answer = Record<string, unknown>;

interface Rival {
  name: string;
  colour: string;
  driver: string;
}

interface SetupData {
  seats: SeatPlan[];
  bots: string[];
  /** None round a real board. */
  rivals?: Rival[];
}

/** The page’s own: the heading for what the viewer missed, changes in the order, and harmless tests as one line. */
type PageEvent =
  | { type: "since" }
  | { type: "overtake"; car: number; passed: number[]; place: number }
  | { type: "lead"; car: number }
  | { type: "harmless"; test: string; rolls: { car: number; roll: number }[] };
type RaceEvent = (Frame["events"][number] | PageEvent) & { car?: number };
type EventOf<Type> = RaceEvent & { type: Type };

interface Roll {
  /** None for the weather. */
  seat?: number;
  /** The gear, or 0 for the black die. */
  die: number;
  value: number | "?";
  purpose: string;
}

interface Scene {
  /** The number of the frame that led to it. */
  frame: number;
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
  /** The order at the start of the race. */
  grid: number[];
  /** The cars that the one in play began its turn behind, and has not passed. */
  chased: number[];
}

interface Moment {
  number: number;
  events: RaceEvent[];
  scene: Scene;
  /** Part of a qualifying lap that the viewer does not sit through. */
  offStage: boolean;
}

/** What the dashboard shows while it waits for something. */
interface Panel {
  /** Set while nothing moves, because someone else is thinking. */
  idle?: boolean;
  /** Set if its headline must stay while others drive. */
  ownWords?: boolean;
  headline: string;
  subline?: string;
  controls: (Node | false)[];
  /** The cells to keep in view, besides the car's own. */
  focus?: string[];
  /** Returns true if the key was used. */
  onKey?(key: string): boolean;
  close?(): void;
  /** Marks an answer as the coach's choice, or none. */
  recommend?(answer: Answer | null): void;
  /** Shows on the board where an answer leads, as pointing at its own button does. */
  glance?(answer: Answer | null): void;
  /** Picks an answer out without giving it. */
  preview?(answer: Answer): void;
  /** The replay's: goes to the turn that ends with that frame, and may act it. */
  seek?(frame: number, act?: boolean): void;
}
