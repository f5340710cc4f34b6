// The lists of findings, one for each vocabulary: filtering them, and saying what is left.

const form = document.querySelector(".controls");
const filterNote = document.querySelector(".status");
const unmask = document.getElementById("unmask");
const lists = [...document.querySelectorAll(".families")].map((list) => ({
  list,
  families: [...list.children],
  show: shorten(list, 12, ["family", "families"]),
  empty: list.parentElement.querySelector(".empty"),
  fold: list.closest(".fold"), // with one vocabulary there is none
  openBeforeSearch: null,
}));

function inCategoryAndLanguage({ dataset }) {
  const { category, language } = form.elements;
  return (
    [dataset.category, dataset.group, ""].includes(category.value) &&
    [dataset.language, ""].includes(language.value)
  );
}

const atLevel = ({ dataset }) => [dataset.level, "possible"].includes(form.elements.level.value);

// Hides the tokens of a family that the search or the filters leave out, and adds them to `tally`.
function filterFamily(family, query, tally) {
  let shown = 0;
  for (const token of family.lastChild.children) {
    const [found, wanted] = [matches(token, query), inCategoryAndLanguage(token)];
    token.hidden = !(found && wanted && atLevel(token)) && !token.matches(".linked");
    if (found && wanted) tally[token.dataset.level] += 1;
    if (!token.hidden) shown += 1;
    else if (found) tally.filtered += 1;
    else if (matchesIfShown(token, query)) tally.masked += 1;
    if (query.text && !token.hidden) markMatch(token, query);
  }
  tally.shown += shown;
  family.dataset.size = family.querySelector("summary b").textContent = shown;
  if (query.text || family.dataset.searched) family.open = Boolean(query.text);
  family.dataset.searched = query.text;
  return shown > 0;
}

function filterList({ list, families, show, empty }, query) {
  const tally = { shown: 0, likely: 0, possible: 0, filtered: 0, masked: 0 };
  const key = form.elements.sort.value;
  const chosen = families.filter((family) => filterFamily(family, query, tally));
  chosen.sort((a, b) => b.dataset[key] - a.dataset[key]);
  const order = chosen.map((family) => family.lastChild.firstElementChild.id).join();
  if (list.dataset.order !== order) list.append(...chosen);
  list.dataset.order = order;
  show(families, chosen, list.querySelector(".linked")?.closest(".family"));
  empty.hidden = tally.shown > 0;
  empty.textContent = tally.possible
    ? `None is likely. Choose “Likely and possible” to see ${counted(tally.possible, "weaker finding")}.`
    : "No finding matches.";
  return tally;
}

// A search opens the vocabularies that have a match. Ending it puts them back as they were.
function updateFold(entry, tally, query, anyShown) {
  const { fold } = entry;
  const counts = fold.querySelector("summary .note");
  const narrowed = query.text || form.elements.category.value || form.elements.language.value;
  counts.dataset.all ??= counts.textContent;
  counts.textContent = narrowed
    ? `${tally.likely.toLocaleString("en")} likely, ${tally.possible.toLocaleString("en")} possible`
    : counts.dataset.all;
  entry.openBeforeSearch ??= fold.open;
  fold.open = query.text && anyShown ? tally.shown > 0 : entry.openBeforeSearch;
  if (!query.text) entry.openBeforeSearch = null;
}

function update() {
  if (!form) return;
  const query = parseQuery(form.elements.q.value);
  clearMarks();
  const tallies = lists.map((entry) => filterList(entry, query));
  const total = (name) => tallies.reduce((sum, tally) => sum + tally[name], 0);
  for (const [place, entry] of lists.entries()) {
    if (entry.fold) updateFold(entry, tallies[place], query, total("shown") > 0);
  }
  describe(total, query);
}

function describe(total, query) {
  const { level, language } = form.elements;
  const nouns = query.text ? ["match", "matches"] : ["token"];
  const sentences = [`${counted(total("shown"), ...nouns)}.`];
  const hidden = query.text ? total("filtered") : level.value === "likely" && total("possible");
  if (language.value) sentences.push(language.selectedOptions[0].dataset.coverage);
  if (query.id && !total("shown") && !hidden) sentences.push(`No finding has the id ${query.id}.`);
  if (total("masked") && !unmask.checked) {
    sentences.push(`${counted(total("masked"), "explicit token")} would match if shown.`);
  }
  if (hidden) {
    const what = counted(hidden, ...(query.text ? nouns : ["possible finding"]));
    sentences.push(`The filters hide ${what}.`);
  }
  filterNote.firstChild.value = sentences.filter(Boolean).join(" ");
  filterNote.lastChild.hidden = !hidden;
}

unmask?.addEventListener("change", () => {
  for (const text of document.querySelectorAll("[data-other]")) {
    [text.textContent, text.dataset.other] = [text.dataset.other, text.textContent];
  }
  update();
});
