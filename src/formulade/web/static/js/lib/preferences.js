/** Choices remembered by this browser. Where storage is forbidden, they last as long as the page. */

/** @type {Map<string, unknown>} */
const known = new Map();

/** @template T @param {string} name @param {T} usual @returns {T} */
export function preference(name, usual) {
  if (!known.has(name)) {
    try {
      known.set(name, JSON.parse(localStorage.getItem(`formulade.${name}`) ?? "null"));
    } catch {
      known.set(name, null);
    }
  }
  return /** @type {T | null} */ (known.get(name)) ?? usual;
}

/** @param {string} name @param {unknown} value */
export function prefer(name, value) {
  known.set(name, value);
  try {
    if (value === null) localStorage.removeItem(`formulade.${name}`);
    else localStorage.setItem(`formulade.${name}`, JSON.stringify(value));
  } catch {
    // It is still known to this page.
  }
}
