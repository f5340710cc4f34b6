"use strict";

// A table shows the first few of its matching rows, until the reader asks for all.
function setUp(table) {
  const body = table.tBodies[0];
  const box = table.closest(".families");
  const more = document.createElement("button");
  let first = Number(table.dataset.first);

  function matches(row) {
    if (!box) return true;
    const text = box.querySelector("input").value.trim().toLowerCase();
    const menus = [...box.querySelectorAll("select")];
    const parts = row.querySelectorAll("bdi, small, q, .label");
    return (
      menus.every((menu) => !menu.value || row.dataset[menu.name] === menu.value) &&
      (!text || [...parts].some((part) => part.textContent.toLowerCase().includes(text)))
    );
  }

  function update() {
    let found = 0;
    for (const row of body.rows) row.hidden = !matches(row) || ++found > first;
    more.hidden = found <= first;
    more.textContent = `Show all ${found.toLocaleString("en")} rows`;
    more.dataset.printed = `The first ${first} of ${found.toLocaleString("en")} rows.`;
    if (box) {
      const noun = found === 1 ? "family" : "families";
      box.querySelector("output").value = `${found.toLocaleString("en")} ${noun}`;
    }
  }

  function sortBy(heading) {
    const numeric = heading.classList.contains("number");
    const order = heading.getAttribute("aria-sort");
    const rising = order ? order === "descending" : !numeric;
    const compare = new Intl.Collator("en", { numeric: true }).compare;
    const key = (row) => row.cells[heading.cellIndex].textContent.trim();
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", rising ? "ascending" : "descending");
    body.append(...[...body.rows].sort((a, b) => compare(key(a), key(b)) * (rising ? 1 : -1)));
    update();
  }

  more.className = "more";
  more.addEventListener("click", () => {
    first = Infinity;
    update();
  });
  table.after(more);
  for (const button of table.querySelectorAll("th button")) {
    button.addEventListener("click", () => sortBy(button.parentNode));
  }
  box?.addEventListener("input", update);
  update();
  return update;
}

const updates = [...document.querySelectorAll("table[data-first]")].map(setUp);

document.getElementById("unmask")?.addEventListener("change", () => {
  for (const text of document.querySelectorAll("[data-other]")) {
    [text.textContent, text.dataset.other] = [text.dataset.other, text.textContent];
  }
  for (const update of updates) update();
});
