"use strict";

const WORDS = new Intl.Collator(undefined, { numeric: true });

// Marks the column that a table is sorted by, and returns 1 for ascending and -1 for descending.
function markSorted(heading, ascendingFirst) {
  const now = heading.getAttribute("aria-sort");
  const ascending = now ? now === "descending" : ascendingFirst;
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  return ascending ? 1 : -1;
}

// Missing numbers stay last in both directions.
function compareNumbers(a, b, sign) {
  return Number.isNaN(a) - Number.isNaN(b) || sign * (a - b) || 0;
}

function sortBy(heading) {
  const table = heading.closest("table");
  const isText = heading.classList.contains("t");
  const sign = markSorted(heading, isText);
  const valueOf = (row) => {
    const text = row.cells[heading.cellIndex]?.firstChild?.textContent ?? "";
    return isText ? text : parseFloat(text.replaceAll(",", "").replace("inf", "Infinity"));
  };
  const compare = ([a], [b]) => (isText ? sign * WORDS.compare(a, b) : compareNumbers(a, b, sign));
  for (const body of table.tBodies) {
    const rows = Array.from(body.rows, (row) => [valueOf(row), row]).sort(compare);
    for (const [, row] of rows) body.append(row);
  }
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  for (let fold = target; fold; fold = fold.parentElement) {
    if (fold.tagName === "DETAILS") fold.open = true;
  }
  target?.scrollIntoView();
}

function filter(box) {
  const chosen = Array.from(box.querySelectorAll("select"), (menu) => menu.selectedIndex);
  const rowClass = `keep${chosen.pop()}`;
  for (const view of box.querySelectorAll("[data-view]")) {
    view.hidden = view.dataset.view !== chosen.join("-");
  }
  for (const row of box.querySelectorAll("tr.keep0")) row.hidden = !row.classList.contains(rowClass);
}

for (const box of document.querySelectorAll(".filtered")) box.addEventListener("change", () => filter(box));
document.addEventListener("click", ({ target }) => {
  const heading = target.closest("thead th");
  if (heading) sortBy(heading);
  // A link to the address already shown changes no hash, but its fold may have been closed.
  if (target.closest("a")?.hash === location.hash) reveal(location.hash);
});
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);
