// Draws a pad's keys, and passes their taps to courier.js. pad.py is the other half.

const NEXT_DIGIT_MS = 800; // after a 1, how long to wait for the 0 of a 10
const DOUBLE_TAP_MS = 400;
const FINGER_PX = 24; // two taps this close together are on the same spot

// Where each face has pips, on a grid of three by three that is numbered like a telephone.
const PIPS = { 1: [5], 2: [3, 7], 3: [3, 5, 7], 4: [1, 3, 7, 9], 5: [1, 3, 5, 7, 9], 6: [1, 3, 4, 6, 7, 9] };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function face(number) {
  const die = element("span", "die", PIPS[number] ? "" : number);
  for (const spot of PIPS[number] ?? []) {
    die.appendChild(element("i", "pip")).style.gridArea = `${Math.ceil(spot / 3)} / ${((spot - 1) % 3) + 1}`;
  }
  return die;
}

// After a key that counts once, a quick second tap on it is dropped. So is one on the same spot, where a redraw may have
// put another key by then.
function isSecondHalf({ tap, once }, click) {
  const spot = click?.detail ? [click.clientX, click.clientY] : null; // a keyboard's press has none
  const now = { tap, once, spot, time: click?.timeStamp ?? performance.now() };
  const last = window.rollOrHoldLastTap;
  if (last?.once && now.time - last.time < DOUBLE_TAP_MS) {
    const isOnTheSpot = spot && last.spot && Math.hypot(spot[0] - last.spot[0], spot[1] - last.spot[1]) < FINGER_PX;
    if (tap === last.tap || isOnTheSpot) return true;
  }
  window.rollOrHoldLastTap = now;
  return false;
}

// The key lights up at once, and stays marked until the server has answered.
function press(button, click) {
  if (isSecondHalf(button.key, click)) return;
  button.animate([{ transform: "scale(0.88)" }, { transform: "none" }], 160);
  button.dataset.waiting = Number(button.dataset.waiting ?? 0) + 1;
  const onDone = () => --button.dataset.waiting || delete button.dataset.waiting;
  document.dispatchEvent(new CustomEvent("rollorhold:tap", { detail: { tap: button.key.tap, onDone } }));
}

function dress(button, key) {
  if (JSON.stringify(button.key) === JSON.stringify(key)) return;
  button.key = key;
  button.className = `key ${key.look} ${key.dice.length && !key.label ? "bare" : ""}`;
  button.style.gridArea = key.cell ? `${key.cell[1]} / ${key.cell[0]}` : "";
  button.replaceChildren(...key.dice.map(face), ...(key.label ? [element("span", "label", key.label)] : []));
  const name = key.name || key.label || key.dice.join(" ");
  if (name) button.setAttribute("aria-label", name);
  if (!key.tap) button.setAttribute("role", name ? "img" : "presentation");
  if (key.shortcut) button.setAttribute("aria-keyshortcuts", key.shortcut);
  const [first] = key.shortcut.split(" ");
  if (/^[a-z]$/i.test(first)) button.append(element("kbd", "", first.toUpperCase()));
}

// A key keeps its element from one drawing to the next, so that a redraw never lands between a touch and its end.
function draw(pad, keys) {
  const unused = [...pad.children];
  const buttons = keys.map((key) => {
    const place = unused.findIndex((button) => button.key.tap === key.tap);
    const button = place < 0 ? document.createElement(key.tap ? "button" : "span") : unused.splice(place, 1)[0];
    if (key.tap) button.onclick = (click) => press(button, click);
    dress(button, key);
    return button;
  });
  for (const button of unused) button.remove();
  buttons.forEach((button, place) => pad.children[place] === button || pad.insertBefore(button, pad.children[place]));
  const cells = buttons.filter(({ key }) => key.cell && key.tap);
  const stop = cells.find((button) => button === pad.getRootNode().activeElement) ?? cells[0];
  for (const button of cells) button.tabIndex = button === stop ? 0 : -1;
}

