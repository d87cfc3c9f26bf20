// The page's one guard against double clicks. Once a press has made a move, another in the same place soon after is dropped.

const [DOUBLE_CLICK_MS, SLIP_PIXELS] = [450, 24];

/** @type {{x: number, y: number, time: number, isSpent: boolean} | undefined} The last press, unless a key came since. */
let last;
let [isEcho, isKeyed] = [false, false];

/** Says that the last press has made a move. */
export const spendPress = () => void (last && (last.isSpent = true));

/** Whether the person is using the keyboard. */
export const isByKey = () => isKeyed;

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {PointerEvent} event */
function press(event) {
  const { clientX: x, clientY: y, timeStamp: time } = event;
  const isNear = last && time - last.time < DOUBLE_CLICK_MS && Math.hypot(x - last.x, y - last.y) < SLIP_PIXELS;
  [isEcho, isKeyed] = [Boolean(isNear && last?.isSpent), false];
  if (isEcho) drop(event);
  else last = { x, y, time, isSpent: false };
}

addEventListener("pointerdown", press, { capture: true });
addEventListener("click", (event) => isEcho && event.isTrusted && drop(event), { capture: true });
addEventListener("keydown", () => ([last, isEcho, isKeyed] = [undefined, false, true]), { capture: true });
addEventListener("change", () => (last = undefined), { capture: true });
