// Talks to the server. Its routes are described in server.lua, and the messages in worker.lua.
import { showStatus, sleep } from "./dom.js";

const PAGE = crypto.randomUUID();
const NEWLINE = 10;
let serial = 0;

async function ask(path, query, options) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const response = await fetch(`${path}?${new URLSearchParams(given)}`, options);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const getSession = async () => (await ask("session", {})).json();

/** Yields each line of JSON, with the bytes that it announces as its `data`. */
async function* readMessages(body) {
  const reader = body.getReader();
  let chunk = new Uint8Array(0);
  async function take(countOf) {
    if (chunk.length === 0) chunk = (await reader.read()).value;
    const taken = chunk?.subarray(0, countOf(chunk));
    chunk = chunk?.subarray(taken.length);
    return taken;
  }
  for (;;) {
    const decoder = new TextDecoder();
    let line = "";
    while (!line.endsWith("\n")) {
      const part = await take((bytes) => bytes.indexOf(NEWLINE) + 1 || bytes.length);
      if (!part) return;
      line += decoder.decode(part, { stream: true });
    }
    const message = JSON.parse(line);
    message.data = new Uint8Array(message.bytes ?? 0);
    for (let filled = 0; filled < message.data.length; ) {
      const part = await take(() => message.data.length - filled);
      if (!part) return;
      message.data.set(part, filled);
      filled += part.length;
    }
    yield message;
  }
}

/** Yields a worker's messages and then its "outcome". It ends any earlier worker of the same lane. */
export async function* work(lane, query, signal) {
  const job = { lane: `${PAGE} ${lane}`, serial: ++serial };
  const response = await ask("render", { ...query, ...job }, { method: "POST", signal });
  for await (const message of readMessages(response.body)) {
    signal?.throwIfAborted();
    yield message;
  }
  const outcome = await (await ask("outcome", job, { signal })).json();
  signal?.throwIfAborted();
  yield { kind: "outcome", ...outcome };
}

/** Calls `changed` after each save. A hidden page rests, as browsers allow few connections to a server. */
export async function watchFiles({ started, revision }, changed) {
  for (let offline = false; ; ) {
    if (document.hidden) await new Promise((resolve) => addEventListener("visibilitychange", resolve, { once: true }));
    try {
      const now = await (await ask("changes", { after: offline ? undefined : revision })).json();
      if (now.started !== started) return location.reload();
      if (now.revision !== revision || offline) changed();
      revision = now.revision;
      offline = false;
    } catch {
      offline = true;
      showStatus("offline", "mottle preview has stopped");
      await sleep(1000);
    }
  }
}
