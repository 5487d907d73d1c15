// The page: sends presses and lines to the home table, and follows what happens there.

import { Refused, get, newId, post } from "./server.js";
import { Setup } from "./setup.js";
import { View, byId } from "./view.js";
import { hush, speak } from "./voice.js";

const POLL_MS = 400;
// On AWS every poll is paid for, so a page that has been left open slows down.
const IDLE_AFTER_MS = 5 * 60_000;
const IDLE_POLL_MS = 15_000;
const OFFLINE = "The banker can't be reached. Is it still running? This page will keep trying.";
const NO_KEY = "This page needs its key. Open the link that the banker printed when it started.";

const line = byId("line");
let table;
let view;
let queue = Promise.resolve();
let typist = null; // who pressed last, until their line is sent
let floor = null;
let lastSaid = null;
let alexaListening = false;
let activeAt = Date.now();

const setup = new Setup({
  hostKey,
  say: (text) => inTurn(() => send("say", () => ({ text }), text)),
  onReply: (reply) =>
    inTurn(() => {
      announce(reply);
      return watch({ afterOwnCommand: true });
    }),
});

// The key comes in the fragment, which is never sent to a server, and then leaves the address bar.
function hostKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key) {
    localStorage.setItem("hostKey", key);
    history.replaceState(null, "", location.pathname);
  }
  return localStorage.getItem("hostKey") ?? "";
}

function showProblem(error) {
  const refused = error instanceof Refused;
  byId("problem").textContent = refused ? (error.status === 401 ? NO_KEY : error.message) : OFFLINE;
  byId("problem").hidden = false;
}

// One thing at a time, so that replies are shown in the order in which they were given.
function inTurn(task) {
  queue = queue.then(task).then(() => (byId("problem").hidden = true), showProblem);
  return queue;
}

function announce({ speech, outcome, sound }, heard) {
  view.announce(speech, outcome, heard);
  if (byId("aloud").checked) speak(speech, table.language, sound);
}

// What another device or a deadline made the banker say is shown too, but only a deadline's words are spoken.
async function watch({ afterOwnCommand = false } = {}) {
  const { reply, last_said: said, board } = await get("/harness/table", table.key);
  if (board !== table.board) await open();
  setup.show(table, reply.state);
  if (reply.speech) announce(reply);
  else if (said !== lastSaid && !afterOwnCommand) view.announce(said || table.welcome);
  if (afterOwnCommand || said !== lastSaid) activeAt = Date.now();
  lastSaid = said;
  floor = reply.floor;
  view.draw(reply);
}

async function send(route, body, heard) {
  const id = newId();
  announce(await post(`/api/tables/${table.id}/${route}`, table.key, () => ({ id, ...body() })), heard);
  await watch({ afterOwnCommand: true });
}

async function sendAsAlexa(text, player, heard) {
  const body = { id: newId(), text, player, new_session: !alexaListening };
  const { request, response } = await post("/harness/alexa", hostKey(), () => body);
  byId("alexa-request").textContent = JSON.stringify(request, null, 2);
  byId("alexa-response").textContent = JSON.stringify(response, null, 2);
  alexaListening = response.response.shouldEndSession === false;
  const ssml = new DOMParser().parseFromString(response.response.outputSpeech.ssml, "text/xml");
  announce({ speech: ssml.documentElement.textContent }, heard);
  await watch({ afterOwnCommand: true });
}

// "dog: buy Baltic" is Dog's button and then the words, as in the terminal.
function splitSpeaker(typed) {
  const [, name, words] = typed.match(/^([^:]+):\s*(.*)$/) ?? [];
  const names = (token) => [token, table.tokens[token], view.name(token)].map((each) => each.toLowerCase());
  const token = Object.keys(table.tokens).find((each) => names(each).includes(name?.trim().toLowerCase()));
  return token ? [token, words] : [typist, typed];
}

function say(event) {
  event.preventDefault();
  const typed = line.value.trim();
  if (!typed) return;
  const [player, text] = splitSpeaker(typed);
  const heard = player ? `${view.name(player)}: ${text}` : text;
  line.value = "";
  setTypist(null);
  inTurn(async () => {
    try {
      if (byId("as-alexa").checked) await sendAsAlexa(text, player, heard);
      else await send("say", () => ({ text, player }), heard);
    } catch (error) {
      line.value ||= typed;
      throw error;
    }
  });
}

function press(event) {
  const button = event.target.closest("[data-button]")?.dataset.button;
  if (!button) return;
  const pressedAt = performance.now();
  inTurn(async () => {
    await send("press", () => ({ button, age_ms: Math.round(performance.now() - pressedAt) }));
    setTypist(floor);
  });
  if (event.pointerType === "mouse") line.focus();
}

// A press gives five seconds to speak, but typing takes longer, so the page sends the player along with the line.
function setTypist(token) {
  typist = token;
  byId("line-label").textContent = token ? `Tell the banker, as ${view.name(token)}` : "Tell the banker";
}

async function open() {
  table = await post("/harness/table", hostKey());
  view = new View(table);
  typist = typist in table.tokens ? typist : null;
}

async function start() {
  await open();
  await watch();
  document.querySelector("main").hidden = false;
  document.querySelector(".buttons").addEventListener("click", press);
  byId("say").addEventListener("submit", say);
  byId("aloud").addEventListener("change", hush);
  byId("as-alexa").addEventListener("change", (event) => (byId("alexa").hidden = !event.target.checked));
  line.focus();
  addEventListener("focus", () => (activeAt = Date.now()));
  for (let polledAt = Date.now(); ; ) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    if (Date.now() - activeAt > IDLE_AFTER_MS && Date.now() - polledAt < IDLE_POLL_MS) continue;
    polledAt = Date.now();
    await inTurn(watch);
  }
}

// Opening the printed link in a tab that already shows the page changes only the fragment.
addEventListener("hashchange", () => location.reload());
start().catch(showProblem);
