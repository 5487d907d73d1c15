// One table as this page knows it, and the commands that the page sends there.

/** @import { Access, Board, BooksPage, Offer, Panel, Reply, SpeechStatus } from "../types.js" */

import { call, command, PAGE, Refused, sendRecording } from "./api.js";
import { insist, showProblem } from "./problem.js";
import { Stream } from "./stream.js";
import { money, nameOf, useWords } from "./words.js";

const DOUBLE_TAP_MS = 400;
const LOCK_MS = 800;
const SPEECH_POLL_MS = 3000;

/** Fires "change" for any change, "speech" with each new reply and its entry, and "speechstatus" when that changes. */
export class Table extends EventTarget {
  online = true;
  busy = false; // a tap is on its way, or has only just been made
  /** @type {string | null} the seat that a shared screen acts for */
  acting = null;
  /** @type {SpeechStatus} */
  speechStatus = { hears: false, speaks: false, step: null };
  talking = false; // into this page's microphone
  /** @type {string | null} what the banker made of the last recording, if that is what it last answered */
  heard = null;
  /** @type {string | null} what the banker made of this page's last recording */
  heardHere = null;
  /** @type {BooksPage | null} the latest moves when the page opened */
  openingBooks = null;
  /** @type {Promise<void> | null} */
  #refreshing = null;
  #outdated = false;
  #lockTimer = 0;

  /** @param {Access} access */
  static async open(access) {
    const { board, panel, books, words } = await call(access, `opening?language=${document.documentElement.lang}`);
    if (words) useWords(words);
    const table = new Table(access, board, panel);
    table.openingBooks = books;
    if (board.at_home) await table.#pollSpeechStatus();
    return table;
  }

  /**
   * @param {Access} access
   * @param {Board} board
   * @param {Panel} panel
   */
  constructor(access, board, panel) {
    super();
    this.access = access;
    this.board = board;
    this.panel = panel;
    this.panelAt = Date.now();
    this.number = panel.number;
    this.reply = panel.reply;
    this.replyAt = Date.now();
    const isOldNews = panel.question !== null && !panel.last_said.endsWith(panel.question);
    this.said = { speech: isOldNews ? "" : panel.last_said, outcome: "answered", prompt: panel.question };
  }

  follow() {
    this.stream = new Stream(this.access, this.number, {
      onEvents: (events) => this.#onEvents(events),
      onConnection: (error) => this.#onConnection(error),
      isNeeded: () => this.panel.speaking_page === PAGE,
    });
  }

  get state() {
    return this.reply.state;
  }

  /** Milliseconds for which somebody may still be talking after a press, into this page or another. */
  get hushedFor() {
    return this.talking ? Infinity : this.replyAt + (this.reply.hushed_for ?? 0) * 1000 - Date.now();
  }

  /** Whether buttons should wait. */
  get blocked() {
    return this.busy || !this.online;
  }

  /** Like `blocked`, and also just after the buttons change, so that a finger on its way down hits no new one. */
  get locked() {
    return this.blocked || this.#lockTimer !== 0;
  }

