/** Dates in the viewer's own time. */

const SHORT = /** @type {const} */ ({ day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

/** @param {number} seconds since 1970 @param {string} language */
export const momentInWords = (seconds, language) => new Date(1000 * seconds).toLocaleString(language, SHORT);

/** A round's. A day with no time is the same day everywhere. @param {string} start as ISO 8601 has it @param {string} language */
export function startInWords(start, language) {
  const day = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short", year: "numeric" });
  return start.includes("T")
    ? new Date(start).toLocaleString(language, { ...day, ...SHORT, timeZoneName: "short" })
    : new Date(start).toLocaleDateString(language, { ...day, timeZone: "UTC" });
}
