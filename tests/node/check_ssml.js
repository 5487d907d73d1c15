// Reads a JSON array of SSML strings, and prints those that ssml-check-core faults.
import { readFileSync } from "node:fs";
import ssmlCheck from "ssml-check-core";

const faults = [];
for (const ssml of JSON.parse(readFileSync(0, "utf8"))) {
  const errors = await ssmlCheck.check(ssml, { platform: "amazon" });
  if (errors) faults.push({ ssml, errors });
}
console.log(JSON.stringify(faults));
