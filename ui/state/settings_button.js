// Streamlit opens the sidebar with a bare arrow, and has no option to name it. The button comes and goes with the sidebar.

const NARROW = matchMedia("(max-width: 768px)"); // here the sidebar covers the page

function label() {
  const button = document.querySelector('[data-testid="stExpandSidebarButton"]:not([aria-label="Settings"])');
  if (!button) return;
  button.ariaLabel = "Settings";
  button.append("Settings");
}

// Streamlit remembers that the sidebar was opened, but not that a tap beside it closed it. It would cover every later link.
function forgetOpening() {
  if (!NARROW.matches) return;
  for (const key of Object.keys(localStorage)) if (key.startsWith("stSidebarCollapsed")) localStorage.removeItem(key);
}

export default function () {
  const watcher = new MutationObserver(() => {
    label();
    forgetOpening();
  });
  watcher.observe(document.querySelector('[data-testid="stHeader"]'), { childList: true, subtree: true });
  label();
  return () => watcher.disconnect();
}
