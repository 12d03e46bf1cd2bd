/** As much of a page as modules read while they load. Import it before them. */

/** What the server would put in the page, by id. A test adds to it before it imports a module that reads it. */
export const embedded = { messages: {}, data: {} };

Object.defineProperty(globalThis, "navigator", { value: { languages: ["en-US"] }, configurable: true });

globalThis.document = Object.assign(new EventTarget(), {
  documentElement: { lang: "en" },
  getElementById: (id) => (id in embedded ? { textContent: JSON.stringify(embedded[id]) } : null),
});
