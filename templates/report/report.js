// Searches, filters and sorts a table. The filters live in the address, so a view can be shared.
"use strict";

function enableFilters(form, table) {
  const rows = Array.from(table.tBodies[0].rows, (row) => ({
    row,
    text: `${row.textContent} ${row.dataset.words}`.replace(/\s+/g, " ").toLowerCase(),
  }));

  function apply() {
    const chosen = Array.from(new FormData(form)).filter(([, value]) => value);
    const words = form.elements.q.value.toLowerCase().split(/\s+/);
    const facets = chosen.filter(([name]) => name !== "q");
    let shown = 0;
    for (const { row, text } of rows) {
      const matches =
        words.every((word) => text.includes(word)) &&
        facets.every(([name, value]) => row.dataset[name] === value);
      row.hidden = !matches;
      shown += matches;
    }
    form.querySelector("output").textContent = `${shown} of ${rows.length}`;
    return new URLSearchParams(chosen);
  }

  for (const [name, value] of new URLSearchParams(location.search)) {
    const control = form.elements.namedItem(name);
    if (control) control.value = value;
  }
  apply();
  form.addEventListener("input", () => history.replaceState(null, "", `?${apply()}${location.hash}`));
  form.addEventListener("submit", (event) => event.preventDefault());
}

function enableSorting(table) {
  const headers = Array.from(table.tHead.rows[0].cells);
  const compare = new Intl.Collator("en", { numeric: true }).compare;

  function sortBy(header) {
    const descending = header.ariaSort === "ascending";
    const keyed = Array.from(table.tBodies[0].rows, (row) => {
      const cell = row.cells[header.cellIndex];
      return { row, key: cell.dataset.sort ?? cell.textContent.trim() };
    });
    keyed.sort((a, b) => (descending ? compare(b.key, a.key) : compare(a.key, b.key)));
    table.tBodies[0].append(...keyed.map(({ row }) => row));
    for (const other of headers) other.ariaSort = "none";
    header.ariaSort = descending ? "descending" : "ascending";
  }

  for (const header of headers) {
    header.ariaSort = "none";
    header.tabIndex = 0;
    header.addEventListener("click", () => sortBy(header));
    header.addEventListener("keydown", (event) => event.key === "Enter" && sortBy(header));
  }
}

for (const form of document.querySelectorAll("form[data-table]")) {
  const table = document.getElementById(form.dataset.table);
  enableFilters(form, table);
  enableSorting(table);
}
