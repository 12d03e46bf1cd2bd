/** Who is at which phone, and each car's preparation before the start. */
import { byId, classes, embedded, h, icon, iconButton } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { refill } from "../lib/refill.js";
import { labelOf } from "./offers.js";
import { discOf } from "./parts.js";
import { sends } from "./questions.js";
import { plays } from "./roles.js";

/** The secret that lets this visitor take a seat. It stays in the address, so that a reload keeps it. */
const invitation = () => location.hash.slice(1);

/** A member needs no invitation to a race on the club page. */
export const isInvited = () => Boolean(invitation()) || /** @type {CardboardData} */ (embedded("data")).listed;

/** @param {string} route @param {Record<string, unknown>} body */
const posts = (route, body) => ({ "data-route": route, "data-send": JSON.stringify(body) });

/** @param {CardboardView} view @param {CarOnBoard} car */
function seating({ mine, taken, host, host_seats }, { seat, name }) {
  if (!taken.includes(seat)) {
    const take = { "aria-label": `${_("This is me")}: ${name}`, ...posts("join", { seat, invitation: invitation() }) };
    return host || isInvited()
      ? [h("button", { class: classes({ "for-members": true, quiet: mine.length }), ...take }, _("This is me"))]
      : [];
  }
  const [own, hosts] = [mine.includes(seat), host_seats.includes(seat)];
  const promote = {
    "aria-label": `${_("Make host")}: ${name}`,
    "aria-pressed": String(hosts),
    ...posts("host", { seat, on: !hosts }),
  };
  return [
    h("small", { class: "seated" }, icon("free"), own ? _("You") : _("Seated")),
    host && !own && h("button", promote, _("Make host")),
    (host || own) && iconButton("close", _("Free {name}’s seat", { name }), posts("free-seat", { seat })),
  ];
}

/** @param {CarOnBoard} car */
function preparation(car) {
  const tyres = car.offers.flatMap((offer) => {
    if (offer.action.type !== "tyres") return [];
    const { compound } = offer.action;
    const state = { class: `compound-${compound}`, "aria-pressed": String(compound === car.compound) };
    return [h("button", { ...state, ...sends(offer.action) }, icon("tyres"), labelOf(offer))];
  });
  const build = { "data-open": "build", "data-seat": car.seat, "aria-label": `${_("Build")}: ${car.name}` };
  return [
    car.may_build !== null && h("button", build, icon("box"), _("Build")),
    tyres.length > 1 &&
      h("div", { class: "tyre-choice", role: "group", "aria-label": _("{name}’s tyres", car) }, ...tyres),
  ];
}

/** @param {CardboardView} view */
export function showSeats(view) {
  // They stay in entry order until the grid is known, or a row would move under a finger.
  const settled = view.awaited?.purpose !== "grid";
  const rows = (settled ? view.order.map((seat) => view.cars[seat]) : view.cars).map((car, index) =>
    h(
      "li",
      {},
      settled && h("b", { class: "place" }, index + 1),
      discOf(car),
      h("strong", {}, car.name, view.stage === "grid" && h("small", {}, ` ${car.grid_rolls.join(", ")}`)),
      ...seating(view, car),
      h("div", { class: "preparation" }, ...(plays(view, car.seat) ? preparation(car) : [])),
    ),
  );
  refill(byId("seats"), ...rows);
  byId("seat-hint").textContent =
    view.host || view.mine.length
      ? ""
      : isInvited()
        ? _("Which driver are you?")
        : _("You are watching. To drive, scan the host’s code.");
}
