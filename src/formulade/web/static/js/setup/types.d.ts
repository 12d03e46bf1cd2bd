/** What the set-up forms send and get. See web/routes/rulebooks.py. */

interface HouseRules {
  book: string;
  slipstream: boolean | string;
  compounds: boolean;
  points: number | null;
  stock_only: boolean;
  home_tyres: number;
  pit_gear: number | null;
  redline: boolean;
  forgiving: boolean;
  emergency_braking: boolean | null;
  wreck_debris: boolean | null;
  grid_roll: string | null;
}

interface Options {
  weather: string | null;
  rules: HouseRules;
  aids: boolean;
  coach: boolean;
  own_dice: boolean;
  grid: string;
  clock: boolean;
}

interface RulesFacts {
  stock: Points;
  /** With `fixed`, every car is the stock one. */
  limits: { points: number; least: Points; most: Points; fixed: boolean };
  /** The options that mean nothing under this rulebook. */
  unused: string[];
  differences: { topic: string; text: string }[];
}

interface Preset {
  id: string;
  name: string;
  options: Options;
}

interface RaceSeat extends SeatPlan {
  home?: boolean;
}
