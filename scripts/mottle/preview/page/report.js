// Errors over the last good picture, and what the recipe printed.
import { byId, element, showStatus } from "./dom.js";

// While an editor saves, the file can be empty or gone for a moment. That is no error to show.
const SETTLING_MS = 120;
let pending;

function showError({ error, excerpt = [] }) {
  const lines = excerpt.map(({ number, text, blamed }) => {
    const line = element("div", { className: blamed ? "blamed" : "" }, text);
    line.dataset.number = number;
    return line;
  });
  byId("message").textContent = error;
  byId("excerpt").replaceChildren(...lines);
  byId("error").hidden = false;
  showStatus("failed", "Error");
}

export function dropPendingError() {
  clearTimeout(pending);
}

export function clearError() {
  dropPendingError();
  byId("error").hidden = true;
}

export function showOutcome(outcome) {
  byId("log").textContent = outcome.printed ?? "";
  byId("printed").hidden = !outcome.printed;
  if (outcome.error !== undefined) pending = setTimeout(() => showError(outcome), SETTLING_MS);
}

export function showNotice(text) {
  byId("notice").textContent = text ?? "";
  byId("notice").hidden = !text;
}
