// Outputs, views, the camera, animation and the gallery, in Chromium.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { test } = require("node:test");
const { assertNear, assertReproduced, colourAt, exported, open, pointAt, reads, recipe, settled, shows } =
  require("./page.js");
const { eventually, program } = require("./preview.js");

const grey = (level) => [level, level, level];
const button = (page, name) => page.getByRole("button", { name, exact: true });

test("every output and view of a material is reproduced by its command and its download", async (t) => {
  const body = 'local h = m.perlin {}:fbm {}\nreturn m.pbr { albedo = h:ramp { "#123", "#fc8" }, height = h }';
  const { page, preview } = await open(t, { "a.lua": recipe(body, 'tile = "xy"') });
  await reads(page, "#outputs", /^albedo\s+ao\s+height\s+normal$/);
  for (const name of ["height", "normal"]) {
    await page.getByRole("tab", { name }).click();
    await reads(page, "#command", new RegExp(`--only ${name}$`));
    await assertReproduced(page, preview);
  }
  const views = { "2 × 2": /--region 0,0,2,2$/, Lit: /--view plane$/, Ball: /--view ball$/, Relief: /--view relief$/ };
  for (const [name, flags] of Object.entries(views)) {
    await button(page, name).click();
    await reads(page, "#command", flags);
    await assertReproduced(page, preview);
  }
  await pointAt(page, 0.5, 0.5);
  await page.mouse.down();
  await pointAt(page, 0.75, 0.5);
  await page.mouse.up();
  await reads(page, "#command", /--turn 9[456] --tilt 35$/);
  await assertReproduced(page, preview);
});

test("2 x 2 shows the seams of a recipe that does not tile, and a seam is a warning", async (t) => {
  const { page, preview } = await open(t, { "a.lua": recipe("return m.x") });
  await settled(page);
  assert.ok(await button(page, "Ball").isDisabled());
  await button(page, "2 × 2").click();
  await reads(page, "#notice", /does not tile/);
  for (const across of [0.1, 0.6]) await shows(page, grey(51), { across, down: 0.8, within: 4 });
  await button(page, "Flat").click();
  preview.write("a.lua", recipe("return m.x", 'tile = "xy"'));
  await reads(page, "#command", /--allow-seams/);
  await reads(page, "#notice", /seam/);
  await assertReproduced(page, preview);
});

test("zooming and panning render the region anew", async (t) => {
  const { page, preview } = await open(t, { "a.lua": recipe("return m.rgb(m.x / 2, m.y, m.perlin {})") });
  const region = async () => (await page.innerText("#command")).split("--region ")[1].split(",").map(Number);
  await settled(page);
  await pointAt(page, 0.5, 0.5);
  await page.mouse.wheel(0, -400);
  await eventually(async () => assertNear(await region(), [0.25, 0.25, 0.5, 0.5], 0.005));
  await page.mouse.down();
  await pointAt(page, -0.1, 1);
  await page.mouse.up();
  await eventually(async () => assertNear(await region(), [0.55, 0, 0.5, 0.5], 0.005));
  assertNear((await colourAt(page, 0.99, 0.5)).slice(0, 2), [133, 64], 3);
  await assertReproduced(page, preview);
  await page.click("#home");
  await reads(page, "#command", /a\.lua$/);
});

test("the histogram and the pointer give true values, also outside 0..1", async (t) => {
  const { page } = await open(t, { "a.lua": recipe("return m.x * 4 - 1") });
  await reads(page, "#levels dl", /min\s+-0\.969\s+mean\s+1\.000\s+max\s+2\.969\s+clipped\s+75%/);
  await pointAt(page, 56.5 / 64, 8.5 / 64);
  await reads(page, "#value", /^2\.53125$/);
  await reads(page, "#position", /x 0\.8828 +y 0\.1328 +pixel 56, 8/);
  const bars = await page.$eval("#histogram", (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, canvas.height - 1, canvas.width, 1);
    return data.filter((alpha, i) => i % 4 === 3 && alpha > 0).length;
  });
  assert.equal(bars, 16 + 2);
});

test("a large canvas is scaled down, and Size follows its shape", async (t) => {
  const shaped = (size) => `local m = require "mottle" m.canvas { size = ${size} } return m.v`;
  const { page, preview } = await open(t, { "a.lua": shaped("{ 16384, 1024 }") });
  await reads(page, "#pixels", /2048 × 128/);
  await exported(page, preview);
  await page.selectOption("#size", "256");
  await reads(page, "#pixels", /256 × 16$/);
  preview.write("a.lua", shaped("{ 100, 200 }"));
  await reads(page, "#pixels", /128 × 256/);
});

const ANIMATIONS = {
  "a field of time": "return m.t * 0.8 + m.x * m.y:step(0.8)",
  "a function that keeps state":
    "local calls = -1\nreturn function() calls = calls + 1 return calls * 0.2 + m.x * m.y:step(0.8) end",
};

for (const [kind, body] of Object.entries(ANIMATIONS)) {
  test(`${kind} is scrubbed, played in order and exported`, async (t) => {
    const { page, preview } = await open(t, { "a.lua": recipe(body, "frames = 4, fps = 25") });
    await page.fill("#frame", "2");
    await shows(page, grey(102));
    await assertReproduced(page, preview);

    const levels = await page.evaluate(() => new Promise((resolve) => {
      const canvas = document.getElementById("picture");
      const seen = [];
      new MutationObserver(() => {
        const [level] = canvas.getContext("2d").getImageData(5, 5, 1, 1).data;
        if (seen.at(-1) !== level) seen.push(level);
        if (seen.length === 7) resolve(seen);
      }).observe(canvas, { attributes: true });
      document.getElementById("play").click();
    }));
    assert.deepEqual(levels, [102, 153, 0, 51, 102, 153, 0]);

    await button(page, "Pause").click();
    await page.selectOption("#format", "gif");
    await reads(page, "#command", /a\.lua --format gif$/);
    const frames = execFileSync("identify", ["-format", "%s", "gif:-"], { input: await exported(page, preview) });
    assert.equal(String(frames), "0123");
  });
}

test("a volume is shown slice by slice, and exported as an atlas", async (t) => {
  const { page, preview } = await open(t, { "a.lua": recipe("return m.z", "slices = 4") });
  await shows(page, grey(32));
  await page.fill("#slice", "3");
  await shows(page, grey(223));
  await reads(page, "#command", /--atlas 2/);
  await exported(page, preview);
});

test("with no recipe it shows the library, and a card opens its recipe", async (t) => {
  const { page, preview } = await open(t, {}, ["--size", "64"]);
  const names = String(execFileSync(program, ["list"])).match(/^\S+/gm);
  await eventually(async () => assert.deepEqual(await page.locator(".card b").allTextContents(), names));
  await page.waitForSelector(".card:first-child canvas[width]");
  await page.click('.card[href="#bricks"]');
  await reads(page, "#command", /^mottle render bricks --size 64 --view ball$/);
  await assertReproduced(page, preview);
  await page.click("#back");
  await page.waitForSelector("#gallery");
});
