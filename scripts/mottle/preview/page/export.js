// The command that reproduces the picture, and the download of its file.
import { byId, element, sleep } from "./dom.js";
import { showOutcome } from "./report.js";
import { work } from "./server.js";

export async function copyCommand() {
  await navigator.clipboard.writeText(byId("command").textContent);
  byId("copy").textContent = "Copied";
  await sleep(1200);
  byId("copy").textContent = "Copy";
}

function save({ name, data }) {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function download(query) {
  byId("download").disabled = true;
  try {
    for await (const message of work("download", { ...query, task: "file" })) {
      if (message.kind === "file") save(message);
      if (message.error !== undefined) showOutcome(message);
    }
  } finally {
    byId("download").disabled = false;
  }
}
