// Buttons that save a chart as the browser has drawn it. `chart_buttons` in __init__.py says what `data` holds.

const PNG_SCALE = 2;

// A saved picture cannot use the app's font. Each line of text keeps the length that it has on the screen, so that in
// another font it still fits its place.
function keepTextLengths(drawn, copy) {
  const lines = "text:not(:has(tspan)), tspan";
  const copies = copy.querySelectorAll(lines);
  drawn.querySelectorAll(lines).forEach((line, place) => {
    copies[place].setAttribute("textLength", line.getComputedTextLength().toFixed(1));
    copies[place].setAttribute("lengthAdjust", "spacingAndGlyphs");
  });
}

const asSvg = (drawn, { title, lines }) => standAlone(drawn, { adjust: keepTextLengths, title, lines });

async function asPng(drawn, data) {
  const image = new Image();
  image.src = URL.createObjectURL(asSvg(drawn, data));
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

export default function ({ data, parentElement }) {
  let row = parentElement.querySelector(".saving");
  if (!row) {
    row = parentElement.appendChild(Object.assign(document.createElement("div"), { className: "saving" }));
    for (const [ending, convert] of Object.entries({ svg: asSvg, png: asPng })) {
      const button = row.appendChild(document.createElement("button"));
      button.textContent = `Save ${ending.toUpperCase()}`;
      button.dataset.held = ""; // see ../state/courier.js
      button.onclick = async () => {
        const drawn = document.querySelector(`.st-key-${row.data.chart} :is(svg.marks, .stGraphVizChart svg)`);
        if (drawn) download(await convert(drawn, row.data), `${row.data.fileName}.${ending}`);
      };
    }
  }
  row.data = data;
}
