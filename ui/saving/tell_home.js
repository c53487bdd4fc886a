// Only the browser knows where the app is. This draws nothing, and tells the server.

export default function ({ data, parentElement, setStateValue }) {
  const home = homeOf(data.page);
  if (data.home !== home && parentElement.told !== home) setStateValue("home", (parentElement.told = home));
}
