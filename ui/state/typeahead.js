// Keeps the keys that are typed into a table editor while it is not ready for them, and hands them over in order.
//
// Streamlit's editor is a canvas, with a box that opens over the cell being typed in. The box opens and closes a moment
// after the key that asks for it. While the browser is busy drawing the page's answer, keys pile up and then arrive all
// at once. A letter just behind a Tab would go into the box that is closing, and the next would open that same box
// again, which then never closes. A Tab just behind a letter would close the box without keeping its text.

const GRID = ".st-key-typed_grid canvas"; // see typeahead.py
const BOX = "#portal .gdg-clip-region";
const PATIENCE_MS = 5000; // the first box has to be fetched from the server, and some cells have none
const IN_THE_BOX = {
  Backspace: () => document.execCommand("delete"),
  Delete: () => document.execCommand("forwardDelete"),
  ArrowLeft: () => getSelection().modify("move", "left", "character"),
  ArrowRight: () => getSelection().modify("move", "right", "character"),
  Home: () => getSelection().modify("move", "left", "lineboundary"),
  End: () => getSelection().modify("move", "right", "lineboundary"),
};
const NAMED_KEYS = ["Tab", "Enter", "Escape", "ArrowUp", "ArrowDown", ...Object.keys(IN_THE_BOX)];

const isLetter = (event) => event.key.length === 1;
const isInEditor = (element) => Boolean(element?.closest?.(`${GRID}, ${BOX}`));
const nextFrame = () => new Promise((done) => requestAnimationFrame(done));
const nextTimer = () => new Promise((done) => setTimeout(done));

// Shortcuts such as Paste, and letters that are composed from several keys, are the browser's own business.
function isTyping(event) {
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey); // Windows reports AltGr as Ctrl and Alt
  return !isShortcut && !event.isComposing && (isLetter(event) || NAMED_KEYS.includes(event.key));
}

async function until(isDone) {
  const deadline = performance.now() + PATIENCE_MS;
  do await nextFrame();
  while (!isDone() && performance.now() < deadline);
}

// The grid ignores a letter for a cell that is out of view, and learns how far it has scrolled only at the next frame.
async function scrolled() {
  await nextFrame();
  await nextFrame();
}

// The box looks at each key on a timer, which may be set after our first.
async function typed() {
  await nextTimer();
  await nextTimer();
}

// Wait until the editor has dealt with this key.
function dealtWith(event) {
  const box = event.target.closest(BOX);
  if (box) {
    const closes = event.key === "Tab" || event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
    return closes ? until(() => !box.isConnected).then(scrolled) : typed();
  }
  if (isLetter(event) || event.key === "Enter") {
    const isOpen = () => document.querySelector(BOX)?.matches(":focus-within, :has(:disabled)");
    return until(() => !event.defaultPrevented || isOpen()); // the grid prevents the default of each key that it takes
  }
  return scrolled();
}

// The editor hears a key that a script presses, but the browser does not type it.
function press(event) {
  const isLeftToTheBrowser = document.activeElement.dispatchEvent(event);
  if (!isLeftToTheBrowser || !event.target.closest(BOX)) return;
  if (isLetter(event)) document.execCommand("insertText", false, event.key);
  else IN_THE_BOX[event.key]?.();
}

// The keyboard rests on an unseen copy of a cell, which the grid removes once that cell has scrolled out of view.
function keepKeyboard({ target }) {
  const grid = target.matches?.("td") && target.closest(GRID);
  if (!grid) return;
  const watcher = new MutationObserver(() => {
    if (document.activeElement === target) return;
    watcher.disconnect();
    if (!target.isConnected && document.activeElement === document.body) grid.focus({ preventScroll: true });
  });
  watcher.observe(grid, { childList: true, subtree: true });
}

class Typeahead {
  waiting = [];
  isBusy = false;

  constructor() {
    window.addEventListener("keydown", (event) => this.onKey(event), true);
    document.addEventListener("focusin", keepKeyboard, true);
    document.body.addEventListener("pointermove", (event) => this.onPointerMove(event));
  }

  onKey(event) {
    if (!event.isTrusted || !isTyping(event) || !isInEditor(event.target)) return;
    if (!this.isBusy) {
      this.catchUp(event);
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
    // A key that is held down must stop when it is let go.
    if (!event.repeat) this.waiting.push(new KeyboardEvent("keydown", event));
  }

  async catchUp(first) {
    this.isBusy = true;
    await dealtWith(first);
    while (this.waiting.length && isInEditor(document.activeElement)) {
      const event = this.waiting.shift();
      press(event);
      await dealtWith(event);
    }
    this.waiting = [];
    this.isBusy = false;
  }

  // Once the editor hears that the pointer has left it, Tab and the arrows no longer move from cell to cell.
  onPointerMove(event) {
    const hasLeft = !event.buttons && !event.target.closest?.(".dvn-scroller");
    if (hasLeft && isInEditor(document.activeElement)) event.stopPropagation();
  }
}

export default function () {
  window.rollOrHoldTypeahead ??= new Typeahead();
}
