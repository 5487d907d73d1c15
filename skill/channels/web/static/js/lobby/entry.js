// For a browser that has no key.

import { pair } from "../core/access.js";
import { h } from "../core/dom.js";
import { actionForm, brand } from "../core/widgets.js";
import { t } from "../core/words.js";

/** The form for a pairing code, which also hands a seat to this phone. */
export function codeForm() {
  const code = h("input", { inputmode: "numeric", autocomplete: "one-time-code", maxlength: 20, required: true });
  const enter = async () => {
    await pair(code.value);
    location.reload();
  };
  return actionForm(enter, h("label", {}, t("page.code"), code), h("button", { class: "primary" }, t("page.enter")));
}

export function entryView() {
  return h(
    "div",
    { class: "narrow" },
    brand(),
    h(
      "section",
      { class: "sheet" },
      h("h2", {}, t("page.entry_title")),
      h("p", {}, t("page.entry_how")),
      codeForm(),
      h("p", { class: "note" }, t("page.entry_host")),
    ),
  );
}
