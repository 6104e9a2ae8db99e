// On a phone, Material holds the page still under its search, and afterward scrolls back to where the reader was.
// So a hit in the open page has to wait for that.

const LOCK = "data-md-scrolllock";
const toggle = /** @type {HTMLInputElement | null} */ (document.querySelector("#__search"));

document.querySelector(".md-search-result")?.addEventListener("click", (event) => {
  const hit = /** @type {Element} */ (event.target).closest("a");
  if (!hit?.hash || hit.pathname !== location.pathname || !document.body.hasAttribute(LOCK)) return;
  event.preventDefault();
  new MutationObserver((_, observer) => {
    if (document.body.hasAttribute(LOCK)) return;
    observer.disconnect();
    location.assign(hit.hash);
  }).observe(document.body, { attributeFilter: [LOCK] });
  if (toggle?.checked) toggle.click();
});
