// Opens the table that this browser has a key to, and shows the view for that key.

import { accessFromLink, keepAsSeat, knownAccess } from "./core/access.js";
import { Refused } from "./core/api.js";
import { fill } from "./core/dom.js";
import { showProblem } from "./core/problem.js";
import { Table } from "./core/table.js";
import { keepAwake } from "./core/wake-lock.js";
import { t } from "./core/words.js";
import { phoneView } from "./game/phone.js";
import { screenView } from "./game/screen.js";
import { entryView } from "./lobby/entry.js";

const RETRY_MS = 2000;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @param {unknown} error */
const isWrongKey = (error) => error instanceof Refused && error.status === 401;

async function open() {
  for (const access of await knownAccess()) {
    try {
      return await Table.open(access);
    } catch (error) {
      if (!isWrongKey(error)) throw error;
    }
  }
  return null;
}

async function start() {
  const table = await open();
  showProblem(sessionStorage.getItem("shut-out") && t("page.shut_out"));
  sessionStorage.removeItem("shut-out");
  if (table === null) {
    fill(main, entryView());
    return;
  }
  table.addEventListener("shut-out", () => {
    sessionStorage.setItem("shut-out", "yes");
    location.reload();
  });
  if (table.panel.role === "phone") keepAsSeat(table.access);
  const isShared = ["host", "screen"].includes(table.panel.role);
  fill(main, isShared ? screenView(table) : phoneView(table));
  if (isShared) keepAwake();
  table.follow();
}

/** @param {unknown} error */
function retry(error) {
  showProblem(error, { lasting: true });
  setTimeout(() => start().catch(retry), RETRY_MS);
}

// Opening a link in a tab that already shows the page changes only the fragment.
addEventListener("hashchange", () => location.reload());
const fault = await accessFromLink().catch((error) => error);
await start().catch(retry);
if (fault) showProblem(fault);
