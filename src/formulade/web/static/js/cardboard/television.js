/** The screen that the whole table looks at. It has no controls. */
import { byId, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { carPicture, paint } from "../lib/livery.js";
import { refill } from "../lib/refill.js";
import { keepAwake } from "../lib/wake-lock.js";
import { showField, showResult } from "./field.js";
import { watch } from "./link.js";
import { colourAwaited, followLog, runTimer, showConditions } from "./parts.js";
import { isForHost, toCome } from "./roles.js";
import { showThrow } from "./throw.js";
import { stakes, task, testsToCome, whoIsAwaited } from "./words.js";

/** @param {CardboardView} view */
function showTurn(view) {
  const { awaited, cars, stage } = view;
  if (!awaited) return;
  const car = isForHost(awaited) ? null : cars[awaited.seat];
  const [tests, [next]] = [testsToCome(awaited), toCome(view)];
  const after = tests.length ? tests.join(" · ") : stage === "race" && next !== undefined && cars[next].name;
  refill(
    paint(byId("turn"), colourAwaited(view, awaited)),
    h("h2", {}, h("span", {}, whoIsAwaited(awaited)), car && carPicture(car.colour, car.second)),
    h("p", { class: "task" }, task(view, awaited)),
    h("p", {}, stakes(awaited).join(" · ")),
    after && h("p", { class: "next" }, _("Next: {what}", { what: after })),
  );
}

watch((view) => {
  document.body.dataset.stage = view.stage;
  for (const show of [showConditions, showField, showTurn, showResult]) show(view);
});
followLog((line, view) => showThrow(view, line));
runTimer();
keepAwake(true);
