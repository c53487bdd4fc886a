// Streamlit opens the sidebar with a bare arrow, and has no option to name it. The button comes and goes with the sidebar.

function label() {
  const button = document.querySelector('[data-testid="stExpandSidebarButton"]:not([aria-label="Settings"])');
  if (!button) return;
  button.ariaLabel = "Settings";
  button.append("Settings");
}

export default function () {
  const watcher = new MutationObserver(label);
  watcher.observe(document.querySelector('[data-testid="stHeader"]'), { childList: true, subtree: true });
  label();
  return () => watcher.disconnect();
}
