/** As in circuits/graph/bare.py. */
interface BareCell {
  id: string;
  centre: number[];
  next: string[];
  corner?: string | null;
  pit?: boolean;
  first?: boolean;
  outline?: number[][] | null;
  lane?: number | null;
  level?: number | null;
  heading?: number | null;
  progress?: number | null;
  touches?: string[] | null;
}

interface BareCorner {
  stops: number;
  name?: string | null;
  inside?: string | null;
}

interface BareGraph {
  name: string;
  cells: BareCell[];
  corners: Record<string, BareCorner>;
  grid: string[];
  grid_in_order: boolean;
  boxes: string[];
  boxes_in_order: boolean;
  weather: { rain: number; changeable: number };
}

/** What the server works out from a graph. */
interface GraphCheck {
  cells: Record<string, { lane: number | "pit" | null; centre: number[]; outline: number[][] | null }>;
  corners: Record<string, { name: string; longest: number | null; shortest: number | null }>;
  /** The corners' keys, round the lap. */
  order: string[];
  grid: string[];
  problems: { text: string; at: number[] | null }[];
  doubts: { text: string; at: number[] | null }[];
}

interface BoardPicture {
  url: string;
  width: number;
  height: number;
}

interface OpenedBoard {
  source: string;
  graph: BareGraph;
  revision: number | null;
  picture: BoardPicture | null;
}

/** A place on the walk round the lap. */
interface WalkStep {
  kind: string;
  at: number[] | null;
  cells: string[];
  corner: string | null;
}

interface TracedLap {
  graph: BareGraph;
  doubts: WalkStep[];
  forks: { at: number[]; ways: { line: number[][]; via: number[]; taken: boolean }[] }[];
}
