// Says a JSON array of sentences to the skill through virtual-alexa, and prints the responses.
// Usage: node speak.js MODEL URL < sentences.json. A null opens the skill.
import { readFileSync } from "node:fs";
import va from "virtual-alexa";

const [model, url] = process.argv.slice(2);
const alexa = va.VirtualAlexa.Builder().interactionModelFile(model).skillURL(url).create();
const responses = [];
for (const sentence of JSON.parse(readFileSync(0, "utf8"))) {
  responses.push((sentence === null ? await alexa.launch() : await alexa.utter(sentence)).response);
}
console.log(JSON.stringify(responses));
