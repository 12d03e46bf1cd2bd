interface SeasonDriver extends SeatPlan {
  team: string;
  home: string;
  reserve: boolean;
  was: string | null;
}

interface SeasonFixture {
  key?: string;
  name: string;
  circuit: string;
  laps: number;
}

interface SeasonPlan {
  name: string;
  points: string;
  out_points: number;
  drivers: SeasonDriver[];
  rounds: SeasonFixture[];
  renamed_teams: Record<string, string>;
  options: Options;
  reverse_grid: boolean;
  turn_seconds: number | null;
  opened?: SeasonPlan;
}

interface SeasonForm {
  id: string | null;
  after: string | null;
  plan: SeasonPlan;
  /** The keys of the rounds that have been started or scored. */
  run: string[];
  circuits: [name: string, title: string][];
  bots: string[];
  colours: string[];
  names: string[];
  most_laps: number;
}

interface RoundEntry {
  driver: string;
  team: string;
  position?: number | string;
  /** The position in the stored result. */
  was?: number;
  /** Whether the championship had this driver when they were put in. */
  listed?: boolean;
  adjustment?: number;
  note?: string;
}

interface RoundForm {
  url: string;
  drivers: SeasonDriver[];
  entries: RoundEntry[];
  /** The positions of the stored result. */
  stored: number[];
  seats?: number;
  by_hand?: boolean;
  pole?: string | null;
}
