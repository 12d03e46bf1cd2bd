/** Work that is kept in this browser until it is saved. The gallery calls each piece a draft. */

const [PREFIX, OLD_SKETCH] = ["formulade.editor.", "formulade.sketch."];

const freshId = () => Math.random().toString(36).slice(2, 10);

/** Storage may be forbidden or full. @template T @param {() => T} task */
function tried(task) {
  try {
    return task();
  } catch {
    return undefined;
  }
}

/** @param {string} prefix */
const idsUnder = (prefix) =>
  (tried(() => Object.keys(localStorage)) ?? []).flatMap((key) =>
    key.startsWith(prefix) ? [key.slice(prefix.length)] : [],
  );

/** Every piece, the latest first. */
export function allUnsaved() {
  // Version 0.1 kept one piece for each circuit, under that circuit's name, and its sketch beside it.
  for (const id of idsUnder(OLD_SKETCH)) {
    const [old, strokes] = [new Unsaved(id), tried(() => JSON.parse(localStorage[OLD_SKETCH + id]))];
    if (!strokes?.length || old.keep({ source: id, ...old.content, strokes })) localStorage.removeItem(OLD_SKETCH + id);
  }
  const all = idsUnder(PREFIX).map((id) => new Unsaved(id));
  return all.filter(({ content }) => content).sort((a, b) => (b.content?.time ?? 0) - (a.content?.time ?? 0));
}

/**
 * The piece that the address names; else the latest on this revision of one's own circuit; else a new one.
 * @param {string | null} named @param {{ source: string, revision: number | null }} circuit
 */
export function unsavedFor(named, { source, revision }) {
  const resumed = allUnsaved().find(
    ({ id, content }) =>
      (id === source || revision !== null) && content?.source === source && (content.revision ?? revision) === revision,
  );
  if (named || !resumed) return new Unsaved(named ?? undefined);
  if (resumed.id !== source) return resumed;
  // Under an id of its own, it no longer stands in the way of the next new circuit.
  const moved = new Unsaved();
  return moved.keep(resumed.content ?? null) && resumed.keep(null) ? moved : resumed;
}

export class Unsaved {
  constructor(id = freshId()) {
    this.id = id;
    /** As this page last read or wrote it. */
    this.text = tried(() => localStorage.getItem(PREFIX + id)) ?? null;
  }

  /** @returns {UnsavedWork | undefined} */
  get content() {
    const content = tried(() => JSON.parse(this.text ?? ""));
    return content ? { source: this.id, ...content } : undefined;
  }

  /** Says whether it could. @param {UnsavedWork | null} content null to forget it */
  keep(content) {
    const text = content && JSON.stringify({ ...content, time: Date.now() });
    return tried(() => {
      // What another tab has written here since is theirs.
      if (localStorage.getItem(PREFIX + this.id) !== this.text) this.id = freshId();
      if (text) localStorage.setItem(PREFIX + this.id, text);
      else localStorage.removeItem(PREFIX + this.id);
      this.text = text;
      return true;
    });
  }
}
