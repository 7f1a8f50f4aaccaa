// @ts-check
// Conveniences of the screening pages.

const COMPARED = { least: 2, most: 5 };
const SCROLL_KEY = "screen-scroll";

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
  const top = sessionStorage.getItem(SCROLL_KEY);
  sessionStorage.removeItem(SCROLL_KEY);
  const row = document.getElementById(location.hash.slice(1));
  if (top === null || !row) return;
  row.querySelector("a")?.focus({ preventScroll: true });
  scrollBy(0, row.getBoundingClientRect().top - Number(top));
}

document.addEventListener("change", countPicked);
document.addEventListener("submit", ({ target }) => {
  const row = target instanceof Element ? target.closest(".matrix tr") : null;
  if (row) sessionStorage.setItem(SCROLL_KEY, String(row.getBoundingClientRect().top));
});
addEventListener("pageshow", () => {
  countPicked();
  keepPlace();
});
