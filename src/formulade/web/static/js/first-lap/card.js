/** The teacher's card, the rings on what to use, and the cheer at the end. */
import { byId, classes, fill, h, icon, svg } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { poseOf, race } from "../race/race-data.js";

const CONFETTI = ["#e0262d", "#1f6fe5", "#ffd21f", "#17b065", "#fff"];

/** @param {number} lesson its place in the lap @param {string} title @param {string} words */
export function teach(lesson, title, words) {
  const [progress, of] = [byId("lesson-progress"), race.lessons.length];
  fill(byId("lesson-title"), title);
  if (byId("lesson-words").textContent !== words) fill(byId("lesson-words"), words);
  fill(
    progress,
    ...race.lessons.map((_name, n) => h("i", { class: classes({ done: n < lesson, now: n === lesson }) })),
  );
  progress.ariaLabel = _("Lessons done: {done} of {of}", { done: Math.max(lesson, 0), of });
  byId("lesson-language").hidden = lesson >= 0;
}

/** @param {Answer[]} wanted @param {SVGElement} layer the markers', which is cleared with them */
export function pointOut(wanted, layer) {
  for (const { gear, move } of wanted) {
    const control = move ? `[data-move="${move}"]` : `[data-gear="${gear}"]`;
    byId("controls").querySelector(control)?.classList.add("wanted");
    if (!move) continue;
    const [cx, cy] = poseOf(String(move));
    layer.append(svg("circle", { class: "wanted-ring", cx, cy, r: 9.6 }));
  }
  byId("controls").querySelector(".wanted")?.scrollIntoView({ block: "nearest" });
}

/** @param {boolean} on */
export function cheer(on) {
  document.querySelector(".licence")?.remove();
  if (!on) return;
  const confetti = Array.from({ length: 40 }, (_piece, n) => {
    const piece = h("i");
    Object.assign(piece.style, {
      left: `${2.5 * n}%`,
      background: CONFETTI[n % CONFETTI.length],
      animationDelay: `${2 * Math.random()}s`,
    });
    return piece;
  });
  byId("viewport").append(h("p", { class: "licence" }, icon("trophy"), _("Hooray, you can drive!"), ...confetti));
}
