// Shows the picture, and turns the pointer into pans, zooms and readings.
// The last picture moves with the camera at once, until the new region's arrives.
import { Camera } from "./camera.js";
import { byId } from "./dom.js";

const CHANNEL_NAMES = { 1: [""], 2: ["", "A "], 3: ["R ", "G ", "B "], 4: ["R ", "G ", "B ", "A "] };

export class Stage {
  camera = new Camera();
  /** Whether the picture is laid side by side with itself, and not rendered again. */
  repeats = false;
  /** If set, dragging calls this in place of panning, unless Shift is held. */
  orbit = null;
  #canvas = byId("picture");
  #painted = document.createElement("canvas");
  #picture = null;
  #pointer = null;

  constructor(moved) {
    this.moved = () => (this.draw(), moved());
    const canvas = this.#canvas;
    new ResizeObserver(() => this.draw()).observe(byId("stage"));
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerleave", () => ((this.#pointer = null), this.#probe()));
    canvas.addEventListener("dblclick", () => this.home());
    byId("home").addEventListener("click", () => this.home());
  }

  home() {
    this.camera.reset();
    this.moved();
  }

  show(picture) {
    this.#picture = picture;
    picture.paint(this.#painted);
    this.draw();
  }

  draw() {
    const canvas = this.#canvas;
    const { clientWidth, clientHeight } = byId("stage");
    const side = Math.floor(Math.min(clientWidth, clientHeight / this.camera.aspect));
    Object.assign(canvas.style, { width: `${side}px`, height: `${side * this.camera.aspect}px` });
    canvas.width = Math.round(side * devicePixelRatio);
    canvas.height = Math.round(side * devicePixelRatio * this.camera.aspect);
    byId("home").textContent = `${Number((this.camera.zoom * 100).toPrecision(3))}%`;
    if (this.#picture) this.#place(canvas.getContext("2d"));
    this.#probe();
  }

  #place(context) {
    const { canvas } = context;
    const [viewX, viewY, viewWidth, viewHeight] = this.camera.region;
    const [x, y, width, height] = this.#picture.region;
    const [across, down] = [canvas.width / viewWidth, canvas.height / viewHeight];
    const scale = { a: (width * across) / this.#picture.width, d: (height * down) / this.#picture.height };
    const pattern = context.createPattern(this.#painted, this.repeats ? "repeat" : "no-repeat");
    pattern.setTransform({ ...scale, e: (x - viewX) * across, f: (y - viewY) * down });
    context.fillStyle = pattern;
    // Large pixels are shown as squares.
    context.imageSmoothingEnabled = scale.a < 3 * devicePixelRatio;
    context.imageSmoothingQuality = scale.a < 0.5 ? "medium" : "low";
    context.fillRect(0, 0, canvas.width, canvas.height);
  }

  #locate(event) {
    const box = this.#canvas.getBoundingClientRect();
    return { across: (event.clientX - box.left) / box.width, down: (event.clientY - box.top) / box.width };
  }

  #wheel(event) {
    event.preventDefault();
    const { across, down } = this.#locate(event);
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.camera.zoomAt(across, down, 2 ** (-pixels / 400));
    this.moved();
  }

  #move(event) {
    const from = this.#pointer;
    const to = (this.#pointer = this.#locate(event));
    if (!from || !this.#canvas.hasPointerCapture(event.pointerId)) return this.#probe();
    const step = [to.across - from.across, to.down - from.down];
    if (this.orbit && !event.shiftKey) return this.orbit(...step);
    this.camera.pan(...step);
    this.moved();
  }

  /** The pixel under the pointer, if there is one. */
  #pixel() {
    if (!this.#pointer || !this.#picture) return null;
    const [viewX, viewY, viewWidth] = this.camera.region;
    const { width, height, region } = this.#picture;
    const wrap = (share) => (this.repeats ? share - Math.floor(share) : share);
    const column = Math.floor(wrap((viewX + this.#pointer.across * viewWidth - region[0]) / region[2]) * width);
    const row = Math.floor(wrap((viewY + this.#pointer.down * viewWidth - region[1]) / region[3]) * height);
    return column >= 0 && column < width && row >= 0 && row < height ? [column, row] : null;
  }

  #probe() {
    const pixel = this.#pixel();
    byId("probe").hidden = !pixel;
    byId("hint").hidden = Boolean(pixel);
    if (!pixel) return;
    const { width, height, region, channels, colours } = this.#picture;
    const values = this.#picture.at(...pixel);
    const x = region[0] + ((pixel[0] + 0.5) / width) * region[2];
    const y = region[1] + ((pixel[1] + 0.5) / height) * region[3];
    const digits = 4 + Math.max(Math.ceil(-Math.log10(region[2])), 0);
    const shown = [0, 1, 2].map((channel) => values[channel % colours] * 255);
    byId("swatch").style.background = `rgb(${shown.join(" ")})`;
    byId("value").textContent = values.map((value, i) => CHANNEL_NAMES[channels][i] + value.toFixed(5)).join("  ");
    byId("position").textContent = `x ${x.toFixed(digits)}  y ${y.toFixed(digits)}  pixel ${pixel.join(", ")}`;
  }
}
