// @ts-check
// One key to move through a list of jobs, and one to label or track the job in focus.

import { fragment, toast } from "./app.js";

/** Presses are sent one after another, so that the last one stands. */
let pending = Promise.resolve();

/**
 * Sends a form[data-swap] and puts the answer in its place, so that the list neither jumps nor reorders.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
function swap(form, button) {
  const body = new FormData(form, button);
  const row = form.closest("[data-row]");
  const action = form.getAttribute("action") ?? "";
  pending = pending
    .then(async () => {
      const next = await fragment(action, { method: "POST", body });
      const shown = row?.querySelector(`form[action="${action}"]`);
      const focused = shown?.contains(document.activeElement);
      shown?.replaceWith(next);
      const target = next.querySelector(`[data-key="${button?.dataset.key}"]`);
      if (focused && target instanceof HTMLElement) target.focus();
    })
    .catch(toast);
}

document.addEventListener("submit", (event) => {
  if (event.target instanceof HTMLFormElement && event.target.hasAttribute("data-swap")) {
    event.preventDefault();
    swap(event.target, event.submitter);
  }
});

/**
 * Adds the jobs of a longer list that are not on the page yet.
 * @param {HTMLAnchorElement} link
 */
async function showMore(link) {
  const longer = await fragment(link.href);
  const fresh = [...longer.querySelectorAll("[data-row], [data-more]")].filter((item) => !document.getElementById(item.id));
  link.replaceWith(...fresh);
  // Back then loads the list as long as it is now.
  history.replaceState(history.state, "", link.pathname + link.search);
  if (fresh[0] instanceof HTMLElement) fresh[0].focus();
}

document.addEventListener("click", (event) => {
  if (event.target instanceof HTMLAnchorElement && event.target.hasAttribute("data-more")) {
    event.preventDefault();
    showMore(event.target).catch(toast);
  }
});

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.closest("input, textarea, select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || !/^[a-z]$/.test(event.key)) return;
  const rows = [...document.querySelectorAll("[data-row]")].filter((row) => row instanceof HTMLElement);
  const at = rows.findIndex((row) => row.contains(document.activeElement));
  if (event.key === "j" || event.key === "k") {
    const row = at < 0 ? rows.find((row) => row.getBoundingClientRect().top >= 0) : rows[at + (event.key === "j" ? 1 : -1)];
    row?.focus({ preventScroll: true });
    row?.scrollIntoView({ block: "nearest" });
    return;
  }
  // A key acts only on the job in focus, or on the page's only one: never on a guess.
  const control = (rows.length === 1 ? rows[0] : rows[at])?.querySelector(`[data-key="${event.key}"]`);
  if (control instanceof HTMLElement && !event.repeat) control.click();
});

document.querySelector(".keys")?.removeAttribute("hidden");

/** Notes the job that is opened and where it stands in the window, for when Back loads this page again. */
function notePlace(/** @type {Element} */ row) {
  const index = [...document.querySelectorAll("[data-row]")].indexOf(row);
  history.replaceState({ row: row.id, index, top: row.getBoundingClientRect().top }, "");
  history.scrollRestoration = "manual";
}

/** Marks can reorder the list or take a job out of it, so the job is looked for first, and then its place. */
function returnToPlace() {
  if (!history.state?.row) return;
  const row = document.getElementById(history.state.row) ?? document.querySelectorAll("[data-row]")[history.state.index];
  if (!(row instanceof HTMLElement)) return;
  row.focus({ preventScroll: true });
  scrollBy(0, row.getBoundingClientRect().top - history.state.top);
}

document.addEventListener("click", ({ target }) => {
  const row = target instanceof Element && target.closest("a")?.closest("[data-row][id]");
  if (row) notePlace(row);
});
addEventListener("pageshow", returnToPlace);
