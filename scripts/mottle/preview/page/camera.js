// Which part of the endless plane is in view.
import { clamp } from "./dom.js";

const NARROWEST = 1e-4;
const WIDEST = 64;

export class Camera {
  aspect = 1;

  constructor() {
    this.reset(1);
  }

  /** Shows `span` canvases across. */
  reset(span = this.span) {
    Object.assign(this, { x: 0, y: 0, width: span, span });
  }

  get zoom() {
    return this.span / this.width;
  }

  get showsCanvas() {
    return this.x === 0 && this.y === 0 && this.width === 1;
  }

  /** Rounded far below a pixel, to keep the command short. */
  get region() {
    const digits = 4 - Math.floor(Math.log10(this.width));
    const [x, y, width] = [this.x, this.y, this.width].map((value) => Number(value.toFixed(digits)));
    return [x, y, width, Number((width * this.aspect).toPrecision(15))];
  }

  /** Distances and places are in widths of the view. */
  pan(across, down) {
    this.x -= across * this.width;
    this.y -= down * this.width;
  }

  zoomAt(across, down, factor) {
    const width = clamp(this.width / factor, NARROWEST, WIDEST);
    this.x += across * (this.width - width);
    this.y += down * (this.width - width);
    this.width = width;
  }
}
