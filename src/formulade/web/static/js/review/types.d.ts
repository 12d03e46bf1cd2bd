/** What the review sends. See web/routes/review.py. */

interface Balance {
  round: number;
  luck: number;
  choices: number;
  traffic: number;
}

interface Mistake {
  entry: number;
  round: number;
  loss: number;
  gear: number;
  roll: number | null;
  wear: Points;
  /** The cell of each car that was racing, by seat. */
  cars: Record<number, string>;
  debris: string[];
  made: Facts;
  better: Facts;
}

interface Account {
  seat: number;
  place: number | null;
  fate: "racing" | "finished" | "out" | "retired";
  par: number;
  balances: Balance[];
  mistakes: Mistake[];
}
