// Prints each error that the Khronos validator finds in the files named, and then their number.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

/** @type {string[]} */
const paths = process.argv.slice(2);
let errors = 0;
for (const path of paths) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
  errors += issues.numErrors;
  for (const { severity, code, pointer, message } of issues.messages) {
    if (severity === 0) console.log(`${path}: ${code} at ${pointer}: ${message}`);
  }
}
console.log(`${paths.length} files, ${errors} errors`);
