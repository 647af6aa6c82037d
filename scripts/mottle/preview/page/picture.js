// A rendered picture: its true values, and the same rounded for the screen.

export class Picture {
  constructor({ width, height, channels, region, frame, slice, draft, data }) {
    Object.assign(this, { width, height, channels, region, frame, slice, draft });
    this.values = new Float32Array(data.buffer);
  }

  get colours() {
    return this.channels > 2 ? 3 : 1;
  }

  at(column, row) {
    const first = (row * this.width + column) * this.channels;
    return [...this.values.subarray(first, first + this.channels)];
  }

  paint(canvas) {
    const { width, height, channels, values, colours } = this;
    const image = new ImageData(width, height);
    const bytes = image.data;
    const step = colours === 3 ? 1 : 0;
    for (let from = 0, to = 0; to < bytes.length; from += channels, to += 4) {
      bytes[to] = values[from] * 255;
      bytes[to + 1] = values[from + step] * 255;
      bytes[to + 2] = values[from + 2 * step] * 255;
      bytes[to + 3] = channels > colours ? values[from + colours] * 255 : 255;
    }
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext("2d").putImageData(image, 0, 0);
  }
}
