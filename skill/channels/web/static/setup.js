// The panel for the box, the way to play, house rules, and one's own board.

import { Refused, download, newId, post, upload } from "./server.js";
import { byId, element } from "./view.js";

export class Setup {
  constructor({ hostKey, say, onReply }) {
    this.hostKey = hostKey;
    this.onReply = onReply;
    byId("box").addEventListener("change", () => this.drawRules());
    byId("arrange").addEventListener("submit", (event) => this.submit(event, () => this.arrange()));
    byId("correct").addEventListener("submit", (event) => this.submit(event, () => this.correct()));
    byId("upload").addEventListener("change", (event) => this.submit(event, () => this.upload(event.target)));
    byId("download").addEventListener("click", (event) => this.submit(event, () => this.download()));
    byId("connect").addEventListener("submit", (event) => this.submit(event, () => this.code()));
    byId("add-computer").addEventListener("click", () => say("add a computer player"));
  }

  // Redrawn only when the game's set-up changes, so that half-made choices stay.
  show(table, state) {
    this.state = state;
    const shown = `${table.board} ${state.guided}`;
    if (shown === this.shown) return;
    this.shown = shown;
    this.table = table;
    const rules = state.rules.map((rule) => table.rules[rule.split("=")[0]].name);
    byId("setup-summary").textContent = [table.boxes[state.edition].name, ...(state.guided ? ["guided"] : []), ...rules].join(", ");
    byId("box").replaceChildren(...Object.entries(table.boxes).map(([id, box]) => new Option(box.name, id)));
    byId("box").value = state.edition;
    byId("guided").checked = state.guided;
    this.drawRules();
    this.drawDeeds();
  }

  drawRules() {
    const box = byId("box").value;
    const chosen = new Map(box === this.state.edition ? this.state.rules.map((rule) => rule.split("=")) : []);
    const rows = this.table.boxes[box].allows.map((id) => {
      const rule = this.table.rules[id];
      const tick = element("input", { type: "checkbox", value: id, checked: chosen.has(id) });
      const amount = element("input", { type: "number", min: 0, value: chosen.get(id) ?? rule.default ?? "", ariaLabel: `${rule.name}: amount` });
      amount.addEventListener("input", () => (tick.checked = true));
      return element("div", {}, element("label", {}, tick, ` ${rule.name}`), rule.amount ? amount : element("p", { className: "note" }, rule.says));
    });
    byId("rules").replaceChildren(...rows);
  }

  drawDeeds() {
    const columns = [...new Set(this.table.deeds.flatMap(Object.keys))].filter((column) => column !== "id");
    const title = (column) => column.replaceAll("_", " ");
    const cell = (deed, column) =>
      column in deed ? element("input", { name: column, value: deed[column], ariaLabel: `${deed.name}: ${title(column)}` }) : "";
    byId("deeds").replaceChildren(
      element("tr", {}, ...["row", ...columns].map((column) => element("th", {}, title(column)))),
      ...this.table.deeds.map((deed, index) =>
        element("tr", {}, element("td", {}, index + 1), ...columns.map((column) => element("td", {}, cell(deed, column)))),
      ),
    );
  }

  async submit(event, action) {
    event.preventDefault();
    try {
      byId("setup-result").textContent = (await action()) ?? "";
    } catch (error) {
      byId("setup-result").textContent = error instanceof Refused ? error.message : "The banker can't be reached.";
    }
  }

  async arrange() {
    const { started, over } = this.state;
    if (started && !over && !confirm("Put this game away, and set up a new one? Undo brings it back.")) return;
    const rules = [...byId("rules").querySelectorAll(":checked")].map((tick) => {
      const amount = tick.closest("div").querySelector("[type=number]")?.value;
      return amount ? `${tick.value}=${amount}` : tick.value;
    });
    const body = { id: newId(), edition: byId("box").value, guided: byId("guided").checked, rules };
    await this.onReply(await post("/harness/setup", this.hostKey(), () => body));
    byId("setup").open = false;
  }

  async correct() {
    const deeds = [...byId("deeds").rows].slice(1).map((row, index) => ({
      id: this.table.deeds[index].id,
      ...Object.fromEntries([...row.querySelectorAll("input")].map((input) => [input.name, input.value])),
    }));
    return this.useBoard(await post("/harness/deeds", this.hostKey(), () => ({ deeds })));
  }

  async upload(input) {
    const [file] = input.files;
    try {
      return file && (await this.useBoard(await upload("/harness/board", this.hostKey(), file)));
    } finally {
      input.value = ""; // so that the same file can be chosen again, once it is mended
    }
  }

  async useBoard({ reply, warnings }) {
    await this.onReply(reply);
    return [reply.outcome === "done" ? "Saved." : reply.speech, ...warnings].join(" ");
  }

  async code() {
    const { code } = await post(`/api/tables/${this.table.id}/codes`, this.table.key);
    const spaced = `${code.slice(0, 4)} ${code.slice(4)}`;
    return `Say “Alexa, tell board game banker join table ${spaced}”, digit by digit. The code works once, for ten minutes.`;
  }

  async download() {
    const href = URL.createObjectURL(await download("/harness/board", this.hostKey()));
    element("a", { href, download: `${this.state.edition}.csv` }).click();
    URL.revokeObjectURL(href);
  }
}
