// Making a reply heard: in the banker's own voice, or else in the browser's.

/** @import { Table } from "../core/table.js" */

import { deadline, respond } from "../core/api.js";
import { audioContext } from "./sounds.js";

const PIECE_MS = 8000; // longer than this for a few words, and the browser's voice is the better one
const GAP_SECONDS = 0.12;
const LAG_SECONDS = 0.06; // from the loudspeaker, through the microphone, to the page
const LOWERED = 0.35;
// Browsers sometimes never report the end of an utterance. No voice is slower than this.
const SLOWEST_MS_A_LETTER = 150;
const SLOWEST_START_MS = 3000;

export class Loudspeaker {
  /** Replies that are being said, or wait to be. */
  waiting = 0;
  #table;
  #stopped = new AbortController();
  #queue = Promise.resolve();
  #freeAt = 0; // on the audio clock
  #browserSpeaksUntil = 0; // at the latest, by `performance.now`
  /** @type {GainNode | null} */
  #volume = null;
  #isLowered = false;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** Whether a microphone may be picking up the voice at this moment. */
  get isSounding() {
    if (performance.now() < this.#browserSpeaksUntil) return true;
    if (this.#freeAt === 0) return false;
    const { currentTime, outputLatency = 0, state } = audioContext();
    return state === "running" && currentTime < this.#freeAt - GAP_SECONDS + outputLatency + LAG_SECONDS;
  }

  /**
   * @param {number} entry
   * @param {string} words
   */
  say(entry, words) {
    const { signal } = this.#stopped;
    const done = () => {
      if (!signal.aborted) this.waiting -= 1;
    };
    this.waiting += 1;
    if (!this.#table.speechStatus.speaks) this.#inBrowsersVoice(words).then(done);
    else this.#queue = this.#queue.then(() => this.#inOwnVoice(entry, words, signal, done));
  }

  stop() {
    this.#stopped.abort();
    this.#stopped = new AbortController();
    [this.waiting, this.#freeAt, this.#browserSpeaksUntil, this.#queue] = [0, 0, 0, Promise.resolve()];
    window.speechSynthesis?.cancel();
  }

  /**
   * Lowers the banker's own voice, or brings it back. The browser's cannot be changed while it speaks.
   * @param {boolean} lowered
   */
  lower(lowered) {
    if (lowered === this.#isLowered || !this.#volume) return;
    this.#isLowered = lowered;
    this.#volume.gain.setTargetAtTime(lowered ? LOWERED : 1, this.#volume.context.currentTime, 0.08);
  }

  /**
   * Plays a reply in the banker's voice, fetching each piece while the one before it plays.
   * If a piece fails, the browser's voice says what is left.
   * @param {number} entry
   * @param {string} words
   * @param {AbortSignal} stopped
   * @param {() => void} done
   */
  async #inOwnVoice(entry, words, stopped, done) {
    const [audio, { id, key }] = [audioContext(), this.#table.access];
    let rest = words;
    try {
      for (let piece = 0; rest; piece += 1) {
        const signal = deadline(PIECE_MS, stopped);
        const path = `/harness/tables/${encodeURIComponent(id)}/aloud/${entry}/${piece}`;
        const response = await respond(path, key, { signal });
        const buffer = await audio.decodeAudioData(await response.arrayBuffer());
        if (stopped.aborted) return;
        rest = decodeURIComponent(response.headers.get("Banker-Rest") ?? "");
        this.#play(buffer, stopped, rest ? () => {} : done);
      }
    } catch {
      await new Promise((resume) => setTimeout(resume, 1000 * (this.#freeAt - audio.currentTime)));
      if (!stopped.aborted) await this.#inBrowsersVoice(rest).then(done);
    }
  }

  /**
   * @param {AudioBuffer} buffer
   * @param {AbortSignal} stopped
   * @param {() => void} onended
   */
  #play(buffer, stopped, onended) {
    const audio = audioContext();
    if (!this.#volume) {
      this.#volume = new GainNode(audio);
      this.#volume.connect(audio.destination);
    }
    const source = new AudioBufferSourceNode(audio, { buffer });
    const [start, ended] = [Math.max(audio.currentTime, this.#freeAt), new AbortController()];
    source.connect(this.#volume);
    source.start(start);
    source.onended = () => {
      ended.abort();
      onended();
    };
    stopped.addEventListener("abort", () => source.stop(), { signal: ended.signal });
    this.#freeAt = start + buffer.duration + GAP_SECONDS;
  }

  /** @param {string} words */
  async #inBrowsersVoice(words) {
    if (!window.speechSynthesis) return;
    const { signal } = this.#stopped;
    const longest = words.length * SLOWEST_MS_A_LETTER + SLOWEST_START_MS;
    const utterance = new SpeechSynthesisUtterance(words.replace(/\bGO\b/g, "go"));
    utterance.lang = this.#table.board.language;
    utterance.onstart = () => {
      this.#browserSpeaksUntil = performance.now() + longest;
    };
    await new Promise((resume) => {
      utterance.onend = utterance.onerror = () => {
        if (!signal.aborted) this.#browserSpeaksUntil = performance.now() + 1000 * LAG_SECONDS;
        resume(null);
      };
      setTimeout(resume, this.waiting * longest);
      speechSynthesis.speak(utterance);
    });
  }
}
