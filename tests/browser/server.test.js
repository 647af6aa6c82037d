// The server alone: who it answers, what it serves, and what becomes of its workers.
const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const { test } = require("node:test");
const { Preview, eventually, program } = require("./preview.js");

const recipe = (body) => `local m = require "mottle"\nm.canvas { size = 8 }\n${body}`;

async function start(t, files, args = ["a.lua"]) {
  const preview = await Preview.start(files, args);
  t.after(() => preview.stop());
  return preview;
}

function request(preview, path, options) {
  return new Promise((resolve, reject) => {
    const sent = http.request({ host: "127.0.0.1", port: preview.port, path, ...options }, async (response) => {
      resolve({ status: response.statusCode, headers: response.headers, body: Buffer.concat(await response.toArray()) });
    });
    sent.on("error", reject).end();
  });
}

const json = async (preview, path) => JSON.parse((await request(preview, path)).body);

let serial = 0;

/** The first picture's values, and the outcome. */
async function render(preview, query = {}) {
  const job = `lane=test&serial=${++serial}`;
  const { body } = await request(preview, `/render?${job}&${new URLSearchParams(query)}`, { method: "POST" });
  const header = body.indexOf('"kind":"picture"');
  const pixels = body.indexOf("\n", header) + 1;
  return { first: header < 0 ? undefined : body.readFloatLE(pixels), ...(await json(preview, `/outcome?${job}`)) };
}

test("it listens on 127.0.0.1 alone", { skip: process.platform !== "linux" }, async (t) => {
  const { port } = await start(t, {}, []);
  const hex = Number(port).toString(16).toUpperCase().padStart(4, "0");
  const tables = ["tcp", "tcp6"].map((name) => `/proc/net/${name}`).filter(fs.existsSync);
  const rows = tables.flatMap((table) => fs.readFileSync(table, "utf8").split("\n"));
  const listening = rows.map((row) => row.trim().split(/ +/)).filter((row) => row[3] === "0A" && row[1].endsWith(hex));
  assert.deepEqual(listening.map((row) => row[1]), [`0100007F:${hex}`]);
});

test("other hosts, origins and sites are refused on every route", async (t) => {
  const preview = await start(t, { "a.lua": recipe("return m.x") });
  const own = `localhost:${preview.port}`;
  const strangers = [
    { Host: `example.test:${preview.port}` },
    { Host: `localhost.example.test:${preview.port}` },
    { Host: "127.0.0.1" },
    { Origin: "http://example.test" },
    { Origin: "http://127.0.0.1:1" },
    { Origin: "null" },
    { "Sec-Fetch-Site": "cross-site" },
    { "Sec-Fetch-Site": "same-site" },
  ];
  for (const route of ["GET /", "GET /main.js", "GET /session", "GET /changes", "GET /outcome", "POST /render"]) {
    const [method, path] = route.split(" ");
    for (const headers of strangers) {
      assert.equal((await request(preview, path, { method, headers })).status, 403, route + JSON.stringify(headers));
    }
    const answer = await request(preview, path, { method, headers: { Host: own, Origin: `http://${own}` } });
    assert.equal(answer.status, 200, route);
    assert.match(answer.headers["content-security-policy"], /default-src 'self'.*frame-ancestors 'none'/);
  }
  assert.equal((await request(preview, "/render")).status, 404);
});

test("it serves no file but its own", async (t) => {
  const preview = await start(t, { "a.lua": recipe("return m.x"), "notes.html": "private" });
  const paths = ["/a.lua", "/notes.html", preview.path("notes.html"), "/../server.lua", "/%2e%2e/server.lua", "/page/"];
  for (const path of paths) assert.equal((await request(preview, path)).status, 404, path);
  assert.equal((await request(preview, "/new.html", { method: "PUT" })).status, 405);
});

test("a page cannot name a file, a folder or another recipe", async (t) => {
  const files = {
    "in/a.lua": recipe('return m.image(m.param("photo", "none.png"))'),
    "out/b.lua": recipe("return m.vec(1)"),
  };
  const preview = await start(t, files, ["in/a.lua"]);
  const photo = preview.path("out/photo.png");
  execFileSync(program, ["render", "-q", "-e", "m.vec(1)", "--size", "4", "-o", photo]);
  const extras = { path: preview.path("out"), set: `photo=${photo}`, recipe: "out/b.lua", eval: "1", output: "x.png" };
  assert.match((await render(preview, { "set.photo": photo, ...extras })).error, /outside the sandbox/);
  fs.copyFileSync(photo, preview.path("in/near.png"));
  assert.equal((await render(preview, { "set.photo": "near.png" })).first, 1);

  const allowed = await start(t, files, ["in/a.lua", "--set", `photo=${photo}`]);
  assert.equal((await render(allowed)).first, 1);
  const gallery = await start(t, files, []);
  assert.equal((await request(gallery, "/render?recipe=out/b.lua", { method: "POST" })).status, 400);
});

