// Hands the server's receipt to courier.js. One that is a shortcut can carry the next taps straight to the live part.
export default function ({ data, parentElement, setTriggerValue }) {
  const shortcut = data.isShortcut ? { element: parentElement, trigger: setTriggerValue } : null;
  document.dispatchEvent(new CustomEvent("rollorhold:receipt", { detail: { ...data, shortcut } }));
}
