import { embedded } from "./dom.js";

/** @type {Map<string, string>} */
const messages = new Map(Object.entries(embedded("messages")));

export const language = document.documentElement.lang;

/** The page's language as the viewer's country writes it: dates in English have more than one order and clock. */
export const locale = navigator.languages.find((tag) => tag.match(`^${language}-[A-Za-z]{2}$`)) ?? language;

const [plurals, englishPlurals] = [new Intl.PluralRules(language), new Intl.PluralRules("en")];

/** French writes “de Paul” but “d’Inès”, which no catalogue can know. @param {string} text @param {Record<string, unknown>} values */
const elided = (text, values) =>
  text.replace(/(?<!\S)de (?=\{(\w+)\})/g, (de, name) =>
    /^[aeiou]/i.test(String(values[name]).normalize("NFD")) ? "d’" : de,
  );

/** @param {string} text @param {Record<string, unknown>} values */
const filled = (text, values) =>
  (language === "fr" ? elided(text, values) : text).replace(/\{(\w+)\}/g, (_hole, name) => String(values[name]));

/** @param {string} sentence @param {Record<string, unknown>} [values] */
export const _ = (sentence, values = {}) => filled(messages.get(sentence) ?? sentence, values);

/** @param {string} one @param {string} many @param {number} n @param {Record<string, unknown>} [values] */
export function ngettext(one, many, n, values = {}) {
  const translated = messages.get(`${one}|${plurals.select(n)}`) ?? messages.get(`${one}|other`);
  return filled(translated ?? (englishPlurals.select(n) === "one" ? one : many), { n, ...values });
}