test("an error cannot quote a file that the recipe may not read", async (t) => {
  const preview = await start(t, { "in/a.lua": "", "secret.lua": "private" }, ["in/a.lua"]);
  for (const label of [preview.path("secret.lua"), "...secret.lua", "../secret.lua"]) {
    preview.write("in/a.lua", `pcall(require, "../secret") error("${label}:1: look", 0)`);
    const outcome = await render(preview);
    assert.match(outcome.error, /look/);
    assert.equal(outcome.excerpt, undefined);
  }
});

test("an error keeps its line under a long path", async (t) => {
  const name = `${"long folder é/".repeat(8)}a.lua`;
  const preview = await start(t, { [name]: "local a\r\nreturn a.b\r\n" }, [name]);
  const { error, excerpt } = await render(preview);
  assert.match(error, /^a\.lua:2: attempt to index/);
  assert.deepEqual(excerpt[1], { number: 2, text: "return a.b", blamed: true });
});

test("bad values get a message", async (t) => {
  const preview = await start(t, { "a.lua": recipe("return m.vec(0.5)") });
  for (const query of [{ size: "0" }, { seed: "x" }, { region: "1,2" }, { task: "" }, { view: "--help" }]) {
    assert.match((await render(preview, query)).error, /must be/);
  }
  assert.equal((await request(preview, "/render?set.a=%00", { method: "POST" })).status, 400);
  assert.equal((await render(preview, { only: "gone", view: "ball", frame: 9, "set.gone": 1 })).first, 0.5);
});

test("a newer request ends a hung worker, and an older one cannot end a newer", async (t) => {
  const preview = await start(t, { "a.lua": recipe('while m.param("hang", false) do while true do end end return m.vec(1)') });
  const hung = render(preview, { "set.hang": "true" });
  await eventually(() => assert.equal(preview.workers().length, 1));
  assert.equal((await request(preview, "/render?lane=test&serial=0", { method: "POST" })).status, 409);
  assert.equal((await render(preview)).first, 1);
  assert.equal((await hung).error, undefined);
  await eventually(() => assert.deepEqual(preview.workers(), []));
});

test("a crash and a passed limit are errors, and stopping leaves no worker", async (t) => {
  const preview = await start(t, { "a.lua": "while true do end" });
  const worker = () => eventually(() => preview.workers()[0] ?? assert.fail("no worker"));
  const crashed = render(preview);
  process.kill(await worker(), "SIGKILL");
  assert.match((await crashed).error, /the renderer stopped/);

  render(preview).catch(() => {});
  const last = await worker();
  assert.equal(await preview.quit(), 0);
  assert.throws(() => process.kill(last, 0), /ESRCH/);

  const limited = await start(t, { "a.lua": "while true do end" }, ["a.lua", "--time-limit", "0.1"]);
  assert.match((await render(limited)).error, /time limit/);
});

test("a taken port, a missing recipe and a wrong flag fail at once", async (t) => {
  const { port, folder } = await start(t, {}, []);
  const cases = [
    [["--port", port], 1, /cannot listen on port/],
    [["--port", "0", "nothing.lua"], 1, /no file or built-in recipe/],
    [["--port", "65536"], 2, /--port must be/],
    [["--port", "0", "--set", "a=1"], 2, /--set needs a recipe/],
  ];
  for (const [args, status, message] of cases) {
    const result = spawnSync(program, ["preview", "--no-open", ...args], { cwd: folder, encoding: "utf8" });
    assert.equal(result.status, status);
    assert.match(result.stderr, message);
  }
});

test("memory stays flat over 1,000 reloads", { skip: Boolean(process.env.MOTTLE_SANITIZE) }, async (t) => {
  const preview = await start(t, { "a.lua": recipe("return m.vec(0)") });
  await render(preview);
  let { revision } = await json(preview, "/session");
  let settled;
  for (let reload = 1; reload <= 1000; reload++) {
    const fails = reload % 10 === 0;
    preview.replace("a.lua", recipe(`print(${reload}) return m.vec(${reload})${fails ? ".nothing" : ""}`));
    const before = revision;
    ({ revision } = await json(preview, `/changes?after=${revision}`));
    assert.equal(revision, before + 1);
    assert.equal((await render(preview)).first, fails ? undefined : reload);
    if (reload === 200) settled = preview.residentKiB();
  }
  const grown = preview.residentKiB() - settled;
  assert.ok(grown < 512, `grew by ${grown} KiB from ${settled}`);
  assert.deepEqual(preview.workers(), []);
});
