// Runs `mottle preview` on files in a scratch folder. MOTTLE is the program's path.
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const readline = require("node:readline");

const root = path.resolve(__dirname, "../..");
const program = path.resolve(process.env.MOTTLE ?? path.join(root, "build/mottle"));

// Only there to end a failing test, so it is long enough for any machine.
const PATIENCE_MS = 180_000;

class Preview {
  folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "mottle-preview-")));

  static async start(files, args) {
    const preview = new Preview();
    for (const [name, text] of Object.entries(files)) preview.write(name, text);
    await preview.launch([...args, "--port", "0"]);
    return preview;
  }

  async launch(args) {
    const options = { cwd: this.folder, stdio: ["ignore", "pipe", "pipe"] };
    this.process = spawn(program, ["preview", "--no-open", ...args], options);
    this.exited = once(this.process, "close");
    let errors = "";
    this.process.stderr.on("data", (text) => (errors += text));
    const failed = this.exited.then(() => Promise.reject(new Error(errors)));
    [this.url] = await Promise.race([once(readline.createInterface(this.process.stdout), "line"), failed]);
    this.port = new URL(this.url).port;
  }

  path(name) {
    return path.join(this.folder, name);
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), text);
  }

  /** Saves as many editors do. */
  replace(name, text) {
    this.write(`${name}.new`, text);
    fs.renameSync(this.path(`${name}.new`), this.path(name));
  }

  /** Runs a line in the shell, in a new folder, and returns the files that it made. */
  shell(line) {
    const cwd = fs.mkdtempSync(this.path("shell-"));
    const env = { ...process.env, PATH: `${path.dirname(program)}:${process.env.PATH}` };
    execFileSync("sh", ["-c", line], { cwd, env, stdio: "pipe" });
    return Object.fromEntries(fs.readdirSync(cwd).map((name) => [name, fs.readFileSync(path.join(cwd, name))]));
  }

  /** The ids of its child processes. */
  workers() {
    const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" }).trim().split("\n");
    const pairs = rows.map((row) => row.trim().split(/\s+/).map(Number));
    return pairs.filter(([, parent]) => parent === this.process.pid).map(([id]) => id);
  }

  residentKiB() {
    return Number(execFileSync("ps", ["-o", "rss=", "-p", String(this.process.pid)]));
  }

  async quit() {
    this.process.kill();
    return (await this.exited)[0];
  }

  async stop() {
    await this.quit();
    fs.rmSync(this.folder, { recursive: true });
  }
}

/** Repeats `check` until it stops throwing. */
async function eventually(check) {
  for (const limit = Date.now() + PATIENCE_MS; ; ) {
    try {
      return await check();
    } catch (problem) {
      if (Date.now() > limit) throw problem;
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
  }
}

module.exports = { PATIENCE_MS, Preview, eventually, program, root };
