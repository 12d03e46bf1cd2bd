/** Builds elements. Text always goes in as text, so a name can never become markup. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @param {Child[]} children */
const nodes = (children) =>
  children.flatMap((child) => (child || child === 0 ? [typeof child === "number" ? String(child) : child] : []));

/**
 * @template {Element} T
 * @param {T} element @param {Attributes} attributes @param {Child[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) => dress(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {Element} element @param {Child[]} children */
export const fill = (element, ...children) => element.replaceChildren(...nodes(children));

/** A control's content: `words` for a screen reader, in place of the symbols. @param {string} words @param {(Element | false | undefined)[]} shown */
export function spokenAs(words, ...shown) {
  for (const element of shown) if (element) element.ariaHidden = "true";
  return [...shown, h("b", { class: "unseen" }, words)];
}

/** The names whose condition holds, as a class attribute. @param {Record<string, unknown>} names */
export const classes = (names) =>
  Object.keys(names)
    .filter((name) => names[name])
    .join(" ");

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** What the server put in the page. @param {string} id @returns {any} */
export const embedded = (id) => JSON.parse(byId(id).textContent ?? "");

/** @param {string} name @param {Attributes} [attributes] */
export const sprite = (name, attributes = {}) => svg("use", { href: `/static/icons.svg#${name}`, ...attributes });

/** @param {string} name */
export const icon = (name) => svg("svg", { class: "icon", "aria-hidden": "true" }, sprite(name));

/** @param {string} picture @param {string} label @param {Attributes} attributes */
export const iconButton = (picture, label, attributes) =>
  h("button", { type: "button", class: "quiet", "aria-label": label, title: label, ...attributes }, icon(picture));

/**
 * @param {[value: string, label: string][]} options @param {string} chosen @param {Attributes} attributes
 */
export const select = (options, chosen, attributes) =>
  h(
    "select",
    attributes,
    ...options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (byId(id));
