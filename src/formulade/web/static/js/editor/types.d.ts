/** A layout leaves out what is worked out for it, and may have no bridges. */
type LayoutCorner = Pick<Sent["LayoutCorner"], "name" | "at" | "stops"> & Partial<Sent["LayoutCorner"]>;
type Layout = Omit<Sent["Layout"], "corners" | "over"> & { corners: LayoutCorner[]; over?: number[] };
type LayoutDraft = Sent["LayoutDraft"];
type BotLaps = Sent["BotLaps"];
type EditorData = Omit<Sent["EditorData"], "layout"> & { layout: Layout | null };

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
  /** In place of a layout, for work in the cell editor. */
  graph?: BareGraph;
  revision?: number | null;
  time?: number;
}
