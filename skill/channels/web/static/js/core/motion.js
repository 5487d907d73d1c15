// For things that are seen to move.

export function wantsMotion() {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** @param {Element} element */
export function middle(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
