// Opens the gallery or one recipe.
import { byId } from "./dom.js";
import { showGallery } from "./gallery.js";
import { getSession, watchFiles } from "./server.js";
import { Studio } from "./studio.js";

const session = await getSession();
const builtin = session.gallery?.find(({ name }) => `#${name}` === location.hash)?.name;
const name = session.name ?? builtin;

addEventListener("hashchange", () => location.reload());
byId("name").textContent = name ?? "Library";
byId("back").hidden = !builtin;
document.title = `${name ?? "Library"} · mottle`;

if (name) {
  const studio = new Studio({ ...session, builtin, memory: JSON.stringify([name, session.seed]) });
  watchFiles(session, () => studio.renderer.now());
} else {
  watchFiles(session, () => {});
  showGallery(session.gallery);
}
