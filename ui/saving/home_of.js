// The address of the app's Home, as seen from one of its pages.
// Community Cloud shows the app in a frame under /~/+/, which is no part of its public address.
function homeOf(page) {
  const path = location.pathname.replace("/~/+", "").replace(new RegExp(`/*(/${page})?/*$`), "/");
  return location.origin + path;
}
