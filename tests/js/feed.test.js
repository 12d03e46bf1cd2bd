import assert from "node:assert/strict";
import { test } from "node:test";
import { Feed } from "../../src/formulade/web/static/js/race/feed.js";

/** Frames stand as letters, and the race's version is how many there have been. */
const update = (first, letters, more) => ({ first, frames: [...letters], version: first + letters.length, ...more });

test("each frame is taken once, however replies and the socket overlap", () => {
  const feed = new Feed(update(0, "ab"));
  for (const each of [update(1, "bcd"), update(2, "c"), update(2, "cd"), update(4, "e")]) feed.take(each);
  assert.deepEqual([feed.backlog.join(""), feed.received], ["abcde", 5]);
});

test("frames that were played are not taken again", () => {
  const feed = new Feed(update(0, "ab"));
  feed.backlog.splice(0);
  feed.take(update(0, "abc"));
  assert.deepEqual(feed.backlog, ["c"]);
});

test("frames beyond a gap wait until it is filled", () => {
  const feed = new Feed(update(0, "a"));
  feed.take(update(2, "c"));
  assert.deepEqual([feed.backlog, feed.received], [["a"], 1]);
  feed.take(update(1, "bc"));
  assert.deepEqual(feed.backlog, ["a", "b", "c"]);
});

test("a late reply does not bring back an old question", () => {
  const feed = new Feed(update(0, "a", { prompt: "gear" }));
  feed.take(update(1, "bc", { prompt: null }));
  feed.take(update(1, "b", { prompt: "move" }));
  assert.equal(feed.latest.prompt, null);
});

test("a reply leaves who is connected as the socket last told it", () => {
  const feed = new Feed(update(0, "a", { connected: [0] }));
  feed.take(update(1, "", { connected: [0, 1] }));
  feed.take(update(1, "b"));
  assert.deepEqual(feed.latest.connected, [0, 1]);
});
