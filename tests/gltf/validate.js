// Usage: node validate.js MODEL.gltf
// Prints the validator's errors and warnings, then "IMAGE WIDTH HEIGHT" for each image it read.
const fs = require("fs");
const path = require("path");
const validator = require("gltf-validator");

const model = process.argv[2];
const read = (file) => new Uint8Array(fs.readFileSync(file));
const beside = async (uri) => read(path.join(path.dirname(model), decodeURIComponent(uri)));

validator.validateBytes(read(model), { externalResourceFunction: beside }).then((report) => {
  const problems = report.issues.messages.filter((message) => message.severity <= 1);
  for (const problem of problems) console.error(problem.code, problem.pointer, problem.message);
  for (const { uri, image } of report.info.resources) {
    if (image) console.log(decodeURIComponent(uri), image.width, image.height);
  }
  process.exitCode = problems.length > 0 ? 1 : 0;
});
