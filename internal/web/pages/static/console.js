// @ts-check
// Conveniences of the console.

import { fragment, toast } from "./app.js";

const FOLLOW_MS = 700;

/**
 * Adds new messages above the old ones, which leaves open whichever is being read.
 * @param {HTMLElement} log
 */
async function follow(log) {
  for (let last = log.dataset.last; ; ) {
    await new Promise((resolve) => setTimeout(resolve, FOLLOW_MS));
    const news = await fragment(`/app/console/traffic?after=${last}`);
    if (news.hasAttribute("data-stopped")) return location.reload();
    last = news.getAttribute("data-last") ?? last;
    log.prepend(...news.children);
    while (log.childElementCount > Number(log.dataset.kept)) log.lastElementChild?.remove();
  }
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target instanceof Element) {
    event.preventDefault();
    event.target.closest("form")?.querySelector("button")?.click();
  }
});

const messages = document.getElementById("messages");
if (messages) follow(messages).catch(toast);
