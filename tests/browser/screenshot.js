// Retakes the manual's picture of the preview: node tests/browser/screenshot.js
const path = require("node:path");
const { launch } = require("./chromium.js");
const { Preview, root } = require("./preview.js");

async function main() {
  const [browser, preview] = await Promise.all([launch(), Preview.start({}, [])]);
  try {
    const page = await browser.newPage({ viewport: { width: 1200, height: 760 } });
    await page.goto(`${preview.url}#bricks`);
    await page.waitForSelector("body[data-state=ready] #pixels:has-text('1024')");
    await page.mouse.move(450, 380);
    await page.screenshot({ path: path.join(root, "docs/preview.jpg"), quality: 90 });
  } finally {
    await browser.close();
    await preview.stop();
  }
}

main();
