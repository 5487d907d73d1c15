// Small pieces that several views use.

/** @import { Child } from "./dom.js" */

import { fill, h, icon } from "./dom.js";
import { hasEdits } from "./edits.js";
import { explain } from "./problem.js";
import { t } from "./words.js";

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fills an element only when what it shows has changed. A button that is replaced under a finger loses the tap.
 * @param {Element} element
 * @param {unknown} content
 * @param {() => Child[]} children
 */
export function redraw(element, content, children) {
  const signature = JSON.stringify(content);
  if (drawn.get(element) === signature) return;
  drawn.set(element, signature);
  fill(element, ...children());
}

/**
 * Disables or enables the command buttons. Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {Element} element
 * @param {boolean} blocked
 */
export function block(element, blocked) {
  for (const each of element.querySelectorAll("[data-command]")) each.setAttribute("aria-disabled", String(blocked));
}

export function brand() {
  const src = document.querySelector("link[rel=icon]")?.getAttribute("href");
  return h("h1", { class: "brand" }, h("img", { src, alt: "" }), t("page.title"));
}

/**
 * @param {string} drawing
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function labelledButton(drawing, label, onclick) {
  return h("button", { type: "button", "data-key": label, onclick }, icon(drawing), label);
}

/**
 * @param {string} drawing
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(drawing, label, onclick) {
  const attributes = { type: "button", class: "round", "aria-label": label, title: label, "data-key": label, onclick };
  return h("button", attributes, icon(drawing));
}

/**
 * A form that shows what its action answers or throws.
 * @param {() => Promise<string | void>} action
 * @param {Child[]} children
 */
export function actionForm(action, ...children) {
  const result = h("p", { class: "result", "aria-live": "polite" });
  let running = false;
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (running) return;
    running = true;
    result.textContent = (await action().catch(explain)) ?? "";
    if (result.textContent) result.scrollIntoView({ block: "nearest" });
    running = false;
  };
  return h("form", { onsubmit }, ...children, result);
}

/**
 * Opens a modal dialog. `content` gets a function that closes the dialog, and a signal that fires when it has closed.
 * A click outside closes it only while nothing is entered. One with a `longForm` asks before it lets that go at all.
 * @param {string} title
 * @param {(close: () => void, closed: AbortSignal) => Child[]} content
 * @param {{ longForm?: boolean }} options
 */
export function openDialog(title, content, { longForm = false } = {}) {
  const closing = new AbortController();
  const dialog = h("dialog", { class: "sheet", "aria-label": title });
  const close = () => dialog.close();
  const wouldLose = () => longForm && hasEdits(dialog);
  const leave = () => (wouldLose() ? askToDiscard(close) : close());
  dialog.addEventListener("close", () => {
    closing.abort();
    dialog.remove();
  });
  dialog.addEventListener("cancel", (event) => {
    if (event.target !== dialog || !wouldLose()) return; // a file picker's `cancel` bubbles
    event.preventDefault();
    leave();
  });
  onClickOutside(dialog, () => longForm || hasEdits(dialog) || close());
  if (longForm)
    addEventListener(
      "beforeunload",
      (event) => {
        if (wouldLose()) event.preventDefault();
      },
      { signal: closing.signal },
    );
  const top = h("div", { class: "sheet-top" }, h("h2", {}, title), iconButton("close", t("page.close"), leave));
  fill(dialog, top, ...content(close, closing.signal));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Safari has no `closedby`. The press must begin outside too, since selecting text may end there.
 * @param {HTMLDialogElement} dialog
 * @param {() => unknown} action
 */
function onClickOutside(dialog, action) {
  /** @param {MouseEvent} event */
  const isOutside = ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return target === dialog && (x < left || x > right || y < top || y > bottom);
  };
  let beganOutside = false;
  dialog.addEventListener("pointerdown", (event) => {
    beganOutside = isOutside(event);
  });
  dialog.addEventListener("click", (event) => beganOutside && isOutside(event) && action());
}

/** @param {() => void} discard */
function askToDiscard(discard) {
  openDialog(t("page.unsaved"), (close) => {
    const onclick = () => {
      close();
      discard();
    };
    return [
      h("button", { type: "button", class: "primary", autofocus: true, onclick: close }, t("page.keep_editing")),
      h("button", { type: "button", onclick }, t("page.discard")),
    ];
  });
}
