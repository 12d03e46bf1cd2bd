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
  run?: boolean;
}

interface SeasonForm {
  id: string | null;
  revision: number;
  after: string | null;
  drivers: SeasonDriver[];
  rounds: SeasonFixture[];
  options: Options | null;
  reverse_grid: boolean;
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
  adjustment?: number;
  note?: string;
}

interface RoundForm {
  url: string;
  drivers: SeasonDriver[];
  entries: RoundEntry[];
  seats?: number;
  by_hand?: boolean;
  pole?: string | null;
}
