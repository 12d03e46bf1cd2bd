import assert from "node:assert/strict";
import { test } from "node:test";
import "./page.js";

for (const [languages, expected] of [
  [["it-IT", "en-GB", "en-US"], "en-GB"],
  [["de-DE"], "en"],
  [["en-US@posix"], "en"],
]) {
  test(`an English page writes dates as ${expected} for ${languages}`, async () => {
    navigator.languages = languages;
    const { locale } = await import(`../../src/formulade/web/static/js/lib/i18n.js?${languages}`);
    assert.equal(locale, expected);
  });
}
