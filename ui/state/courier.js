// Carries taps to the server, and holds back a link or a download until the page has caught up with the visitor.
// taps.py is the other half. Pads announce a tap, and receipt.js a receipt, as events on the document.
// A button of our own that saves or prints asks to be held back by having the attribute data-held.

const RESEND_MS = 2000; // a message is taken as lost once the server has been idle for this long
const RECENT_MS = 3000; // an edit this recent may not have been answered yet
const EDITOR_MS = 450; // Streamlit's table editor hands over its edits after a pause
const PATIENCE_MS = 8000; // a held click goes ahead after this long, answered or not
const STILL_MS = 300; // pictures are drawn after the page, and are taken as done once nothing changes for this long
const HELD = '[data-testid="stPageLink-NavLink"], [data-testid="stDownloadButton"] button, [data-held]';
const BUTTON = '.stButton button, [data-testid="stButtonGroup"] button';
const EDITOR = '[data-testid="stDataFrame"], .gdg-clip-region, #portal';

function labelled(label) {
  return [...document.querySelectorAll(HELD)].filter((control) => control.textContent === label);
}

function whenStill(act) {
  let timer;
  const restart = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      changes.disconnect();
      act();
    }, STILL_MS);
  };
  const changes = new MutationObserver(restart);
  changes.observe(document.querySelector('[data-testid="stMain"]'), { childList: true, subtree: true });
  restart();
}

class Courier {
  sender = Math.random().toString(36).slice(2);
  taps = []; // those that have no receipt yet
  count = 0;
  sentAt = 0;
  touchedAt = -Infinity;
  editorTouchedAt = -Infinity;
  held = null;
  shortcut = null; // see receipt.js

  constructor() {
    this.app = document.querySelector('[data-testid="stApp"]');
    document.addEventListener("rollorhold:tap", (event) => this.post(event.detail));
    document.addEventListener("rollorhold:receipt", (event) => this.onReceipt(event.detail));
    document.addEventListener("click", (event) => this.waitForEditor(event) || this.onClick(event), true);
    for (const type of ["input", "keydown", "pointerup", "focusout"]) {
      document.addEventListener(type, (event) => this.onTouch(event), true);
    }
    window.addEventListener("popstate", () => this.forget());
    // A session that was lost starts again from the address, but only when it is sent something.
    new MutationObserver(() => this.isConnected() && this.post({ tap: "" })).observe(this.app, {
      attributeFilter: ["data-test-connection-state"],
    });
    setInterval(() => this.resend(), RESEND_MS / 4);
  }

  isConnected() {
    return this.app.dataset.testConnectionState === "CONNECTED";
  }

  isIdle() {
    return this.app.dataset.testScriptState === "notRunning";
  }

  // Text that is typed but not entered goes first: a box sends its text when it loses the focus.
  post({ tap, onDone }) {
    const focused = document.activeElement;
    const isTyping = focused?.matches("input, textarea");
    if (isTyping) focused.blur();
    this.taps.push({ number: ++this.count, page: this.page, tap, onDone });
    this.sentAt = performance.now();
    const editorWait = this.editorTouchedAt + EDITOR_MS - performance.now();
    setTimeout(() => this.send(), Math.max(editorWait, isTyping ? 30 : 0));
    return this.count;
  }

  send() {
    if (!this.taps.length || !this.isConnected()) return;
    this.sentAt = performance.now();
    const mayCutShort = this.shortcut?.element.isConnected && this.taps.every(({ tap }) => tap);
    const trigger = mayCutShort ? this.shortcut.trigger : this.trigger;
    trigger("taps", { sender: this.sender, taps: this.taps.map(({ number, page, tap }) => [number, page, tap]) });
  }

  resend() {
    if (!this.taps.length || !this.isIdle() || performance.now() - this.sentAt <= RESEND_MS) return;
    this.shortcut = null; // it may be what lost them
    this.send();
  }

  onReceipt({ sender, done, isFinal, shortcut }) {
    if (sender !== this.sender) return;
    this.shortcut = shortcut;
    for (const { number, onDone } of this.taps) if (number <= done) onDone?.();
    this.taps = this.taps.filter(({ number }) => number > done);
    if (this.held && this.held.number <= done && (isFinal || this.held.isLink)) this.release(this.held);
  }

  forget() {
    this.held = null;
    this.onReceipt({ sender: this.sender, done: this.count });
  }

  onTouch({ target, type }) {
    if (!target.closest) return;
    if (target.closest(EDITOR)) this.editorTouchedAt = performance.now();
    const mayEdit = type !== "focusout" || target.matches("input, textarea, canvas");
    if (mayEdit && !target.closest(`${HELD}, .st-key-menu`)) this.touchedAt = performance.now();
  }

  // Otherwise a button could replace the editor before the last cell that was typed had left it.
  waitForEditor(event) {
    const button = event.target.closest?.(BUTTON);
    const wait = this.editorTouchedAt + EDITOR_MS - performance.now();
    if (!button || wait <= 0 || this.isReleasing) return false;
    event.stopPropagation();
    setTimeout(() => this.clickThrough(button), wait);
    return true;
  }

  clickThrough(control) {
    this.isReleasing = true;
    control?.click();
    this.isReleasing = false;
  }

  // A link's address and a download's contents are as the server last drew them, which may be out of date.
  onClick(event) {
    const control = event.target.closest?.(HELD);
    if (!control || this.isReleasing || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const isTyping = document.activeElement?.matches("input, textarea");
    // A run of the live part alone leaves the menu's link to this page out of date, and may replace a download's file.
    const mayBeOld = control.matches("a") ? control.pathname === location.pathname : !("held" in control.dataset);
    const isBehind = isTyping || mayBeOld || this.taps.length || performance.now() - this.touchedAt < RECENT_MS;
    if (!isBehind && this.isIdle() && this.isConnected()) return;
    event.preventDefault();
    event.stopPropagation();
    const label = control.textContent;
    const rank = labelled(label).indexOf(control);
    const held = { control, label, rank, isLink: control.matches("a"), number: this.post({ tap: "" }) };
    this.held = held;
    if (held.isLink) setTimeout(() => this.release(held), PATIENCE_MS);
  }

  // The control may have been replaced by now, and others may have its label.
  release(held) {
    if (this.held !== held) return;
    this.held = null;
    const click = () => this.clickThrough(held.control.isConnected ? held.control : labelled(held.label)[held.rank]);
    if (held.isLink) setTimeout(click, 50);
    else whenStill(click);
  }
}

export default function ({ data, setTriggerValue }) {
  const courier = (window.rollOrHoldCourier ??= new Courier());
  courier.page = data;
  courier.trigger = setTriggerValue;
}
