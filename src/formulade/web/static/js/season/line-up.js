/** Who drives in a round, and for which team. */
import { byId, embedded, fill } from "../lib/dom.js";
import { sendOnSubmit } from "./fields.js";
import { Order, teamField } from "./order.js";

/** @type {RoundForm} */
const data = embedded("data");

function drawn() {
  for (const [index, entry] of data.entries.entries()) order.label(entry, index + 1);
  fill(byId("count"), `${data.entries.length} / ${data.seats}`);
}

const order = new Order(data, { movable: Boolean(data.by_hand), fields: (entry) => [teamField(entry)], drawn });
order.draw();
sendOnSubmit("round", "POST", data.url, () => ({ line_up: data.entries }));
