// Searching the findings: what a query matches, and marking the match.

// An id may be written as 4046, 4,046, #4046 or id:4046.
function parseQuery(typed) {
  const text = typed.toLowerCase().replaceAll("␣", " ").trim();
  const number = text.match(/^(?:#|id:?)?\s*(\d[\d,.\s]*)$/);
  return { text, id: number?.[1].replace(/\D/g, "") };
}

// A number is sought in a token's own text only, and not in the counts that its reasons quote.
function searchedParts(token, query) {
  if (query.id) return [token.querySelector(".token")];
  return [...token.querySelectorAll("bdi, small"), token.closest(".family").querySelector(".gist")];
}

function matches(token, query, read = (part) => part.textContent) {
  if (!query.text || token.firstChild.textContent === query.id) return true;
  if (token.dataset.group === query.text) return true;
  return searchedParts(token, query).some((part) => read(part).toLowerCase().includes(query.text));
}

const matchesIfShown = (token, query) => matches(token, query, (part) => part.dataset.other ?? "");

function markText(part, sought) {
  const text = part.textContent;
  const start = text.toLowerCase().indexOf(sought);
  if (start < 0) return;
  const mark = document.createElement("mark");
  mark.textContent = text.slice(start, start + sought.length);
  part.replaceChildren(text.slice(0, start), mark, text.slice(start + sought.length));
}

function markMatch(token, query) {
  if (token.firstChild.textContent === query.id) markText(token.firstChild, query.id);
  else for (const part of searchedParts(token, query)) markText(part, query.text);
}

function clearMarks() {
  for (const mark of document.querySelectorAll("mark")) mark.replaceWith(mark.textContent);
}
