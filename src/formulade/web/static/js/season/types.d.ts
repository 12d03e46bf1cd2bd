/** A driver who is new on the form has not been claimed. */
type SeasonDriver = Omit<Sent["PlannedDriver"], "claimed">;
type SeasonFixture = Sent["Fixture"];

interface SeasonPlan extends Omit<Sent["Plan"], "drivers"> {
  points: string;
  drivers: SeasonDriver[];
  options: Options;
  opened?: SeasonPlan;
}

type SeasonForm = Omit<Sent["SeasonForm"], "plan"> & { plan: SeasonPlan };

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
