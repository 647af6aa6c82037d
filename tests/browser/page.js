// What the tests of the page share: one browser, and ways to read what it shows.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { after, before } = require("node:test");
const { launch } = require("./chromium.js");
const { PATIENCE_MS, Preview, eventually } = require("./preview.js");

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

const recipe = (body, canvas = "") => `local m = require "mottle"\nm.canvas { size = 64, ${canvas} }\n${body}`;

/** Opens a preview of its own. The test fails if the page throws, or asks another server for anything. */
async function open(t, files, args = ["a.lua"]) {
  const preview = await Preview.start(files, args);
  const page = await browser.newPage({
    viewport: { width: 1000, height: 700 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const problems = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("request", (request) => request.url().includes(preview.url) || problems.push(request.url()));
  t.after(async () => {
    await page.close();
    await preview.stop();
    assert.deepEqual(problems, []);
  });
  await page.goto(preview.url);
  return { preview, page };
}

/** The RGB on the screen, at shares of the picture's width and height. */
function colourAt(page, across = 0.5, down = 0.5) {
  return page.$eval("#picture", (canvas, [x, y]) => {
    const { data } = canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1);
    return [...data.subarray(0, 3)];
  }, [across, down]);
}

function assertNear(actual, expected, tolerance) {
  assert.ok(actual.every((value, i) => Math.abs(value - expected[i]) <= tolerance), `${actual} is not ${expected}`);
}

const shows = (page, rgb, { across, down, within = 0 } = {}) =>
  eventually(async () => assertNear(await colourAt(page, across, down), rgb, within));

const reads = (page, selector, pattern) => eventually(async () => assert.match(await page.innerText(selector), pattern));

const settled = (page) => page.waitForSelector("body[data-state=ready]");

async function pointAt(page, across, down) {
  const { x, y, width, height } = await page.locator("#picture").boundingBox();
  await page.mouse.move(x + across * width, y + down * height);
}

/** Checks that the download and the copied command give one and the same file, and returns it. */
async function exported(page, preview) {
  await settled(page);
  await page.click("#copy");
  const command = await page.textContent("#command");
  await eventually(async () => assert.equal(await page.evaluate(() => navigator.clipboard.readText()), command));
  const made = preview.shell(command);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  const bytes = fs.readFileSync(await download.path());
  assert.deepEqual(Object.keys(made), [download.suggestedFilename()]);
  assert.ok(bytes.equals(Object.values(made)[0]), "the download differs from the command's file");
  return bytes;
}

/** Checks that, and that the file has the pixels on the screen. The picture must be 64 x 64. */
async function assertReproduced(page, preview) {
  const pixels = execFileSync("convert", ["png:-", "-depth", "8", "rgb:-"], { input: await exported(page, preview) });
  const shown = await page.$eval("#picture", (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const middle = (index) => Math.floor(((index + 0.5) / 64) * canvas.width);
    return Array.from({ length: 64 * 64 * 3 }, (_, i) => {
      const pixel = Math.floor(i / 3);
      return data[(middle(pixel >> 6) * canvas.width + middle(pixel & 63)) * 4 + (i % 3)];
    });
  });
  assert.equal(pixels.length, shown.length);
  // A value half way between two levels, or cut down from 16 bits, may round either way.
  assert.equal(shown.findIndex((value, i) => Math.abs(value - pixels[i]) > 1), -1);
  assert.ok(new Set(pixels).size > 8, "the picture is blank");
}

module.exports = { assertNear, assertReproduced, colourAt, exported, open, pointAt, reads, recipe, settled, shows };
