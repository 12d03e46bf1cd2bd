/** The page leaves out what has a default, and holds points and numbers in plainer types. */
type BareCell = Partial<Omit<Sent["BareCell"], "centre" | "outline" | "lane" | "level">> & {
  id: string;
  centre: number[];
  next: string[];
  outline?: number[][] | null;
  lane?: number | null;
  level?: number | null;
};
type BareCorner = Pick<Sent["BareCorner"], "stops"> & Partial<Sent["BareCorner"]>;
type BareGraph = Required<Omit<Sent["BareGraph"], "cells" | "corners" | "extra" | "format">> & {
  cells: BareCell[];
  corners: Record<string, BareCorner>;
};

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

type TracedLap = Omit<Sent["Tracing"], "graph"> & { graph: BareGraph };
