/** The list of championships, where a results sheet becomes a season named after its file. */
import { byId } from "../lib/dom.js";
import { input, offerCommonPoints, send } from "./fields.js";

const [form, sheet] = [byId("import"), input("sheet")];

offerCommonPoints();
form.addEventListener("submit", (event) => event.preventDefault());
sheet.onchange = async () => {
  const file = sheet.files?.[0];
  if (!file) return;
  const query = new URLSearchParams({
    name: file.name
      .replace(/\.\w+$/, "")
      .replaceAll("_", " ")
      .slice(0, 200),
    points: input("points").value,
  });
  await send(form, "POST", `/api/seasons/sheet?${query}`, file);
  sheet.value = "";
};
