// The built-in library, each recipe on a lit ball.
import { byId, element, showStatus } from "./dom.js";
import { Picture } from "./picture.js";
import { work } from "./server.js";

const SIDE = 384;

export async function showGallery(recipes) {
  const cards = recipes.map(({ name, summary }) => {
    const parts = [element("canvas"), element("b", {}, name), element("span", {}, summary)];
    return element("a", { className: "card", href: `#${name}` }, ...parts);
  });
  byId("cards").replaceChildren(...cards);
  byId("gallery").hidden = false;
  showStatus("busy", `${recipes.length} recipes`);
  for (const [index, { name }] of recipes.entries()) {
    for await (const message of work("gallery", { recipe: name, view: "ball", size: SIDE })) {
      if (message.kind === "picture") new Picture(message).paint(cards[index].firstChild);
    }
  }
  showStatus("ready");
}
