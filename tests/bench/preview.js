// How long a saved recipe takes to reach the page, and whether memory grows over many saves.
// After `npm ci --prefix tests/browser`: node tests/bench/preview.js [latency [MATERIAL...] | memory [RELOADS]]
const fs = require("node:fs");
const path = require("node:path");
const { launch } = require("../browser/chromium.js");
const { Preview, root } = require("../browser/preview.js");

const [WARM_UPS, SAVES] = [2, 7];
const library = path.join(root, "scripts/recipes");
const sourceOf = (name) => fs.readFileSync(path.join(library, `${name}.lua`), "utf8");
const median = (values) => [...values].sort((a, b) => a - b)[values.length >> 1];
const row = (name, ...cells) => console.log(String(name).padEnd(16) + cells.map((cell) => cell.padStart(14)).join(""));

/** Runs in the page. `window.shown` becomes the time of the first animation frame that has the next picture. */
function expectPicture() {
  window.shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => resolve(Date.now()));
    });
    observer.observe(document.getElementById("picture"), { attributes: true });
  });
}

/** Returns the milliseconds from the save to its picture. */
async function save(page, preview, text) {
  await page.evaluate(expectPicture);
  const shown = page.evaluate(() => window.shown);
  const saved = Date.now();
  preview.replace("a.lua", text);
  const taken = (await shown) - saved;
  await page.waitForFunction(() => document.body.dataset.state === "ready", null, { polling: 20 });
  return taken;
}

async function withPage(size, measure) {
  const browser = await launch();
  const preview = await Preview.start({ "a.lua": sourceOf("bricks") }, ["a.lua", "--size", size]);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(preview.url);
    await page.waitForSelector("body[data-state=ready]");
    await measure(page, preview);
  } finally {
    await browser.close();
    await preview.stop();
  }
}

function latency(...names) {
  if (names.length === 0) names = fs.readdirSync(library).map((file) => path.basename(file, ".lua"));
  return withPage("512", async (page, preview) => {
    async function timesOf(source) {
      const times = [];
      for (let i = 0; i < WARM_UPS + SAVES; i++) times.push(await save(page, preview, `${source}\n-- ${i}`));
      return times.slice(WARM_UPS);
    }
    console.log(`From a save to its 512 x 512 albedo on the page, median of ${SAVES}:`);
    row("a flat colour", `${median(await timesOf('return require("mottle").color "#c84"'))} ms`);
    const all = [];
    for (const name of names) {
      const times = await timesOf(sourceOf(name));
      row(name, `${median(times)} ms`);
      all.push(...times);
    }
    row("all materials", `${median(all)} ms`);
  });
}

function memory(reloads = 1000) {
  return withPage("128", async (page, preview) => {
    const devtools = await page.context().newCDPSession(page);
    row("reloads", "server", "page heap", "page buffers", "page nodes");
    for (let done = 1; done <= reloads; done++) {
      await save(page, preview, `${sourceOf("bricks")}\n-- ${done}`);
      if (done % Math.ceil(reloads / 10) !== 0) continue;
      await devtools.send("HeapProfiler.collectGarbage");
      const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
      const { nodes } = await devtools.send("Memory.getDOMCounters");
      const sizes = [preview.residentKiB(), usedSize >> 10, backingStorageSize >> 10];
      row(done, ...sizes.map((size) => `${size} KiB`), String(nodes));
    }
  });
}

async function main(part, ...rest) {
  if (part && part !== "latency" && part !== "memory") throw new Error(`"${part}" is neither latency nor memory`);
  if (part !== "memory") await latency(...rest);
  if (part !== "latency") await memory(...rest);
}

main(...process.argv.slice(2));
