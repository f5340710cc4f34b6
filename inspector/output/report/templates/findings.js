// The findings: filters that live in the address, search, and links to single tokens.

const form = document.querySelector(".controls");
const fields = form ? [...form.elements] : [];
const defaults = new Map(fields.map((field) => [field, field.value]));
const filterNote = document.querySelector(".status");
const lists = [...document.querySelectorAll(".families")].map((list) => ({
  list,
  families: [...list.children],
  show: shorten(list, 12, ["family", "families"]),
}));

// A number matches a whole id, or a token's own text. It never matches a part of an id.
function matches(token, query, read = (part) => part.textContent) {
  if (!query || token.firstChild.textContent === query) return true;
  const parts = token.querySelectorAll(/^\d+$/.test(query) ? ".token" : "bdi, small");
  return [...parts].some((part) => read(part).toLowerCase().includes(query));
}

function passesFilters({ dataset }) {
  const { category, language, level } = form.elements;
  return (
    [dataset.category, ""].includes(category.value) &&
    [dataset.language, ""].includes(language.value) &&
    [dataset.level, "possible"].includes(level.value)
  );
}

function markMatch(token, query) {
  const isNumber = /^\d+$/.test(query);
  const id = token.firstChild;
  const parts = [...token.querySelectorAll(isNumber ? ".token" : "bdi, small")];
  for (const part of id.textContent === query ? [id] : parts) {
    const text = part.textContent;
    const start = text.toLowerCase().indexOf(query);
    if (start < 0) continue;
    const mark = document.createElement("mark");
    mark.textContent = text.slice(start, start + query.length);
    part.replaceChildren(text.slice(0, start), mark, text.slice(start + query.length));
  }
}

function update() {
  if (!form) return;
  const query = form.elements.q.value.trim().toLowerCase().replaceAll("␣", " ").trim();
  const key = form.elements.sort.value;
  const tally = { shown: 0, filtered: 0, masked: 0 };
  for (const mark of document.querySelectorAll("mark")) mark.replaceWith(mark.textContent);

  for (const { list, families, show } of lists) {
    const chosen = [];
    for (const family of families) {
      let shown = 0;
      for (const token of family.lastChild.children) {
        const found = matches(token, query);
        token.hidden = !(found && passesFilters(token));
        if (!token.hidden) shown += 1;
        else if (found) tally.filtered += 1;
        else if (matches(token, query, (part) => part.dataset.other ?? "")) tally.masked += 1;
        if (query && !token.hidden) markMatch(token, query);
      }
      tally.shown += shown;
      family.dataset.size = family.querySelector("summary b").textContent = shown;
      if (shown) chosen.push(family);
      if (query || family.dataset.searched) family.open = Boolean(query);
      family.dataset.searched = query;
    }
    chosen.sort((a, b) => b.dataset[key] - a.dataset[key]);
    const order = chosen.map((family) => family.lastChild.firstElementChild.id).join();
    if (list.dataset.order !== order) list.append(...chosen);
    list.dataset.order = order;
    show(families, chosen);
    const fold = list.closest(".fold");
    if (fold && query) fold.open = chosen.length > 0;
  }
  describe(tally, query);
}

function describe({ shown, filtered, masked }, query) {
  const sentences = [`${counted(shown, query ? "match" : "token", query ? "matches" : "tokens")}.`];
  const hides = query && filtered > 0;
  if (masked && !document.getElementById("unmask").checked) {
    sentences.push(`${counted(masked, "explicit token")} would match if shown.`);
  }
  if (hides) sentences.push(`The filters hide ${counted(filtered, "match", "matches")}.`);
  filterNote.firstChild.value = sentences.join(" ");
  filterNote.lastChild.hidden = !hides;
}

function clearFilters() {
  form.elements.category.value = form.elements.language.value = "";
  form.elements.level.value = "possible";
}

function writeAddress() {
  const address = new URL(location);
  const changed = fields.filter((field) => field.value !== defaults.get(field));
  address.search = new URLSearchParams(changed.map((field) => [field.name, field.value]));
  history.replaceState(null, "", address);
}

function readAddress() {
  const given = new URLSearchParams(location.search);
  for (const field of fields) {
    field.value = given.get(field.name) ?? defaults.get(field);
    if (field.selectedIndex < 0) field.value = defaults.get(field);
  }
  update();
}

// Open whatever the address points to, and lift any filter that would hide it.
function reveal() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target) return;
  if (target.matches("li[hidden]")) {
    if (!passesFilters(target)) clearFilters();
    form.elements.q.value = "";
    update();
    writeAddress();
  }
  for (let part = target; part; part = part.parentElement) {
    part.hidden = false;
    if (part.matches("details")) part.open = true;
  }
  target.scrollIntoView();
}

// A link with filters should open on the findings, and no longer on a token that they may hide.
function changeFilters() {
  history.replaceState(null, "", "#families");
  update();
  writeAddress();
}

form?.addEventListener("input", changeFilters);
form?.addEventListener("submit", (event) => event.preventDefault());
filterNote?.lastChild.addEventListener("click", () => {
  clearFilters();
  changeFilters();
  form.elements.q.focus({ preventScroll: true });
});
document.getElementById("unmask")?.addEventListener("change", () => {
  for (const text of document.querySelectorAll("[data-other]")) {
    [text.textContent, text.dataset.other] = [text.dataset.other, text.textContent];
  }
  update();
});
addEventListener("hashchange", () => {
  readAddress();
  reveal();
});
readAddress();
reveal();
