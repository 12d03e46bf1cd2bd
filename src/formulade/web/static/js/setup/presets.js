/** Named sets of race options, kept on the server. */
import { call, messageOf, request } from "../lib/api.js";
import { confirm } from "../lib/dialogs.js";
import { fill, h } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";
import { _ } from "../lib/i18n.js";

/** Whether a saved preset agrees with every field on show. @param {Options} saved @param {Options} onShow */
function agrees(saved, onShow) {
  const fields = [...Object.keys(onShow), ...Object.keys(onShow.rules)];
  return JSON.stringify(saved, fields) === JSON.stringify(onShow, fields);
}

export class Presets {
  /** @type {Preset[]} */
  saved = [];
  /** The name last chosen or saved, offered again so that a changed preset is easy to overwrite. */
  lastName = "";

  /** @param {import("./options.js").RaceOptions} options */
  constructor(options) {
    this.options = options;
    this.list = options.field("preset");
    this.list.onchange = () => {
      if (!this.chosen) return this.follow();
      this.lastName = this.chosen.name;
      options.choose(this.chosen.options);
    };
    options.field("save_preset").onclick = () => this.askForName();
    options.field("delete_preset").onclick = () => this.remove().catch(this.complain);
    this.load().catch(this.complain);
  }

  /** @param {unknown} error */
  complain = (error) => this.options.complain(messageOf(error));

  get chosen() {
    return this.saved.find(({ id }) => id === this.list.value);
  }

  async load() {
    this.saved = await call("GET", "/api/presets");
    fill(
      this.list,
      h("option", { value: "", disabled: true }, this.saved.length ? _("Not saved") : _("None yet")),
      ...this.saved.map(({ id, name }) => h("option", { value: id }, name)),
    );
    this.follow();
  }

  /** The list names a preset only while the fields match it. */
  follow() {
    const matching = this.saved.filter(({ options }) => agrees(options, this.options.value));
    const preset = matching.find(({ name }) => name === this.lastName) ?? matching[0];
    this.list.value = preset?.id ?? "";
    this.lastName = preset?.name ?? this.lastName;
    this.options.field("delete_preset").disabled = !preset;
  }

  askForName() {
    const name = h("input", { name: "name", value: this.lastName, required: true, maxlength: 40, autocomplete: "off" });
    const problem = h("p", { class: "problem tight", role: "alert" });
    const save = h("button", { class: "primary" });
    const namesake = () => this.saved.find((each) => each.name.toLowerCase() === name.value.trim().toLowerCase());
    name.oninput = () => fill(save, namesake() ? _("Overwrite") : _("Save"));
    name.dispatchEvent(new Event("input"));
    const dialog = h("dialog", { "aria-label": _("Save a preset") }, h("h2", {}, _("Save a preset")));
    const cancel = h("button", { type: "button", onclick: () => dialog.close() }, _("Cancel"));
    const form = h(
      "form",
      { class: "stack" },
      h("div", { class: "fields" }, h("label", {}, _("Name of the preset"), name)),
      problem,
      h("div", { class: "row spread" }, cancel, save),
    );
    dialog.append(form);
    onSubmit(form, async () => {
      const [old, preset] = [namesake(), { name: name.value, options: this.options.value }];
      try {
        const saved = await call(old ? "PUT" : "POST", old ? `/api/presets/${old.id}` : "/api/presets", preset);
        this.lastName = saved.name;
        dialog.close();
      } finally {
        // Another tab may have taken the name meanwhile.
        await this.load().catch(this.complain);
        name.dispatchEvent(new Event("input"));
      }
    });
    dialog.onclose = () => dialog.remove();
    document.body.append(dialog);
    dialog.showModal();
    name.select();
  }

  async remove() {
    const preset = this.chosen;
    if (!preset || !(await confirm(_("Delete the preset “{name}”?", { name: preset.name }), _("Delete")))) return;
    await request("DELETE", `/api/presets/${preset.id}`);
    this.lastName = "";
    await this.load();
    this.list.focus();
  }
}
