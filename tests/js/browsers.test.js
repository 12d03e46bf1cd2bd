import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

const STYLES = `a { color: light-dark(#000, #fff); }
a { & b { color: red; } }
a { b { color: red; } }
a { color: rgb(from red r g b); }
a:popover-open { user-select: none; }
@starting-style { a { color: red; } }
@media (width < 40rem) { a:has(b) { color: color-mix(in srgb, red, blue); -webkit-user-select: none; user-select: none; } }`;
const SCRIPT = `Object.groupBy([], String);
new Set().union(new Set());
document.body.showPopover();
URL.canParse("");
requestIdleCallback(() => {});
[1].findLast(Boolean) + new Response().json() + { union: 1 }.union + document.body.ariaBusy;`;

test("the linter names what the oldest browsers lack, and nothing else", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "browsers-"));
  context.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "a.css"), STYLES);
  writeFileSync(join(folder, "a.js"), SCRIPT);
  const { status, stdout } = spawnSync(process.execPath, ["tools/browsers.js", folder], { encoding: "utf8" });
  assert.deepEqual(stdout.match(/a\.\w+:\d: \S+/g).sort(), [
    "a.css:1: css.types.color.light-dark",
    "a.css:2: css.selectors.nesting",
    "a.css:3: css.selectors.nesting",
    "a.css:4: css.types.color.rgb.relative_syntax",
    "a.css:5: css.properties.user-select",
    "a.css:5: css.selectors.popover-open",
    "a.css:6: css.at-rules.starting-style",
    "a.js:1: javascript.builtins.Object.groupBy",
    "a.js:2: javascript.builtins.Set.union",
    "a.js:3: api.HTMLElement.showPopover",
    "a.js:4: api.URL.canParse_static",
    "a.js:5: api.Window.requestIdleCallback",
  ]);
  assert.equal(status, 1);
});
