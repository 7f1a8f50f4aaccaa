// @ts-check
// What every form does: it asks before it destroys, takes a double click as one, and loses nothing that was typed.

/** The longest gap between the two clicks of a double click, and the furthest that the mouse moves in it. */
const DOUBLE_CLICK = { ms: 600, pixels: 6 };

/**
 * Keeps a value for the next page that this tab loads from the same address.
 * @param {string} name
 * @param {unknown} value
 */
function carry(name, value) {
  sessionStorage.setItem(`${name} ${location.pathname}`, JSON.stringify(value));
}

/** @param {string} name */
function takeCarried(name) {
  const key = `${name} ${location.pathname}`;
  const value = JSON.parse(sessionStorage.getItem(key) ?? "null");
  sessionStorage.removeItem(key);
  return value;
}

/** @param {HTMLFormElement} form */
const keyOf = (form) => form.querySelector('[name="_form"]')?.getAttribute("value");

/** @param {HTMLFormElement} form */
function textFields(form) {
  return [...form.elements].flatMap((field) => {
    const isText = field instanceof HTMLInputElement && !/^(hidden|password|file|checkbox|radio)$/.test(field.type);
    return isText || field instanceof HTMLTextAreaElement ? [field] : [];
  });
}

/**
 * Keeps what was typed into the page's other forms. The server keeps what is in the one that is sent.
 * @param {EventTarget | null} sent
 */
function carryOtherForms(sent) {
  const others = [...document.forms].filter((form) => form !== sent && keyOf(form));
  const typed = others.flatMap((form) =>
    textFields(form)
      .filter((field) => field.value !== field.defaultValue || (form.hasAttribute("data-draft") && field.value))
      .map((field) => ({ form: keyOf(form), name: field.name, value: field.value })),
  );
  carry("typed", typed);
}

function restoreOtherForms() {
  for (const typed of takeCarried("typed") ?? []) {
    const form = [...document.forms].find((form) => keyOf(form) === typed.form);
    const field = form && textFields(form).find((field) => field.name === typed.name);
    if (!field || field.value === typed.value) continue;
    field.value = typed.value;
    field.closest("details")?.setAttribute("open", "");
  }
}

// A page that answers a form takes the address of the form's page, so that Back and Reload never send the form again.
if (document.body.dataset.address) history.replaceState(null, "", document.body.dataset.address);

// The first click of a double click can load a page on which another button lies under the mouse.
let moved = takeCarried("move");
document.addEventListener(
  "click",
  (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (!button?.form || button.type !== "submit") return;
    const near = moved && Math.hypot(event.clientX - moved.x, event.clientY - moved.y) <= DOUBLE_CLICK.pixels;
    if (event.detail > 1 || (near && Date.now() - moved.at < DOUBLE_CLICK.ms)) {
      event.preventDefault();
    } else if (button.form.hasAttribute("data-stay")) {
      moved = { x: event.clientX, y: event.clientY, at: event.detail ? Date.now() : 0, scroll: scrollY };
      carry("move", moved);
    }
  },
  { capture: true },
);

// Typing between two clicks shows that they are no double click.
document.addEventListener("input", () => {
  if (moved) moved.at = 0;
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
  } else if (event.target instanceof HTMLFormElement && !event.target.hasAttribute("data-swap")) {
    carryOtherForms(event.target);
  }
});

document.addEventListener("change", ({ target }) => {
  if ((target instanceof HTMLInputElement || target instanceof HTMLSelectElement) && target.hasAttribute("data-submit")) {
    const button = document.getElementById(target.dataset.submit ?? "");
    target.form?.requestSubmit(button);
  }
});

restoreOtherForms();
if (moved && !document.querySelector("#notices > :is(.warn, .bad)")) scrollTo(0, moved.scroll);
