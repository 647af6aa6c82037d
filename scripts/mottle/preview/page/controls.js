// A control for each parameter. Values are kept as the text that --set would take.
import { clamp, element } from "./dom.js";

const asText = (value) => (Array.isArray(value) ? value.join(",") : String(value));

// Each widget is { parts, show(text) }, and calls `edit` with the user's text. The first input gets the label.

function choice(param, edit) {
  const options = param.choices.map((value) => element("option", { value: asText(value) }, asText(value)));
  const select = element("select", { onchange: () => edit(select.value) }, ...options);
  return { parts: [select], show: (text) => (select.value = text) };
}

function number(param, edit) {
  const { min = "", max = "" } = param;
  const whole = param.type === "integer";
  const box = element("input", { type: "number", min, max, step: whole ? 1 : "any", required: true });
  const fine = 10 ** Math.floor(Math.log10((max - min) / 100 || 1));
  const slider = element("input", { type: "range", min, max, step: param.step ?? (whole ? 1 : fine) });
  slider.ariaLabel = `${param.name} slider`;
  box.oninput = () => box.validity.valid && edit((slider.value = box.value));
  box.onchange = () => {
    if (box.validity.valid || box.value === "") return;
    const held = clamp(box.valueAsNumber, param.min ?? -Infinity, param.max ?? Infinity);
    edit((box.value = slider.value = String(whole ? Math.round(held) : held)));
  };
  slider.oninput = () => edit((box.value = slider.value));
  return { parts: min === "" || max === "" ? [box] : [box, slider], show: (text) => (box.value = slider.value = text) };
}

function boolean(_, edit) {
  const box = element("input", { type: "checkbox", onchange: () => edit(String(box.checked)) });
  return { parts: [box], show: (text) => (box.checked = text === "true") };
}

function string(_, edit) {
  const box = element("input", { type: "text", spellcheck: false, onchange: () => edit(box.value) });
  return { parts: [box], show: (text) => (box.value = text) };
}

/** As "#rrggbb" or "#rrggbbaa". */
function longHex(text) {
  const byte = (share) => Math.round(share * 255).toString(16).padStart(2, "0");
  if (text.includes(",")) return `#${text.split(",").map(byte).join("")}`;
  const digits = text.replace("#", "");
  return `#${digits.length > 4 ? digits : digits.replace(/./g, "$&$&")}`;
}

function color(param, edit) {
  const pattern = "#?([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})";
  const box = element("input", { type: "text", pattern, required: true, spellcheck: false });
  const picker = element("input", { type: "color", ariaLabel: `${param.name} picker` });
  const pick = (text) => (picker.value = longHex(text).slice(0, 7));
  box.oninput = () => box.validity.valid && (pick(box.value), edit(box.value));
  // The picker has no alpha, so the old one stays.
  picker.oninput = () => edit((box.value = picker.value + longHex(box.value).slice(7)));
  const both = element("span", { className: "joined" }, box, picker);
  return { parts: [both], show: (text) => pick((box.value = longHex(text))) };
}

const WIDGETS = { number, integer: number, boolean, string, color };

export class Controls {
  /** Only what the user has changed, by name. */
  values = new Map();
  #container;
  #changed;
  #rows = new Map();

  constructor(container, changed) {
    this.#container = container;
    this.#changed = changed;
  }

  /** A row whose declaration is unchanged is left alone, so that no slider is taken from under the pointer. */
  update(params) {
    const old = this.#rows;
    this.#rows = new Map();
    for (const { value, adjusted, ...param } of params) {
      const kept = old.get(param.name)?.declaration === JSON.stringify(param);
      if (!kept && !adjusted) this.values.delete(param.name);
      this.#rows.set(param.name, kept ? old.get(param.name) : this.#row(param));
      if (!kept) this.#show(param.name);
    }
    for (const [name, entry] of old) {
      if (this.#rows.get(name) !== entry) entry.row.remove();
      if (!this.#rows.has(name)) this.values.delete(name);
    }
    [...this.#rows.values()].forEach(({ row }, index) => {
      const present = this.#container.children[index] ?? null;
      if (present !== row) this.#container.insertBefore(row, present);
    });
  }

  set(name, text) {
    this.values.set(name, text);
    this.#show(name);
    this.#changed();
  }

  reset(names = [...this.values.keys()]) {
    for (const name of names) {
      this.values.delete(name);
      this.#show(name);
    }
    this.#changed();
  }

  #show(name) {
    const { row, show, initial } = this.#rows.get(name);
    show(this.values.get(name) ?? initial);
    row.classList.toggle("changed", this.values.has(name));
  }

  #row(param) {
    const row = element("div", { className: "control" });
    const { parts, show } = (param.choices ? choice : WIDGETS[param.type])(param, (text) => {
      this.values.set(param.name, text);
      row.classList.add("changed");
      this.#changed();
    });
    const id = `${this.#container.id}-${param.name}`;
    const label = element("label", { htmlFor: id, title: "Double-click to reset" }, param.name);
    label.ondblclick = () => this.reset([param.name]);
    row.append(label, ...parts, param.doc ? element("small", {}, param.doc) : "");
    row.querySelector("input, select").id = id;
    return { row, show, initial: asText(param.initial), declaration: JSON.stringify(param) };
  }
}
