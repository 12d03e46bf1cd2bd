/** A driver who is new on the form has not been claimed. */
type SeasonDriver = Omit<Sent["PlannedDriver"], "claimed">;
type SeasonFixture = Sent["Fixture"];

interface SeasonPlan extends Omit<Sent["Plan"], "drivers"> {
  points: string;
  drivers: SeasonDriver[];
  options: Options;
  opened?: SeasonPlan;
}

type SeasonForm = Omit<Sent["SeasonForm"], "plan" | "rivals"> & { plan: SeasonPlan; rivals: Rival[] };

interface RoundEntry {
  driver: string;
  team: string;
  position?: number | string;
  /** The position in the stored result. */
  was?: number;
  /** In a dead heat with the one above. */
  level?: boolean;
  /** Whether the championship had this driver when they were put in. */
  listed?: boolean;
  adjustment?: number;
  note?: string;
}

interface ResultForm {
  url: string;
  drivers: SeasonDriver[];
  entries: RoundEntry[];
  /** The table's line-up. */
  expected: RoundEntry[];
  others_offered: boolean;
  /** The positions of the stored result. */
  stored: number[];
  pole: string | null;
}

interface LineUpForm {
  url: string;
  key: string;
  /** The query that says how the page found the round. */
  seen: string;
  drivers: SeasonDriver[];
  /** Those that have not begun, which take `names` in order. */
  tables: RoundEntry[][];
  names: string[];
  /** The table of each driver at one that has begun. */
  begun: Record<string, string>;
  /** The same for both of one person's cars. */
  people: Record<string, string>;
  stored_split: boolean;
  seats: number;
  by_hand: boolean;
}
