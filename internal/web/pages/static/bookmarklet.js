// The bookmark's code, which runs on another site's page. The server joins its lines, and calls it with where to send the page.
function (landing) {
  const selected = String(getSelection()).trim();
  const scripts = [...document.querySelectorAll('script[type="application/ld+json"]')].map((script) => script.textContent);
  // A selection wins, since a page that lists many jobs may carry the data of another than the one in view.
  const data = selected ? [] : scripts.filter((script) => script.includes("JobPosting"));
  const text = selected || (document.querySelector("main") || document.body).innerText;
  open(landing + "#" + encodeURIComponent(JSON.stringify({ url: location.href, data, text })), "_blank", "noopener");
}
