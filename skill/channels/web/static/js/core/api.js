// Calls to the banker, and the keys that this browser keeps.

/** @import { Access, Reply } from "../types.js" */

const TIMEOUT_MS = 5000;
const RECORDING_TIMEOUT_MS = 30_000;
const LONGEST_PAUSE_MS = 2000;
const TRIES = 4;

/** Tells this page from every other, so that the banker can name the one that speaks. */
export const PAGE = newId();

export class Refused extends Error {
  /**
   * @param {number} status
   * @param {string} detail
   * @param {string | null} language that of the detail, if it is not English
   * @param {string | null} reason an id to translate by, where the status is not enough
   */
  constructor(status, detail, language, reason = null) {
    super(detail);
    this.status = status;
    this.language = language ?? "en";
    this.reason = reason;
  }
}

/** Makes a random id. `crypto.randomUUID` is missing on plain HTTP. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} name
 * @returns {any}
 */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // Storage is turned off, so the page lasts only until it is reloaded.
  }
}

/** @returns {Access | null} */
export function savedTable() {
  return recall("screen") ?? recall("seat");
}

/**
 * Calls one of the page's private routes at a table.
 * @param {Access} table
 * @param {string} route
 * @param {object} [body]
 */
export function call(table, route, body) {
  return request(`/harness/tables/${encodeURIComponent(table.id)}/${route}`, table.key, body);
}

/**
 * Like `call`, for a request that must go out even if the page is closing, and whose answer does not matter.
 * @param {Access} table
 * @param {string} route
 * @param {object} body
 */
export function tellOnLeaving(table, route, body) {
  const options = { method: "POST", body: JSON.stringify(body), keepalive: true };
  respond(`/harness/tables/${encodeURIComponent(table.id)}/${route}`, table.key, options).catch(() => {});
}

/**
 * A signal that fires after a time, or with `sooner`. Safari has `AbortSignal.any` only from 17.4.
 * @param {number} ms
 * @param {AbortSignal} [sooner]
 */
export function deadline(ms, sooner) {
  const ending = new AbortController();
  if (sooner?.aborted) ending.abort();
  sooner?.addEventListener("abort", () => ending.abort(), { signal: ending.signal });
  setTimeout(() => ending.abort(), ms);
  return ending.signal;
}

/**
 * Sends a GET, or with a body a POST, and returns the JSON, or null if there is none.
 * @param {string} path
 * @param {string} key
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function request(path, key, body, timeout = TIMEOUT_MS) {
  const content = body instanceof Blob ? body : JSON.stringify(body);
  const options = { method: body ? "POST" : "GET", body: content, signal: deadline(timeout) };
  const response = await respond(path, key, options);
  return response.status === 204 ? null : response.json();
}

/**
 * @param {string} path
 * @param {string} key
 * @param {RequestInit & { headers?: Record<string, string> }} options
 */
export async function respond(path, key, options = {}) {
  const headers = { Authorization: `Bearer ${key}`, "Banker-Page": PAGE, ...options.headers };
  // Through its cache, Firefox would hold a second tab's stream back until the first one's had ended.
  const response = await fetch(path, { ...options, headers, cache: "no-store" });
  if (response.ok) return response;
  const [language, reason] = ["Content-Language", "Banker-Reason"].map((name) => response.headers.get(name));
  const { detail } = await response.json();
  // Without a detail it is not the banker's answer, but that of a busy gateway in front of it.
  throw detail ? new Refused(response.status, detail, language, reason) : new Error(`HTTP ${response.status}`);
}

/**
 * Whether the same request would only fail again.
 * @param {unknown} error
 */
export function isFinal(error) {
  return error instanceof Refused && error.status <= 501;
}

/**
 * Sends a command under one id until it is answered, so that it is never applied twice.
 * One that states its age is never given up: the banker either has it already, or turns it down as late.
 * @param {string} path
 * @param {string} key
 * @param {object} body
 * @param {{ aged?: boolean }} options
 */
export function command(path, key, body, { aged = false } = {}) {
  const id = newId();
  const [clock, stopwatch] = [Date.now(), performance.now()];
  return keepTrying(aged ? Infinity : TRIES, () => {
    // The stopwatch stands still in a locked phone, and the clock may be set back.
    const age = Math.round(Math.max(Date.now() - clock, performance.now() - stopwatch));
    return request(path, key, { id, ...body, ...(aged && { age_ms: age }) });
  });
}

/**
 * Sends a recording under one id until it is answered. Gives null if it was overheard, and not for the banker.
 * @param {Access} table
 * @param {Blob} wav
 * @param {Record<string, string | boolean | null>} details for the query, which leaves out null
 * @param {number} endedAt by `performance.now`
 * @returns {Promise<Reply | null>}
 */
export function sendRecording(table, wav, details, endedAt = performance.now()) {
  const query = new URLSearchParams({ id: newId() });
  for (const [name, value] of Object.entries(details)) if (value !== null) query.set(name, String(value));
  const path = `/api/tables/${encodeURIComponent(table.id)}/listen`;
  return keepTrying(TRIES, () => {
    query.set("age_ms", String(Math.round(performance.now() - endedAt)));
    return request(`${path}?${query}`, table.key, wav, RECORDING_TIMEOUT_MS);
  });
}

/**
 * @param {number} most
 * @param {() => Promise<any>} send
 */
async function keepTrying(most, send) {
  for (let tries = 1; ; tries += 1) {
    try {
      return await send();
    } catch (error) {
      if (isFinal(error) || tries === most) throw error;
      await new Promise((resume) => setTimeout(resume, Math.min(200 * tries, LONGEST_PAUSE_MS)));
    }
  }
}