// A board is one stop for the Tab key. An arrow moves to the nearest cell in its direction.
function onArrow(pad, event) {
  const [arrow, from] = [ARROWS[event.key], event.target.key?.cell];
  if (!arrow || !from) return;
  const offset = ({ key }) => [key.cell[0] - from[0], key.cell[1] - from[1]];
  const ahead = (button) => offset(button)[0] * arrow[0] + offset(button)[1] * arrow[1];
  const distance = (button) => Math.hypot(...offset(button));
  const cells = [...pad.querySelectorAll("button")].filter((button) => button.key.cell && ahead(button) > 0);
  const nearest = cells.sort((one, other) => distance(one) - distance(other))[0];
  event.preventDefault();
  if (!nearest) return;
  [event.target.tabIndex, nearest.tabIndex] = [-1, 0];
  nearest.focus();
}

// Whether the control that has the keyboard needs this key for itself. A menu keeps the keyboard after a choice, and a
// slider after a drag, so they need only some keys.
function isForTheControl(event) {
  const isIn = (selector) => event.target.closest?.(selector);
  if (isIn('.stSelectbox input[aria-expanded="false"]')) return event.key === "Backspace";
  if (isIn('input:not([type="radio"], [type="checkbox"], [type="range"]), textarea, canvas')) return true;
  if (!ARROWS[event.key]) return false;
  const isOnABoard = event.composedPath()[0].key?.cell;
  return event.shiftKey || isOnABoard || isIn('input[type="range"], input[type="radio"], [role="slider"], .stButtonGroup');
}

// One listener serves every pad, so that keys from different pads stay in the order in which they were typed.
class Keyboard {
  pads = new Set();
  typed = "";

  constructor() {
    document.addEventListener("keydown", (event) => this.onKey(event), true); // before a control can take the key
    document.addEventListener("pointerdown", () => this.enter(), true);
  }

  // Each shortcut that is this text, or a longer number that starts with it, with its button.
  startingWith(text) {
    for (const pad of this.pads) if (!pad.isConnected) this.pads.delete(pad);
    const buttons = [...this.pads].flatMap((pad) => [...pad.querySelectorAll("button")]);
    const fits = (shortcut) => shortcut === text || (/^\d+$/.test(shortcut) && shortcut.startsWith(text));
    const shortcutsOf = (button) => button.key.shortcut.toLowerCase().split(" ").map((shortcut) => ({ shortcut, button }));
    return buttons.flatMap(shortcutsOf).filter(({ shortcut }) => fits(shortcut));
  }

  onKey(event) {
    if (isForTheControl(event) || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const isUndo = event.key === "Backspace" && !this.startingWith("backspace").length;
    const key = isUndo ? "u" : event.key.toLowerCase();
    if (this.typed && key === "enter") event.preventDefault();
    if (!this.startingWith(this.typed + key).length) this.enter();
    const candidates = this.startingWith(this.typed + key);
    if (!candidates.length) return;
    event.preventDefault();
    if (key.startsWith("page")) event.stopPropagation(); // or a slider would move as well
    this.typed += key;
    clearTimeout(this.timer);
    const mayGoOn = candidates.some(({ shortcut }) => shortcut.length > this.typed.length);
    if (mayGoOn) this.timer = setTimeout(() => this.enter(), NEXT_DIGIT_MS);
    else this.enter();
  }

  enter() {
    const found = this.startingWith(this.typed).find(({ shortcut }) => shortcut === this.typed);
    if (this.typed && found) press(found.button);
    this.typed = "";
  }
}

export default function ({ data, parentElement }) {
  let pad = parentElement.querySelector(".pad");
  if (!pad) {
    pad = parentElement.appendChild(element("div", "pad"));
    pad.ownStyle = parentElement.appendChild(document.createElement("style"));
    pad.setAttribute("role", "group");
    pad.onkeydown = (event) => onArrow(pad, event);
  }
  pad.setAttribute("aria-label", data.title);
  pad.classList.toggle("grid", data.columns > 0);
  pad.style.setProperty("--columns", data.columns);
  pad.ownStyle.textContent = data.css;
  draw(pad, data.keys);
  (window.rollOrHoldKeyboard ??= new Keyboard()).pads.add(pad);
}
