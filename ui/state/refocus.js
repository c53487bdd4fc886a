// Lets a visitor go on typing in a box that the server replaces under their hands (see widgets.py).
// Without this, the text so far would be lost, and the rest would press the keys of a pad.

const BOX = 'input[aria-label]:is([type="text"], [type="number"]):not([role="combobox"])';

class Refocus {
  box = null; // the one that has the keyboard, until its text is entered
  typed = null; // its text, once the visitor has changed it

  constructor() {
    document.addEventListener("focusin", ({ target }) => this.follow(target, null), true);
    document.addEventListener("input", ({ target }) => this.follow(target, target.value), true);
    document.addEventListener("keydown", ({ key }) => ["Enter", "Tab", "Escape"].includes(key) && this.leave(), true);
    document.addEventListener("pointerdown", ({ target }) => target === this.box || this.leave(), true);
    document.addEventListener("rollorhold:tap", ({ detail }) => detail.tap && this.leave());
    window.addEventListener("popstate", () => this.leave());
    new MutationObserver(() => this.moveToTheNewBox()).observe(document.body, { childList: true, subtree: true });
  }

  follow(element, typed) {
    this.box = element.matches?.(BOX) ? element : null;
    this.typed = typed;
  }

  leave() {
    this.box = null;
  }

  moveToTheNewBox() {
    const { box, typed } = this;
    if (!box || box.isConnected) return;
    const successor = [...document.querySelectorAll(BOX)].find(({ ariaLabel }) => ariaLabel === box.ariaLabel);
    if (!successor) return;
    successor.focus({ preventScroll: true });
    successor.select();
    if (typed !== null) document.execCommand(typed ? "insertText" : "delete", false, typed);
  }
}

export default function () {
  window.rollOrHoldRefocus ??= new Refocus();
}