  lockBriefly() {
    clearTimeout(this.#lockTimer);
    this.#lockTimer = setTimeout(() => {
      this.#lockTimer = 0;
      this.#changed();
    }, LOCK_MS);
  }

  /** @param {string} token */
  name(token) {
    return nameOf(this.board, this.state, token);
  }

  /** @param {number} amount */
  money(amount) {
    return money(this.board, amount);
  }

  /** @param {string | null} id */
  space(id) {
    return this.board.spaces.find((space) => space.id === id);
  }

  /**
   * Draws now, and after every change until `signal` ends it.
   * @param {() => void} draw
   * @param {AbortSignal} [signal]
   */
  watch(draw, signal) {
    this.addEventListener("change", draw, { signal });
    draw();
  }

  /**
   * Fetches one of the table's routes now, and again after each new entry until `closed`.
   * @param {string} route
   * @param {AbortSignal} closed
   * @param {(answer: any) => void} take
   */
  keepFetching(route, closed, take) {
    let asked = -1;
    this.watch(async () => {
      const { number, online } = this;
      if (number === asked || !online) return;
      asked = number;
      const answer = await insist(() => call(this.access, route)).catch(showProblem);
      if (answer && asked === number && !closed.aborted) take(answer);
    }, closed);
  }

  /** @param {string | null} player */
  actFor(player) {
    if (player === this.acting) return;
    this.acting = player;
    this.panel = { ...this.panel, player, offers: [] };
    this.#changed();
    this.refresh();
  }

  /**
   * @param {Offer} offer
   * @param {string[][]} entered
   * @param {string | null} player
   */
  tap(offer, entered = [], player = this.panel.player) {
    return this.#sendExclusively(() => this.#send("/harness", "tap", { offer: offer.id, entered, player }, true));
  }

  /**
   * Presses a button without waiting for other presses, since several players may share a screen.
   * @param {string} button
   */
  press(button) {
    return this.#send("/api", "press", { button }, true).catch(showProblem);
  }

  /**
   * @param {string} text
   * @param {string | null} player
   */
  say(text, player) {
    return this.#send("/api", "say", { text, player }, false);
  }

  /**
   * @param {string} token
   * @param {string} name
   * @param {string} [key] the phone's own
   */
  sit(token, name, key) {
    return this.#send("/harness", "sit", { token, name, key }, false);
  }

  /**
   * Sends the form for taking over a paper game.
   * @param {object} position
   */
  enter(position) {
    return this.#send("/harness", "position", position, false);
  }

  /**
   * @param {Blob} wav
   * @param {string | null} player
   */
  async listen(wav, player) {
    this.heardHere = null;
    this.heardHere = (await sendRecording(this.access, wav, { player }))?.heard ?? null;
  }

  /** @param {boolean} talking */
  setTalking(talking) {
    this.talking = talking;
    this.#changed();
  }

  async refreshSpeechStatus() {
    /** @type {SpeechStatus} */
    const speechStatus = await call(this.access, "senses").catch(() => this.speechStatus);
    const { hears, speaks, step } = this.speechStatus;
    if (speechStatus.hears === hears && speechStatus.speaks === speaks && speechStatus.step === step) return;
    this.speechStatus = speechStatus;
    this.dispatchEvent(new Event("speechstatus"));
    this.#changed();
  }

  /** Polls, because speech belongs to the server, and no event of the table reports a change in it. */
  async #pollSpeechStatus() {
    if (!document.hidden) await this.refreshSpeechStatus();
    setTimeout(() => this.#pollSpeechStatus(), SPEECH_POLL_MS);
  }

  /** Fetches the panel again. However often it is called, one request is under way at a time. */
  refresh() {
    this.#outdated = true;
    this.#refreshing ??= this.#fetchPanel().finally(() => {
      this.#refreshing = null;
    });
    return this.#refreshing;
  }

  async #fetchPanel() {
    try {
      while (this.#outdated) {
        this.#outdated = false;
        const { acting } = this;
        const panel = await call(this.access, acting ? `panel?player=${acting}` : "panel");
        if (panel.language !== this.board.language) return location.reload();
        if (panel.board !== this.board.key) this.board = await call(this.access, "board");
        if (acting !== this.acting) continue;
        [this.panel, this.panelAt] = [panel, Date.now()];
        this.#show(panel.number, panel.reply);
        this.#changed();
      }
    } catch (error) {
      this.#onConnection(error);
      setTimeout(() => this.refresh(), 2000);
    }
  }

  /** @param {[number, Reply][]} events */
  #onEvents(events) {
    if (events[0][0] < this.number && events[0][1].version < this.reply.version && !events[0][1].speech) {
      this.number = 0; // the table was restored from an older copy
    }
    for (const [number, reply] of events) {
      if (reply.speech) this.#note(reply);
      this.#show(number, reply);
    }
    const spoken = events.findLast(([, reply]) => reply.speech);
    if (spoken) this.dispatchEvent(new CustomEvent("speech", { detail: spoken }));
    this.#changed();
    this.refresh();
  }

  /**
   * Takes a reply as the news. The answer to one player's slip is none on the others' phones, and a shared screen
   * says whose it was.
   * @param {Reply} reply
   */
  #note(reply) {
    const { only_for: token, speech } = reply;
    const isPhone = this.panel.role === "phone";
    if (token && isPhone && token !== this.panel.player) return;
    const name = token && !isPhone && token in this.state.players ? this.name(token) : "";
    this.said = { ...reply, speech: speech.includes(name) ? speech : `${name}: ${speech}` };
    this.heard = reply.heard;
  }

  /**
   * Takes a reply as the current one, unless it is older, or of a box whose board has not been fetched yet.
   * @param {number} number
   * @param {Reply} reply
   */
  #show(number, reply) {
    if (number < this.number || reply.state.edition !== this.board.edition) return;
    [this.number, this.reply, this.replyAt] = [number, reply, Date.now()];
  }

  /** @param {unknown} error */
  #onConnection(error) {
    if (error instanceof Refused && error.status === 401) this.dispatchEvent(new Event("shut-out"));
    else if (error || !this.online) showProblem(error, { lasting: true });
    if (this.online === !error) return;
    this.online = !error;
    if (this.online) this.refresh();
    this.#changed();
  }

  /**
   * @param {string} base
   * @param {string} route
   * @param {object} body
   * @param {boolean} aged
   * @returns {Promise<Reply>}
   */
  async #send(base, route, body, aged) {
    const path = `${base}/tables/${encodeURIComponent(this.access.id)}/${route}`;
    const reply = await command(path, this.access.key, body, { aged });
    this.stream?.pollNow();
    return reply;
  }

  /** @param {() => Promise<Reply>} send */
  async #sendExclusively(send) {
    if (this.blocked) return null;
    this.busy = true;
    this.lockBriefly();
    this.#changed();
    const rest = new Promise((resume) => setTimeout(resume, DOUBLE_TAP_MS));
    const reply = await send().catch((error) => showProblem(error));
    Promise.all([rest, this.refresh()]).then(() => {
      this.busy = false;
      this.#changed();
    });
    return reply ?? null;
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
