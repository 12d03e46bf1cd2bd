interface LayoutCorner {
  name: string;
  at: number;
  stops: number;
  cells?: number;
  inside?: string;
}

interface Layout {
  format: 1;
  name: string;
  lap: number;
  points: number[][];
  line: number;
  pit_side: string;
  corners: LayoutCorner[];
  over?: number[];
  weather: { rain: number; changeable: number };
  scenery: { theme: string; water: number[][] };
}

/** The server's picture of a layout, in board units: the layout's, times `scale`. */
interface LayoutDraft {
  scale: number;
  centre: number[][];
  places: number[];
  layers: [kind: string, path: string][];
  problems: { text: string; at: number[] | null }[];
}

interface BotReport {
  races: number;
  laps: number;
  starters: number;
  rounds: number | null;
  corners: [name: string, overshoots: number][];
  overshoots: number[][];
  outs: number[][];
}

interface EditorData {
  source: string;
  revision: number | null;
  layout: Layout | null;
  cell: number;
  track: number;
  usual_cells: Record<number, number>;
  most_points: number;
}

interface Chosen {
  kind: string;
  index: number;
}

/** What undo brings back. `name` is for a circuit that has no layout yet. */
interface EditorState {
  layout: Layout | null;
  strokes: number[][][];
  name?: string;
}

interface UnsavedWork extends Partial<EditorState> {
  source: string;
  revision?: number | null;
  time?: number;
}
