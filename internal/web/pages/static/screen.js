// @ts-check
// Conveniences of the screening pages.

const COMPARED = { least: 2, most: 5 };
const SCROLL_KEY = "screen-scroll";

const grid = document.getElementById("matrix");

/** Counts the picked candidates, and offers a comparison only of as many as fit one. */
function countPicked() {
  const picked = document.querySelectorAll('[form="picked"]:checked').length;
  document.querySelector("#picked output")?.replaceChildren(String(picked));
  const compare = document.getElementById("compare");
  if (compare instanceof HTMLButtonElement) {
    compare.disabled = picked < COMPARED.least || picked > COMPARED.most;
    compare.title = `Takes ${COMPARED.least} to ${COMPARED.most} candidates`;
  }
}

/** Puts the grid back where it was before a row's decision reloaded the page, with the focus in that row. */
function keepPlace() {
  const kept = sessionStorage.getItem(SCROLL_KEY);
  sessionStorage.removeItem(SCROLL_KEY);
  if (!kept || !grid) return;
  /** @type {{left: number, top: number, onPage: number}} */
  const { left, top, onPage } = JSON.parse(kept);
  document.getElementById(location.hash.slice(1))?.querySelector("a")?.focus({ preventScroll: true });
  grid.scrollTo(left, top);
  scrollBy(0, grid.getBoundingClientRect().top - onPage);
}

document.addEventListener("change", countPicked);
grid?.addEventListener("submit", () => {
  sessionStorage.setItem(SCROLL_KEY, JSON.stringify({ left: grid.scrollLeft, top: grid.scrollTop, onPage: grid.getBoundingClientRect().top }));
});
addEventListener("pageshow", () => {
  countPicked();
  keepPlace();
});
