// Where the page's key comes from. It arrives in a link's fragment, which is never sent to a server.

/** @import { Access } from "../types.js" */

import { call, command, newId, Refused, recall, remember, request } from "./api.js";
import { insist } from "./problem.js";
import { t } from "./words.js";

// One browser can be both the shared screen and a seat, in two tabs.
const SLOT = location.pathname === "/seat" ? "seat" : "screen";
// The same for every try, so that a code whose answer was lost still works here.
const PAIRING_ID = newId();

/** @returns {string} */
export function hostKey() {
  return recall("host") ?? "";
}

/** Keeps what the link gives, and takes it out of the address bar. */
export async function accessFromLink() {
  const given = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  const [key, join, code] = ["key", "join", "code"].map((name) => given.get(name));
  if (key) remember("host", key);
  if (code) await insist(() => pair(code));
  if (join) {
    const access = { id: join.slice(0, join.lastIndexOf(".")), key: join.slice(join.lastIndexOf(".") + 1) };
    const { role } = await insist(() => call(access, "panel"));
    remember(role === "guest" ? "invitation" : SLOT, access);
    if (recall(SLOT)?.id !== access.id) remember(SLOT, null);
  }
}

/** @param {string} code */
export async function pair(code) {
  const { id, key } = await command("/api/pair", "", { id: PAIRING_ID, code, press_only: false }).catch((error) => {
    if (error.status !== 409) throw error;
    throw new Refused(409, t("page.button_code"), document.documentElement.lang);
  });
  remember(SLOT, { id, key });
  if (SLOT === "screen") remember("host", null);
}

/**
 * Lists the tables and keys that this browser could use, the most privileged first.
 * @returns {Promise<Access[]>}
 */
export async function knownAccess() {
  if (SLOT === "screen" && hostKey()) {
    try {
      const home = await request("/harness/table", hostKey(), {});
      remember(SLOT, home);
      return [home];
    } catch (error) {
      if (!(error instanceof Refused && error.status === 401)) throw error;
    }
  }
  return [recall(SLOT), recall("seat"), recall("invitation")].filter(Boolean);
}

/**
 * Moves a phone's key to the seat's place, where the QR code's page looks. A typed code may have left it in the other.
 * @param {Access} access
 */
export function keepAsSeat(access) {
  if (recall("screen")?.key !== access.key) return;
  remember("seat", access);
  remember("screen", null);
}

/**
 * Returns this phone's own key, saving a new one before it asks for a seat, so a lost answer cannot lose the seat.
 * @param {string} id
 * @returns {Access}
 */
export function ownAccess(id) {
  const kept = recall("seat");
  const access = kept?.id === id ? kept : { id, key: newId() };
  remember("seat", access);
  return access;
}

/**
 * Builds this page's HTTPS link. It carries the key, since HTTP and HTTPS do not share the browser's storage.
 * @param {Access} access
 * @param {boolean} isHost
 */
export function secureLink(access, isHost) {
  const fragment = new URLSearchParams(isHost ? { key: hostKey() } : { join: `${access.id}.${access.key}` });
  return `https://${location.host}${location.pathname}#${fragment}`;
}
