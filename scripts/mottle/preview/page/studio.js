// One recipe: what the user has chosen, and the panels that show it.
import { Controls } from "./controls.js";
import { byId, clamp, element } from "./dom.js";
import { copyCommand, download } from "./export.js";
import { showHistogram } from "./histogram.js";
import { Renderer } from "./renderer.js";
import { showNotice } from "./report.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";

const PLAYBACK_SIDE = 512;
const UNTILED = 'This recipe does not tile. Add m.canvas { tile = "xy" } to join its edges.';
const LIT_VIEWS = ["plane", "ball"];
// The defaults of h:relief.
const [DEPTH, TURN, TILT] = [0.25, 35, 35];

const reliefParams = (depth = DEPTH) => [
  { name: "depth", type: "number", initial: depth, min: 0, max: 1, step: 0.005 },
  { name: "turn", type: "integer", initial: TURN, min: -180, max: 180 },
  { name: "tilt", type: "integer", initial: TILT, min: 1, max: 90 },
];

export class Studio {
  renderer = new Renderer(this);
  #changed = () => this.renderer.soon();
  timeline = new Timeline(this.#changed);
  #stage = new Stage(() => this.#stage.repeats || this.#changed());
  #params = new Controls(byId("params"), this.#changed);
  #relief = new Controls(byId("relief-controls"), this.#changed);
  #views = [...byId("views").children];
  #recipe = { outputs: [], tile: "none" };
  #aspect;
  #builtin;
  #view;
  #output;
  #seed;
  #orbit;
  #histogramTimer;

  /** `aspect` is that of --size, if it was given. Choices outlive a reload, under the key `memory`. */
  constructor({ builtin, seed, aspect, memory }) {
    this.#aspect = aspect;
    this.#builtin = builtin;
    const kept = JSON.parse(sessionStorage.getItem(memory)) ?? {};
    addEventListener("pagehide", () => {
      const choices = { seed: this.#seed, view: this.#view, values: [...this.#params.values] };
      sessionStorage.setItem(memory, JSON.stringify(choices));
    });
    this.#params.values = new Map(kept.values);
    byId("seed").value = this.#seed = kept.seed ?? seed;
    byId("seed").oninput = () => byId("seed").validity.valid && this.#setSeed(byId("seed").value);
    byId("shuffle").onclick = () => this.#setSeed((byId("seed").value = Math.floor(Math.random() * 100_000)));
    byId("size").onchange = byId("format").onchange = this.#changed;
    byId("reset").onclick = () => this.#params.reset();
    byId("copy").onclick = copyCommand;
    byId("download").onclick = () => download(this.query());
    for (const button of this.#views) button.onclick = () => this.#setView(button.value);
    addEventListener("keydown", (event) => this.#key(event));
    byId("studio").hidden = byId("views").hidden = false;
    this.#setView(kept.view ?? (builtin ? "ball" : "flat"));
  }

  /** The flags of the picture that is wanted. */
  query() {
    const { camera, repeats } = this.#stage;
    return {
      recipe: this.#builtin,
      seed: this.#seed,
      size: this.#size(),
      only: this.#output,
      view: ["flat", "tiles"].includes(this.#view) ? undefined : this.#view,
      region: repeats || camera.showsCanvas ? undefined : camera.region.join(","),
      format: byId("format").value === "png" ? undefined : byId("format").value,
      ...this.timeline.position,
      ...Object.fromEntries(this.#relief.values),
      ...Object.fromEntries([...this.#params.values].map(([name, text]) => [`set.${name}`, text])),
    };
  }

  get #tiles() {
    return this.#recipe.tile.startsWith("xy");
  }

  #size() {
    const [{ aspect }, { side }] = [this.#stage.camera, this.#recipe];
    const longest = Number(byId("size").value) || (this.timeline.playing && side >= PLAYBACK_SIDE && PLAYBACK_SIDE);
    if (!longest || !side) return undefined;
    const sides = aspect > 1 ? [longest / aspect, longest] : [longest, longest * aspect];
    return sides.map((length) => Math.max(Math.round(length), 1)).join("x");
  }

  showRecipe(recipe) {
    const framing = () => String([this.query().region, this.query().size]);
    const asked = framing();
    this.#recipe = recipe;
    this.#stage.camera.aspect = this.#aspect ?? recipe.aspect;
    if (LIT_VIEWS.includes(this.#view) && !recipe.material) this.#view = "flat";
    this.#params.update(recipe.params);
    this.#relief.update(reliefParams(recipe.depth));
    this.timeline.update(recipe);
    byId("no-params").hidden = recipe.params.length > 0;
    byId("reset").hidden = this.#params.values.size === 0;
    for (const option of byId("format").querySelectorAll(".animated")) option.disabled = this.timeline.length === 1;
    if (byId("format").selectedOptions[0].disabled) byId("format").value = "png";
    this.#showOutputs();
    this.#showView();
    // An edit to the canvas can change what should have been asked for.
    if (framing() !== asked) this.#changed();
  }

  showPicture(picture) {
    this.#stage.show(picture);
    // The picture goes to the screen first.
    clearTimeout(this.#histogramTimer);
    this.#histogramTimer = setTimeout(() => showHistogram(picture), 10);
  }

  showCaption({ command, seam }) {
    byId("command").textContent = command;
    showNotice(seam ?? (this.#stage.repeats && !this.#tiles ? UNTILED : undefined));
  }

  #showOutputs() {
    const tabs = byId("outputs");
    const { outputs, output } = this.#recipe;
    if (JSON.stringify([...tabs.children].map((tab) => tab.value)) !== JSON.stringify(outputs)) {
      const tab = (name) => element("button", { role: "tab", value: name, onclick: () => this.#setOutput(name) }, name);
      tabs.replaceChildren(...outputs.map(tab));
    }
    for (const tab of tabs.children) tab.ariaSelected = tab.value === output;
  }

  #showView() {
    const view = this.#view;
    for (const button of this.#views) {
      button.ariaPressed = button.value === view;
      button.disabled = LIT_VIEWS.includes(button.value) && !this.#recipe.material;
    }
    // A region repeats as the recipe's own canvas does, whatever the shape of --size.
    const regionRepeats = this.#tiles && this.#stage.camera.aspect === this.#recipe.aspect;
    this.#stage.repeats = view === "tiles" && !regionRepeats;
    this.#stage.orbit = view === "relief" ? (across, down) => this.#turn(across, down) : null;
    byId("relief").hidden = view !== "relief";
    byId("hint").textContent = `${view === "relief" ? "Drag to turn, Shift-drag" : "Drag"} to pan, scroll to zoom`;
  }

  #setView(view) {
    this.#view = view;
    this.#stage.camera.reset(view === "tiles" ? 2 : 1);
    this.#showView();
    if (this.#stage.repeats) this.#stage.draw();
    this.#changed();
  }

  #setOutput(name) {
    this.#output = name;
    if (this.#recipe.output === undefined) return this.#setView("flat");
    this.#changed();
  }

  #setSeed(seed) {
    this.#seed = String(seed);
    this.#changed();
  }

  #turn(across, down) {
    const { turn = TURN, tilt = TILT } = Object.fromEntries(this.#relief.values);
    // The controls hold whole degrees, which would lose a slow drag.
    const exact = (shown, held) => (Math.round(held) === Number(shown) ? held : Number(shown));
    this.#orbit = {
      turn: ((exact(turn, this.#orbit?.turn) + across * 240 + 540) % 360) - 180,
      tilt: clamp(exact(tilt, this.#orbit?.tilt) + down * 160, 1, 90),
    };
    for (const [name, degrees] of Object.entries(this.#orbit)) this.#relief.set(name, String(Math.round(degrees)));
  }

  #key(event) {
    const typing = event.target.matches("select, input:not([type=range])");
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === " " && this.timeline.length > 1) {
      event.preventDefault();
      this.timeline.toggle();
    }
    if (event.key === "r") byId("shuffle").click();
    if (event.key === "0") this.#stage.home();
    this.#views[event.key - 1]?.click();
  }
}
