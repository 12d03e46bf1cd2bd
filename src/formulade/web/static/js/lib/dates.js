/** Dates in the viewer's own time. */

const SHORT = /** @type {const} */ ({ day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

/** @param {number} seconds since 1970 @param {string} locale */
export const momentInWords = (seconds, locale) => new Date(1000 * seconds).toLocaleString(locale, SHORT);

/** A round's. A day with no time is the same day everywhere. @param {string} start as ISO 8601 has it @param {string} locale */
export function startInWords(start, locale) {
  const day = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short", year: "numeric" });
  return start.includes("T")
    ? new Date(start).toLocaleString(locale, { ...day, ...SHORT, timeZoneName: "short" })
    : new Date(start).toLocaleDateString(locale, { ...day, timeZone: "UTC" });
}
