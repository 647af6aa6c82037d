// Decides when to render, and passes on what comes back.
import { showStatus } from "./dom.js";
import { Picture } from "./picture.js";
import { clearError, dropPendingError, showOutcome } from "./report.js";
import { work } from "./server.js";

// If every step of a drag cancelled the last, nothing would be seen until it ended. So a render
// has this long to give its first picture before a newer request takes its place.
const PATIENCE_MS = 300;
const SLOW_MS = 1000;

export class Renderer {
  #studio;
  #running = new AbortController();
  #patience = null;
  #waiting = false;

  /** `studio` gives `query()` and `timeline`, and takes `showRecipe`, `showPicture` and `showCaption`. */
  constructor(studio) {
    this.#studio = studio;
  }

  /** For a change that may be one of many. */
  soon() {
    if (!this.#patience) return this.now();
    this.#waiting = true;
  }

  async now() {
    this.#running.abort();
    const { signal } = (this.#running = new AbortController());
    clearTimeout(this.#patience);
    this.#patience = setTimeout(() => this.#release(), PATIENCE_MS);
    this.#waiting = false;
    dropPendingError();
    showStatus("busy");
    const isBusy = () => !signal.aborted && document.body.dataset.state === "busy";
    setTimeout(() => isBusy() && showStatus("busy", "Running…"), SLOW_MS);
    try {
      await (this.#studio.timeline.playing ? this.#play(signal) : this.#still(signal));
    } catch (problem) {
      if (!signal.aborted) showOutcome({ error: `cannot render: ${problem.message}` });
    }
    if (!signal.aborted) this.#release();
  }

  #release() {
    clearTimeout(this.#patience);
    this.#patience = null;
    if (this.#waiting) this.now();
  }

  #show(picture) {
    clearError();
    this.#studio.showPicture(picture);
    this.#release();
  }

  async #still(signal) {
    const studio = this.#studio;
    const started = performance.now();
    for await (const message of work("view", studio.query(), signal)) {
      if (message.kind === "recipe") studio.showRecipe(message);
      if (message.kind === "picture") this.#show(new Picture(message));
      if (message.kind === "caption") studio.showCaption(message);
      if (message.kind !== "outcome") continue;
      showOutcome(message);
      if (message.error === undefined) showStatus("ready", `${Math.round(performance.now() - started)} ms`);
    }
  }

  async *#stills(position, signal) {
    let picture;
    for await (const message of work("view", { ...this.#studio.query(), ...position, task: "play" }, signal)) {
      if (message.kind === "recipe") this.#studio.showRecipe(message);
      if (message.kind === "picture") picture = new Picture(message);
      if (message.kind === "caption") yield { picture, caption: message };
      if (message.kind === "outcome") showOutcome(message);
    }
  }

  #play(signal) {
    const show = ({ picture, caption }) => {
      showStatus("ready", "Playing");
      this.#studio.showCaption(caption);
      this.#show(picture);
    };
    return this.#studio.timeline.play((position) => this.#stills(position, signal), show, signal);
  }
}
