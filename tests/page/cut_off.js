// Lists whatever a family could not read or touch: text or a control that is outside its box, covered, or tiny.
async ({ scrolls, smallest }) => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const BOXES = "button, .space, .card, .race, .desk, .news, .auction, .board-centre, .chart, .purse, .history";
  const sheet = document.querySelector(".compact .desk:has(.deed-view)"); // it lies over the rest
  const faults = [];
  const isShown = (element) => {
    for (let each = element; each; each = each.parentElement) if (getComputedStyle(each).clipPath === "inset(50%)") return false;
    return element.checkVisibility({ visibilityProperty: true }) && !element.closest(".banknote, option, .history ol");
  };
  const check = (what, element, box, boxes) => {
    const bottom = element.closest(scrolls) ? Infinity : innerHeight;
    const rooms = [{ top: 0, left: 0, right: innerWidth, bottom }];
    for (let each = boxes; each; each = each.parentElement) {
      if (each.matches(BOXES) || getComputedStyle(each).overflow !== "visible") rooms.push(each.getBoundingClientRect());
      if (each === sheet) break;
    }
    const isOutside = (room) => Math.max(room.top - box.top, room.left - box.left, box.right - room.right, box.bottom - room.bottom) > 1;
    if (rooms.some(isOutside)) faults.push(`cut off: ${what}`);
  };

  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); ) {
    const element = node.parentElement;
    if (!node.data.trim() || !isShown(element)) continue;
    const range = document.createRange();
    range.selectNode(node);
    const { top, bottom, left, right } = range.getBoundingClientRect();
    const size = parseFloat(getComputedStyle(element).fontSize);
    const leading = size / 4; // a line's box is taller than its letters
    // The story at the end may scroll in its box.
    const last = element.closest(".over .said") ? top + size : bottom - leading;
    check(node.data, element, { top: top + leading, bottom: last, left, right }, element);
    if (size < smallest) faults.push(`${size.toFixed(1)}px: ${node.data}`);
  }
  for (const control of [...document.querySelectorAll("main :is(button, input, select)")].filter(isShown)) {
    const [box, name] = [control.getBoundingClientRect(), control.ariaLabel ?? control.textContent];
    check(name, control, box, control.parentElement);
    if (Math.min(box.width, box.height) < 24) faults.push(`too small: ${name}`);
    const above = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (above?.closest("main") && !control.contains(above) && !(sheet?.contains(above) && !sheet.contains(control))) faults.push(`covered: ${name}`);
  }
  for (const pawn of document.querySelectorAll(".columns .pawns.beside > .badge")) {
    const name = pawn.closest(".space").querySelector(".space-title > span");
    const [one, other] = [pawn, name].map((each) => each.getBoundingClientRect());
    if (Math.min(one.right, other.right) - Math.max(one.left, other.left) > 2) faults.push(`under a token: ${name.textContent}`);
  }
  const history = document.querySelector(".history ol");
  if (history?.checkVisibility() && history.clientHeight < 60) faults.push("the history has no room");
  return faults;
};
