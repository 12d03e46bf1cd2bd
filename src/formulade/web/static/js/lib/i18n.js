import { embedded } from "./dom.js";

/** @type {Map<string, string>} */
const messages = new Map(Object.entries(embedded("messages")));

export const language = document.documentElement.lang;

/** @param {string} sentence @param {Record<string, unknown>} [values] */
export const _ = (sentence, values = {}) =>
  (messages.get(sentence) ?? sentence).replace(/\{(\w+)\}/g, (_hole, name) => String(values[name]));

/** @param {string} one @param {string} many @param {number} n @param {Record<string, unknown>} [values] */
export const ngettext = (one, many, n, values = {}) => _(n === 1 ? one : many, { n, ...values });
