// Telling what a person has typed or picked, and not yet sent.

/** @param {HTMLInputElement | HTMLSelectElement} control */
export function isEdited(control) {
  if (control instanceof HTMLSelectElement) {
    const usual = [...control.options].findIndex((option) => option.defaultSelected);
    return control.selectedIndex !== Math.max(usual, 0);
  }
  const isTick = ["checkbox", "radio"].includes(control.type);
  return isTick ? control.checked !== control.defaultChecked : control.value !== control.defaultValue;
}

/**
 * Whether any form in it differs from how it was drawn.
 * @param {Element} element
 */
export function hasEdits(element) {
  const controls = /** @type {NodeListOf<HTMLInputElement>} */ (element.querySelectorAll("form :is(input, select)"));
  return [...controls].some(isEdited);
}

/**
 * Draws an element again, and puts each edit back into the new input with the same `data-key`.
 * @param {Element} element
 * @param {() => void} draw
 */
export function keepingEdits(element, draw) {
  const edited = [...element.querySelectorAll("input")].filter(isEdited);
  draw();
  for (const input of element.querySelectorAll("input")) {
    const old = edited.find((each) => each.dataset.key === input.dataset.key);
    if (old) [input.value, input.checked] = [old.value, old.checked];
  }
}
