/** What the coach sends. See bots/coaching/coach.py and bots/coaching/facts.py. */

interface GearFacts {
  kind: "gear";
  gear: number;
  cost: Points;
  rolls: [low: number, high: number];
  /** The likeliest first. */
  chances: [outcome: string, faces: number, of: number][];
  /** Where each roll is best ended. */
  ends: Record<number, string>;
}

interface MoveFacts {
  kind: "move";
  path: string[];
  cost: Points;
  outcome: string;
  corner: string | null;
  tow: boolean;
  tested: boolean;
  /** The gear to take a turn later, on an empty road. */
  next: GearFacts | null;
}

interface PitFacts {
  kind: "pit";
  compound: string;
  repair: Points;
  leaves: [faces: number, of: number] | null;
}

type Facts = GearFacts | MoveFacts | PitFacts;

interface Advice {
  answer: Answer;
  rounds: number;
  loss: number;
  risk: number;
  big_mistake: boolean;
  facts: Facts;
}

interface RaceData {
  coach: boolean;
}

interface Panel {
  /** Marks an answer as the coach's choice, or none. */
  recommend?(answer: Answer | null): void;
  /** Shows on the board where an answer leads, as pointing at its own button does. */
  glance?(answer: Answer | null): void;
  /** Picks an answer out without giving it. */
  preview?(answer: Answer): void;
}
