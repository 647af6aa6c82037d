// Starts the system's Chromium: the one that CHROMIUM names, or the first on PATH.
const fs = require("node:fs");
const path = require("node:path");
const { chromium } = require("playwright-core");

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const candidates = process.env.PATH.split(":").flatMap((folder) => names.map((name) => path.join(folder, name)));
  const found = process.env.CHROMIUM ?? candidates.find((candidate) => fs.existsSync(candidate));
  if (!found) throw new Error("Chromium is not on PATH; install it, or set CHROMIUM to its path");
  return found;
}

const OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

// In the plain C locale, Chromium drops a download's name if it has an accent.
const env = { ...process.env, LC_ALL: "C.UTF-8" };

exports.launch = () => chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", ...OFFLINE], env });
