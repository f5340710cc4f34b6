// The page's address. It holds the filters, and may point to a token or to a vocabulary's findings.

const fields = form ? [...form.elements] : [];
const defaults = new Map(fields.map((field) => [field, field.value]));

// It stands beside a linked token that is masked, since the switch may be many screens above.
const unmaskHere = document.createElement("button");
unmaskHere.textContent = "Show the explicit tokens";
unmaskHere.className = "unmask";
unmaskHere.addEventListener("click", () => unmask.click());

function writeAddress() {
  const address = new URL(location);
  const changed = fields.filter((field) => field.value !== defaults.get(field));
  address.search = new URLSearchParams(changed.map((field) => [field.name, field.value]));
  history.replaceState(null, "", address);
}

function readFilters() {
  const given = new URLSearchParams(location.search);
  for (const field of fields) {
    field.value = given.get(field.name) ?? defaults.get(field);
    if (field.selectedIndex < 0) field.value = defaults.get(field);
  }
}

function unlinkToken() {
  document.querySelector(".linked")?.classList.remove("linked");
  unmaskHere.remove();
}

// Keeps a token in its list, and lifts any filter that would hide it.
function linkToken(token) {
  const { q, category, language, level } = form.elements;
  token.classList.add("linked");
  if (unmask && token.querySelector(".token[data-other]")) token.lastChild.append(unmaskHere);
  if (!matches(token, parseQuery(q.value))) q.value = "";
  if (!inCategoryAndLanguage(token)) category.value = language.value = "";
  if (!atLevel(token)) level.value = "possible";
  writeAddress();
}

// Folds the other vocabularies, and leaves room for the filters. The room is a margin because the
// browser scrolls to the address once more when the page has loaded.
function keepFiltersAbove(list) {
  for (const fold of document.querySelectorAll("#families > .fold")) fold.open = fold === list;
  const distance = list.getBoundingClientRect().top - form.getBoundingClientRect().top;
  list.style.scrollMarginTop = `${Math.min(distance, 0.7 * innerHeight)}px`;
}

function followAddress() {
  const target = document.getElementById(location.hash.slice(1));
  readFilters();
  unlinkToken();
  if (target?.matches(".family li")) linkToken(target);
  update();
  for (let part = target; part; part = part.parentElement) {
    if (part.matches("details")) part.open = true;
  }
  if (form && target?.parentElement.id === "families") keepFiltersAbove(target);
  target?.scrollIntoView();
}

// A link with filters should open on the findings, and no longer on a token that they may hide.
function changeFilters() {
  history.replaceState(null, "", "#families");
  unlinkToken();
  update();
  writeAddress();
}

form?.addEventListener("input", changeFilters);
form?.addEventListener("submit", (event) => event.preventDefault());
filterNote?.lastChild.addEventListener("click", () => {
  const { q, category, language, level } = form.elements;
  if (q.value.trim()) category.value = language.value = "";
  level.value = "possible";
  changeFilters();
  q.focus({ preventScroll: true });
});

// These links set every filter. The browser would load the whole page again to follow one.
for (const link of document.querySelectorAll("a[href^='?']")) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(null, "", link.href);
    followAddress();
  });
}
addEventListener("popstate", followAddress);
followAddress();
