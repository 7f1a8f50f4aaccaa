// @ts-check
// Hands what the bookmark took from another site to the page that reads it.
// A browser sends no sign-in with a visit from another site, so that visit ends at a static file, which goes on from there.

const KEY = "bookmarked page";
const form = document.getElementById("taken");
const taken = sessionStorage.getItem(KEY);

if (location.pathname.endsWith(".html")) {
  sessionStorage.setItem(KEY, decodeURIComponent(location.hash.slice(1)));
  location.replace("/app/sources/bookmark");
} else if (taken && form instanceof HTMLFormElement) {
  sessionStorage.removeItem(KEY);
  for (const [name, values] of Object.entries(JSON.parse(taken))) {
    if (!["url", "text", "data"].includes(name)) continue;
    for (const value of [values].flat()) form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  form.submit();
}
