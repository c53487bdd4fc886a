// A link to the page, with a button that copies it. Only the browser knows where the app is, so it tells the server.

// A frame may not use `navigator.clipboard`, and nor may a page that is served without HTTPS.
function copy(box, button) {
  box.select();
  if (document.execCommand("copy")) button.textContent = "Copied";
}

export default function ({ data, parentElement, setStateValue }) {
  let row = parentElement.querySelector(".saving");
  if (!row) {
    row = parentElement.appendChild(Object.assign(document.createElement("div"), { className: "saving" }));
    const box = row.appendChild(Object.assign(document.createElement("input"), { readOnly: true, ariaLabel: "Link" }));
    const button = row.appendChild(document.createElement("button"));
    box.onfocus = () => box.select();
    button.onclick = () => copy(box, button);
  }
  const [box, button] = row.children;
  const home = homeOf(data.page);
  if (box.value !== home + data.path) button.textContent = "Copy link";
  box.value = home + data.path;
  if (data.home !== home && row.told !== home) setStateValue("home", (row.told = home));
}
