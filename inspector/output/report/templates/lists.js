"use strict";

const counted = (number, noun, plural = `${noun}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;

// A long list shows its first few items, until the reader asks for all.
// Returns the function that shows a choice of its items, and `kept` even if it is not among the first.
function shorten(list, first, nouns) {
  const more = document.createElement("button");
  let chosen = [];

  function show(items, chosenItems = items, kept = null) {
    chosen = chosenItems;
    const visible = new Set([...chosen.slice(0, first), kept]);
    for (const item of items) item.hidden = !visible.has(item);
    more.hidden = chosen.length <= first;
    more.textContent = `Show all ${counted(chosen.length, ...nouns)}`;
    more.dataset.printed = `The first ${first} of ${counted(chosen.length, ...nouns)}.`;
  }

  more.className = "more";
  more.addEventListener("click", () => {
    // The button goes, so the focus moves to the first new item, which takes its place.
    const next = chosen[first].querySelector("summary") ?? chosen[first];
    first = Infinity;
    show(chosen);
    if (next.tabIndex < 0) next.tabIndex = -1;
    next.focus({ preventScroll: true });
  });
  (list.closest(".scroll") ?? list).after(more);
  return show;
}

for (const table of document.querySelectorAll("table[data-first]")) {
  shorten(table, Number(table.dataset.first), ["row"])([...table.tBodies[0].rows]);
}

// A header can stick to the page only if its table does not scroll sideways in a box of its own.
const boxWatcher = new ResizeObserver((entries) => {
  for (const box of entries.map(({ target }) => target.closest(".scroll"))) {
    const fits = box.querySelector("table").offsetWidth <= box.offsetWidth;
    requestAnimationFrame(() => box.classList.toggle("fits", fits));
  }
});
for (const part of document.querySelectorAll(".scroll, .scroll table")) boxWatcher.observe(part);
