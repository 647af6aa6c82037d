// Frames, slices and their playback.
import { byId, sleep } from "./dom.js";

// An animation that fits is rendered once and then replayed. A larger one is rendered on each loop.
const KEPT_BYTES = 400 << 20;

export class Timeline {
  playing = false;
  #sliders = { frame: byId("frame"), slice: byId("slice") };
  #recipe = {};

  constructor(changed) {
    this.changed = changed;
    byId("play").onclick = () => this.toggle();
    for (const slider of Object.values(this.#sliders)) slider.oninput = () => this.toggle(false);
  }

  get position() {
    return { frame: this.#sliders.frame.valueAsNumber, slice: this.#sliders.slice.valueAsNumber };
  }

  get length() {
    return this.#recipe.frames ?? this.#recipe.slices ?? 1;
  }

  update(recipe) {
    this.#recipe = recipe;
    for (const [name, slider] of Object.entries(this.#sliders)) {
      slider.max = (recipe[`${name}s`] ?? 1) - 1;
      slider.parentElement.hidden = !recipe[`${name}s`];
    }
    byId("timeline").hidden = !recipe.frames && !recipe.slices;
    this.#label();
    if (this.playing && this.length === 1) this.toggle(false);
  }

  toggle(playing = !this.playing) {
    this.playing = playing && this.length > 1;
    this.#label();
    this.changed();
  }

  #label() {
    byId("play").textContent = this.playing ? "Pause" : "Play";
    for (const slider of Object.values(this.#sliders)) {
      slider.nextElementSibling.value = `${slider.value} / ${slider.max}`;
    }
  }

  /**
   * Loops until `signal` aborts or a render fails. `render(position)` yields { picture, caption } from
   * there to the end, and `show` takes each at its time.
   */
  async play(render, show, signal) {
    const axis = this.#recipe.frames ? "frame" : "slice";
    const kept = new Map();
    let next = this.position[axis];
    let due = performance.now();
    const present = async (still) => {
      await sleep(due - performance.now());
      signal.throwIfAborted();
      due = Math.max(due + 1000 / this.#recipe.fps, performance.now());
      this.#sliders[axis].value = still.picture[axis];
      this.#label();
      show(still);
      next = (still.picture[axis] + 1) % this.length;
    };
    for (;;) {
      while (kept.has(next)) await present(kept.get(next));
      let last;
      for await (const still of render({ ...this.position, [axis]: next })) {
        last = still.picture[axis];
        if (still.picture.values.byteLength * this.length <= KEPT_BYTES) kept.set(last, still);
        await present(still);
      }
      if (last !== this.length - 1) return;
    }
  }
}
