// @ts-check
// Conveniences of the screening pages: the picked candidates, the keyboard in the grid, and keeping one's place in it.

const COMPARED = { least: 2, most: 5 };
const PLACE_KEY = "screen-place";
/** @type {Record<string, string>} */
const CONTROL_BY_KEY = { a: '[data-decision="advance"]', h: '[data-decision="hold"]', r: '[data-decision="reject"]', x: '[type="checkbox"]' };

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

/** @param {Element | null | undefined} row */
function controlsOf(row) {
  return /** @type {HTMLElement[]} */ ([...(row?.querySelectorAll('a, button, [type="checkbox"]') ?? [])]);
}

/** Moves through the grid with the arrow keys, Home and End, and decides with a letter. @param {KeyboardEvent} event */
function onKey(event) {
  if (!(event.target instanceof HTMLElement) || event.altKey || event.ctrlKey || event.metaKey) return;
  const row = event.target.closest("tbody tr");
  if (!row) return;
  if (event.key in CONTROL_BY_KEY) {
    event.preventDefault();
    event.stopPropagation();
    const control = row.querySelector(CONTROL_BY_KEY[event.key]);
    if (control instanceof HTMLElement && !event.repeat) control.click();
    return;
  }
  const controls = controlsOf(row);
  const column = controls.indexOf(event.target);
  /** @type {Record<string, HTMLElement | undefined>} */
  const moves = {
    ArrowLeft: controls[column - 1],
    ArrowRight: controls[column + 1],
    ArrowUp: controlsOf(row.previousElementSibling)[column],
    ArrowDown: controlsOf(row.nextElementSibling)[column],
    Home: controls[0],
    End: controls.at(-1),
  };
  const next = moves[event.key];
  if (!next) return;
  event.preventDefault();
  // An open quote follows the focus from mark to mark.
  const open = document.querySelector(".evidence:popover-open");
  if (open instanceof HTMLElement) open.hidePopover();
  next.focus();
  if (open && next.matches(".mark")) next.click();
}

/** Notes where the grid and the focus are, before a row's decision reloads the page. @param {SubmitEvent} event */
function notePlace(event) {
  const row = event.submitter?.closest("tr");
  if (!grid || !row) return;
  const column = controlsOf(row).findIndex((control) => control === document.activeElement);
  const place = { left: grid.scrollLeft, top: grid.scrollTop, onPage: grid.getBoundingClientRect().top, row: row.sectionRowIndex, column };
  sessionStorage.setItem(PLACE_KEY, JSON.stringify(place));
}

/** Puts them back. If the decided row has left this list, the focus goes to the one that took its place. */
function keepPlace() {
  const kept = sessionStorage.getItem(PLACE_KEY);
  sessionStorage.removeItem(PLACE_KEY);
  if (!kept || !grid) return;
  /** @type {{left: number, top: number, onPage: number, row: number, column: number}} */
  const place = JSON.parse(kept);
  const rows = [...grid.querySelectorAll("tbody tr")];
  const row = document.getElementById(location.hash.slice(1)) ?? rows[place.row] ?? rows.at(-1);
  (controlsOf(row)[place.column] ?? row?.querySelector("a"))?.focus({ preventScroll: true });
  grid.scrollTo(place.left, place.top);
  scrollBy(0, grid.getBoundingClientRect().top - place.onPage);
}

document.addEventListener("change", countPicked);
grid?.addEventListener("keydown", onKey);
grid?.addEventListener("submit", notePlace);
addEventListener("pageshow", () => {
  countPicked();
  keepPlace();
});
