// Elements are only ever built this way, never from markup, so that a recipe's text stays text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** `state` is "ready", "busy", "failed" or "offline". */
export function showStatus(state, text) {
  document.body.dataset.state = state;
  if (text !== undefined) byId("status").textContent = text;
}
