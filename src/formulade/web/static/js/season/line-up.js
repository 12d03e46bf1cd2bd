/** Who drives in a round, and for which team. */
import { byId, fill } from "../lib/dom.js";
import { givePaths, sendOnSubmit } from "./fields.js";
import { listedIn, Order, roundData, teamField } from "./order.js";

const form = byId("round");
const data = roundData(form);

function drawn() {
  for (const [index, entry] of data.entries.entries()) order.label(entry, index + 1);
  fill(byId("count"), `${data.entries.length} / ${data.seats}`);
}

const order = new Order(data, { movable: Boolean(data.by_hand), fields: (entry) => [teamField(entry)], drawn });
order.draw();
sendOnSubmit(form, "POST", data.url, () => {
  givePaths("order", "line_up");
  return { line_up: data.entries, listed: listedIn(data.entries) };
});
