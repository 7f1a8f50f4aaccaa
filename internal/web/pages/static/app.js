// @ts-check
// Conveniences for every page. Each form and link also works without them.

import "./forms.js";

const POLL_MS = 400;
const TOAST_MS = 6000;
/** The script's own sentences, in the page's language. */
const says = document.getElementById("toast")?.dataset ?? {};

/**
 * Asks the server for a fragment of a page.
 * @param {string} url
 * @param {RequestInit} [init]
 * @returns {Promise<Element>}
 * @throws {Error} with the server's own words, where it gave some
 */
export async function fragment(url, init) {
  const reply = await fetch(url, { ...init, headers: { "X-Fragment": "1" } }).catch(() => {
    throw new Error(says.saysOffline);
  });
  if (reply.status === 401) throw new Error(says.saysSignedOut);
  const { body } = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (!reply.ok || reply.redirected || !body.firstElementChild) {
    throw new Error(body.querySelector(".notice")?.textContent ?? says.saysFailed);
  }
  return body.firstElementChild;
}

let toastTimer = 0;

/**
 * Shows a failure for a few seconds.
 * @param {unknown} error
 */
export function toast(error) {
  const line = document.createElement("p");
  line.className = "notice bad";
  line.textContent = error instanceof Error ? error.message : String(error);
  document.getElementById("toast")?.replaceChildren(line);
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => line.remove(), TOAST_MS);
}

/**
 * Keeps a [data-poll] element current, and reloads the page once it says data-finished.
 * @param {Element} live
 */
async function poll(live) {
  let shown = "";
  while (!live.hasAttribute("data-finished")) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const next = await fragment(live.getAttribute("data-poll") ?? "");
    if (next.outerHTML !== shown) {
      shown = next.outerHTML;
      live.replaceWith(next);
      live = next;
    }
  }
  location.reload();
}

/**
 * Lets files be dropped on a label.drop. With data-submit, choosing them sends the form.
 * @param {Element} zone
 */
function acceptDrops(zone) {
  const input = zone.querySelector("input");
  if (!input || !(zone instanceof HTMLElement)) return;
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    if (!event.dataTransfer?.files.length) return;
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  });
}

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!(target instanceof Node && menu.firstElementChild?.contains(target))) menu.removeAttribute("open");
  }
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector(".menu[open]")?.removeAttribute("open");
});

for (const live of document.querySelectorAll("[data-poll]")) poll(live).catch(toast);
document.querySelectorAll(".drop").forEach(acceptDrops);

// On a narrow phone the menu scrolls sideways, and the current page should be in sight.
const current = document.querySelector(".main-menu [aria-current]");
current?.parentElement?.scrollTo({ left: current.getBoundingClientRect().left - innerWidth / 2 });
