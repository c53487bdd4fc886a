// A button that prints the page of HTML in `data.page`, without the app around it.

export default function ({ data, parentElement }) {
  let row = parentElement.querySelector(".saving");
  if (!row) {
    row = parentElement.appendChild(Object.assign(document.createElement("div"), { className: "saving" }));
    const button = row.appendChild(Object.assign(document.createElement("button"), { textContent: data.label }));
    button.dataset.held = ""; // see ../state/courier.js
  }
  row.querySelector("button").onclick = () => {
    row.querySelector("iframe")?.remove();
    const frame = Object.assign(document.createElement("iframe"), { srcdoc: data.page });
    frame.style.cssText = "position: absolute; width: 0; height: 0; border: 0";
    frame.onload = () => frame.contentWindow.print();
    row.append(frame);
  };
}
