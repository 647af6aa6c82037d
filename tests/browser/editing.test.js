// Saving, errors and controls, in Chromium.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const { assertReproduced, open, reads, recipe, settled, shows } = require("./page.js");
const { eventually } = require("./preview.js");

const [RED, GREEN, BLUE] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];

test("a save shows, whether it writes, renames, or touches something that the recipe uses", async (t) => {
  const { page, preview } = await open(t, { "a.lua": recipe('return m.color "#f00"') });
  await shows(page, RED);
  preview.write("a.lua", recipe('return m.color "#0f0"'));
  await shows(page, GREEN);

  preview.replace("a.lua", recipe('return m.color(require "parts.tint")'));
  await reads(page, "#error", /module "parts.tint" not found/);
  preview.write("parts/tint.lua", 'return "#00f"');
  await shows(page, BLUE);
  preview.replace("parts/tint.lua", 'return require("mottle").use "inner"');
  preview.write("inner.lua", recipe('return m.image "photo.png"'));
  for (const [hex, rgb] of [["#f00", RED], ["#0f0", GREEN]]) {
    preview.shell(`mottle render -e 'm.color "${hex}"' --size 8 -o ../photo.png`);
    await shows(page, rgb);
  }
});

test("an error shows with its line over the last good picture, until it is mended", async (t) => {
  const { page, preview } = await open(t, { "a.lua": recipe('return m.color "#f00"') });
  await shows(page, RED);
  preview.write("a.lua", recipe("local a = 1\nreturn m.perlin { frequncy = a }"));
  await reads(page, "#message", /^a\.lua:4: .*did you mean frequency/);
  await reads(page, "#excerpt .blamed", /^return m\.perlin/);
  await shows(page, RED);
  fs.rmSync(preview.path("a.lua"));
  await reads(page, "#message", /no file/);
  preview.write("a.lua", recipe('print("hello") return m.color "#00f"'));
  await shows(page, BLUE);
  await reads(page, "#log", /^hello/);
  assert.ok(await page.isHidden("#error"));
});

test("a module that hangs on the first load is watched too", async (t) => {
  const files = { "a.lua": recipe('return m.color(require "tint")'), "tint.lua": "while true do end" };
  const { page, preview } = await open(t, files);
  await eventually(() => assert.equal(preview.workers().length, 1));
  await reads(page, "#status", /Running/);
  preview.write("tint.lua", 'return "#0f0"');
  await shows(page, GREEN);
  await eventually(() => assert.deepEqual(preview.workers(), []));
});

test("each kind of control acts, and goes into the command", async (t) => {
  const body = `
    local level = m.param("level", 0.2, { min = 0, max = 1 })
    local count = m.param("count", 0, { integer = true })
    local lit = m.param("lit", false)
    local side = m.param("side", "left", { choices = { "left", "right" } })
    local tint = m.param("tint", { 0, 0, 0 })
    local word = m.param("word", "")
    local first = m.rgb(level, count / 255, lit and 1 or 0)
    local second = m.color(tint) + m.rgb(0, #word / 255, side == "right" and 1 or 0)
    return m.select(m.y:step(0.8), m.perlin {}, m.select(m.x:step(0.5), second, first))`;
  const { page, preview } = await open(t, { "it's é.lua": recipe(body) }, ["it's é.lua", "--set", "count=7"]);
  const [left, right] = [{ across: 0.25 }, { across: 0.75 }];
  const control = (name) => page.getByLabel(name, { exact: true });
  await shows(page, [51, 7, 0], left);

  const { x, y, width, height } = await control("level slider").boundingBox();
  await page.mouse.move(x + width * 0.2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.6, y + height / 2, { steps: 4 });
  await shows(page, [153, 7, 0], { ...left, within: 8 });
  await page.mouse.move(x + width, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await control("count").fill("30");
  await control("lit").check();
  await shows(page, [255, 30, 255], left);

  const word = `it's "$HOME" \`id\`; & é=%20+`;
  await control("side").selectOption("right");
  await control("tint picker").fill("#400000");
  await control("word").fill(word);
  await control("Seed").fill("9007199254740993");
  await shows(page, [64, Buffer.byteLength(word), 255], right);
  await reads(page, "#command", /--seed 9007199254740993/);
  await assertReproduced(page, preview);

  await page.click("#reset");
  await shows(page, [51, 7, 0], left);
});

test("a typed value is held in its range, and outlives a reload with the seed", async (t) => {
  const body = 'return m.rgb(m.param("level", 0, { min = 0, max = 1 }), 0, 0)';
  const { page } = await open(t, { "a.lua": recipe(body) });
  await page.getByLabel("level", { exact: true }).fill("99");
  await page.getByLabel("Seed", { exact: true }).fill("12");
  await shows(page, RED);
  await page.reload();
  await shows(page, RED);
  await reads(page, "#command", /level=1 --seed 12/);
});

test("a changed value outlives a save, unless the recipe no longer takes it", async (t) => {
  const levelled = (options, green) => recipe(`return m.rgb(m.param("level", 0, ${options}), ${green}, 0)`);
  const { page, preview } = await open(t, { "a.lua": levelled("{ min = 0, max = 1 }", 0) });
  await page.getByLabel("level slider").fill("1");
  await shows(page, RED);
  preview.write("a.lua", levelled("{ min = 0, max = 2 }", 1));
  await shows(page, [255, 255, 0]);
  preview.write("a.lua", levelled("{ min = 0, max = 0.5 }", 1));
  await shows(page, GREEN);
  assert.equal(await page.getByLabel("level", { exact: true }).inputValue(), "0");
});

test("a recipe's text stays text", async (t) => {
  const markup = "<img src=x class=injected>";
  const body = `local text = "${markup}" print(text)
    m.param("a", text, { doc = text }) m.param("b", text, { choices = { text } }) return { ["&amp;"] = m.x }`;
  const name = `${markup}.lua`;
  const { page, preview } = await open(t, { [name]: recipe(body) }, [name]);
  await settled(page);
  preview.write(name, `error "${markup}"`);
  for (const place of ["#message", "#excerpt", "#name", "#command", "#params small", "#params select"]) {
    await reads(page, place, new RegExp(markup));
  }
  await reads(page, "#outputs", /^&amp;$/);
  assert.equal(await page.locator(".injected").count(), 0);
});

test("the page says when the server has gone, and carries on when it is back", async (t) => {
  const { page, preview } = await open(t, { "a.lua": recipe('return m.color "#f00"') });
  await settled(page);
  await preview.quit();
  await reads(page, "#status", /has stopped/);
  await preview.launch(["-e", 'm.color "#00f"', "--size", "8", "--port", preview.port]);
  await shows(page, BLUE);
});
