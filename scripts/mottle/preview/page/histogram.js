// The spread of a picture's values, alpha aside.
import { byId } from "./dom.js";

const BINS = 256;
const INKS = { 1: ["#bdbab5"], 3: ["#b03a34", "#2a8c44", "#2a50b8"] };

function measure({ values, channels, colours }) {
  const counts = [];
  let [min, max, sum, clipped] = [Infinity, -Infinity, 0, 0];
  for (let channel = 0; channel < colours; channel++) {
    const bins = (counts[channel] = new Uint32Array(BINS));
    for (let i = channel; i < values.length; i += channels) {
      const value = values[i];
      if (value < min) min = value;
      if (value > max) max = value;
      if (value < 0 || value > 1) clipped++;
      sum += value;
      bins[value <= 0 ? 0 : value >= 1 ? BINS - 1 : (value * (BINS - 1) + 0.5) | 0]++;
    }
  }
  const total = (values.length / channels) * colours;
  return { counts, min, max, mean: sum / total, clipped: clipped / total };
}

function plot(counts) {
  const canvas = byId("histogram");
  const context = canvas.getContext("2d");
  // A flat background makes a spike, which may run off the top. The square root keeps rare values in sight.
  const thirdTallest = (bins) => bins.filter(Boolean).sort().slice(-3)[0];
  const tallest = Math.max(...counts.map(thirdTallest));
  const heightOf = (count) => Math.max(Math.sqrt(count / tallest) * (canvas.height - 4), Math.sign(count));
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.globalCompositeOperation = "screen";
  counts.forEach((bins, channel) => {
    context.fillStyle = INKS[counts.length][channel];
    bins.forEach((count, bin) => context.fillRect(bin, canvas.height, 1, -heightOf(count)));
  });
}

export function showHistogram(picture) {
  const found = measure(picture);
  plot(found.counts);
  for (const name of ["min", "mean", "max"]) byId(name).textContent = found[name].toFixed(3);
  byId("clipped").textContent = `${Number((found.clipped * 100).toPrecision(2))}%`;
  byId("pixels").textContent = `${picture.width} × ${picture.height}`;
}
