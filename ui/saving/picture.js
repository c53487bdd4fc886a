// Turns an SVG on the page into a picture that stands alone. `save_chart.js` is appended to this.

const MARGIN = 16; // pixels
const LINE = 19;

// The drawing with a margin, on the page's own background, under the lines of its `title` and its other `lines`.
// `adjust` may change the copy before it is saved.
function standAlone(drawn, { adjust, title = [], lines = [] } = {}) {
  const element = (name, attributes, text = "") => {
    const made = Object.assign(document.createElementNS(drawn.namespaceURI, name), { textContent: text });
    for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, value);
    return made;
  };
  const { backgroundColor: paper, color: ink } = getComputedStyle(drawn.closest('[data-testid="stApp"]'));
  const heading = [...title, ...lines].map((words, place) => {
    const font = place < title.length ? { "font-size": 15, "font-weight": "bold" } : { "font-size": 12 };
    const baseline = MARGIN + LINE * place + 12;
    return element("text", { x: MARGIN, y: baseline, fill: ink, "font-family": "sans-serif", ...font }, words);
  });
  const top = MARGIN + LINE * heading.length;
  const { x, y, width, height } = drawn.viewBox.baseVal;
  const size = { width: Math.ceil(width) + 2 * MARGIN, height: top + Math.ceil(height) + MARGIN };

  const drawing = element("g", { transform: `translate(${MARGIN - x},${top - y})` });
  drawing.append(...drawn.cloneNode(true).childNodes);
  adjust?.(drawn, drawing);
  const picture = element("svg", { ...size, color: ink, viewBox: `0 0 ${size.width} ${size.height}` });
  picture.append(element("rect", { ...size, fill: paper }), ...heading, drawing);
  return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
}

function download(file, name) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
