// Hands the server's receipt to courier.js.
export default function ({ data }) {
  document.dispatchEvent(new CustomEvent("rollorhold:receipt", { detail: data }));
}
