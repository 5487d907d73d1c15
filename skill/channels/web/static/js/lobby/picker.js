// A phone picks its token and its name.

/** @import { Table } from "../core/table.js" */

import { ownAccess } from "../core/access.js";
import { recall, remember } from "../core/api.js";
import { badge, h } from "../core/dom.js";
import { actionForm, brand, redraw } from "../core/widgets.js";
import { t } from "../core/words.js";
import { codeForm } from "./entry.js";

export function nameInput() {
  return h("input", { maxlength: 30, autocomplete: "off", autocapitalize: "words", spellcheck: "false" });
}

/** @param {Table} table */
export function pickerView(table) {
  const tokens = h("fieldset", { class: "token-grid" });
  const name = nameInput();
  name.value = recall("name") ?? "";
  const box = h("p", { class: "note" });

  const join = async () => {
    const access = table.panel.role === "guest" ? ownAccess(table.access.id) : table.access;
    const reply = await table.sit(String(new FormData(form).get("token")), name.value, access.key);
    if (reply.outcome !== "done") return reply.speech;
    remember("name", name.value);
    table.access.key = access.key;
    table.stream?.restart();
    await table.refresh();
  };
  const form = actionForm(
    join,
    tokens,
    h("label", {}, t("lobby.your_name"), name),
    h("button", { class: "primary" }, t("lobby.join")),
  );

  const byCode = h("details", { class: "by-code" }, h("summary", {}, t("lobby.have_code")), codeForm());

  form.addEventListener("change", () => form.lastElementChild?.replaceChildren());
  table.watch(() => {
    const { open_tokens: open } = table.panel;
    const picked = new FormData(form).get("token");
    const { player } = table.panel;
    const otherBox = player !== null && !(player in table.board.tokens);
    const playing = otherBox ? t("lobby.other_box", { box: table.board.name }) : table.board.name;
    box.textContent = open.length ? playing : t("lobby.full");
    form.hidden = open.length === 0;
    byCode.open ||= form.hidden;
    redraw(tokens, [table.board.tokens, open, Object.keys(table.state.players).map((each) => table.name(each))], () => [
      h("legend", {}, t("lobby.pick")),
      ...Object.keys(table.board.tokens).map((token) => {
        const free = open.includes(token);
        const attributes = { type: "radio", name: "token", value: token, required: true, "data-key": token };
        const input = h("input", { ...attributes, disabled: !free, checked: free && token === picked });
        const caption = [
          h("b", {}, table.name(token)),
          token in table.state.players && h("small", {}, free ? t("lobby.no_phone") : t("lobby.taken")),
        ];
        return h("label", { class: "option token-card" }, input, badge(token), ...caption);
      }),
    ]);
  });
  return h("div", { class: "narrow" }, brand(), h("section", { class: "sheet" }, box, form, byCode));
}
