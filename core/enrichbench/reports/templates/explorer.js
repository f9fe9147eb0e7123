// The table of every tested set. Its data are described in analysis/all_sets.py.
// Users' names reach the page only as text nodes, so they cannot become markup.

const ROWS_AT_ONCE = 50;
const SET_PAGES = [
  [/^GO:\d{7}$/, "GO", "https://amigo.geneontology.org/amigo/term/$&"],
  [/^R-[A-Z]{3}-\d+$/, "Reactome", "https://reactome.org/content/detail/$&"],
  [/^WP\d+$/, "WikiPathways", "https://www.wikipathways.org/pathways/$&.html"],
  [/^(hsa|mmu|rno|dre|dme|cel|sce|ath|eco|map|ko)\d{5}$/, "KEGG", "https://www.kegg.jp/pathway/$&"],
  [
    /^(HALLMARK|GOBP|GOCC|GOMF|HP|KEGG|REACTOME|WP|BIOCARTA|PID|HAY)_[A-Z0-9_]+$/,
    "MSigDB",
    "https://www.gsea-msigdb.org/gsea/msigdb/cards/$&",
  ],
];

const numbersIn = (text) => text.split(",").map(parseFloat);
const shown = (format) => (x) => (Number.isNaN(x) ? "–" : format(x));
const asEffect = shown((x) => (x > 0 ? "+" : "") + (Math.abs(x) >= 10 ? x.toPrecision(3) : x.toFixed(2)));
const asP = shown((x) => (x < 0.001 ? x.toExponential(1) : x.toPrecision(2)));
const asCount = shown((x) => x.toLocaleString("en"));

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A column is [key, heading, format]. One without a format holds text.
function headingRow(columns) {
  const cells = columns.map(([key, heading, format]) => {
    const cell = element("th", { scope: "col", className: format ? "" : "t" }, element("button", { type: "button" }, heading));
    cell.dataset.key = key;
    return cell;
  });
  return element("tr", {}, ...cells);
}

function bodyRow(columns, row) {
  const cells = columns.map(([key, , format]) => element("td", { className: format ? "" : "t" }, format ? format(row[key]) : row[key]));
  return element("tr", {}, ...cells);
}

function smallTable(columns, rows) {
  const body = element("tbody", {});
  for (const row of rows) body.append(bodyRow(columns, row));
  return element("div", { className: "scroll opened" }, element("table", {}, element("thead", {}, headingRow(columns)), body));
}

class Explorer {
  constructor(box) {
    this.box = box;
    this.data = JSON.parse(box.querySelector("template.rows").content.textContent);
    this.searched = this.data.ids.map((id, set) => `${id} ${this.data.titles[set]}`.toLowerCase().replaceAll("_", " "));
    this.rows = this.data.views.flatMap((view, number) => this.rowsOf(view, number));
    // A stable sort keeps the method's own order among equal p-values.
    this.rows.sort((a, b) => a.p - b.p);
    this.search = box.querySelector("input[type=search]");
    this.menus = Object.fromEntries(Array.from(box.querySelectorAll("select"), (menu) => [menu.name, menu]));
    this.table = box.querySelector("table");
    this.more = box.querySelector("button.more");
    const varying = ["contrast", "collection"].filter((key) => this.fillMenu(key));
    this.columns = [
      ["title", "Gene set"],
      ["id", "Id"],
      ...varying.map((key) => [key, key[0].toUpperCase() + key.slice(1)]),
      ["finding", "Finding", asCount],
      ["direction", "Direction"],
      ["effect", "Effect", asEffect],
      ["q", "q", asP],
      ["p", "p", asP],
      ["size", "Size", asCount],
      ["genes", "Strongest genes"],
    ];
    this.table.tHead.append(headingRow(this.columns));
    this.table.tHead.addEventListener("click", (event) => {
      event.stopPropagation();
      this.sortBy(event.target.closest("th"));
    });
    box.querySelector(".menus").addEventListener("input", () => {
      this.finding = null;
      this.filter();
    });
    this.more.addEventListener("click", () => this.showMore(4 * ROWS_AT_ONCE));
    for (const link of document.querySelectorAll("a[data-finding]")) {
      link.addEventListener("click", () => this.showFinding(+link.dataset.of, +link.dataset.finding));
    }
    this.filter();
  }

  rowsOf(view, number) {
    const [finding, effect, p, q] = ["finding", "effect", "p", "q"].map((key) => numbersIn(view[key]));
    return view.set.map((set, place) => ({
      set,
      place,
      view: number,
      id: this.data.ids[set],
      title: this.data.titles[set] || this.data.ids[set],
      contrast: view.contrast,
      collection: view.collection,
      direction: view.direction[place],
      size: view.size[place],
      genes: view.genes[place],
      finding: finding[place],
      effect: effect[place],
      p: p[place],
      q: q[place],
    }));
  }

  // Returns whether there is more than one choice.
  fillMenu(key) {
    const choices = new Set(this.data.views.map((view) => view[key]));
    for (const choice of choices) this.menus[key].append(new Option(choice, choice));
    this.menus[key].parentElement.hidden = choices.size < 2;
    return choices.size > 1;
  }

  showFinding(view, number) {
    for (const field of [this.search, ...Object.values(this.menus)]) field.value = "";
    this.finding = { view, number };
    this.filter();
  }

  filter() {
    const words = this.search.value.toLowerCase().replaceAll("_", " ").split(/\s+/);
    const named = this.searched.map((text) => words.every((word) => text.includes(word)));
    const [contrast, collection, kind] = ["contrast", "collection", "kind"].map((key) => this.menus[key].value);
    const { finding } = this;
    this.matching = this.rows.filter(
      (row) =>
        named[row.set] &&
        (!contrast || row.contrast === contrast) &&
        (!collection || row.collection === collection) &&
        (!kind || (row.finding > 0 && (kind === "called" || row.direction === kind))) &&
        (!finding || (row.view === finding.view && row.finding === finding.number)),
    );
    this.table.tBodies[0].replaceChildren();
    this.count = 0;
    this.showMore(ROWS_AT_ONCE);
  }

  sortBy(heading) {
    const { key } = heading.dataset;
    const isText = heading.classList.contains("t");
    const sign = markSorted(heading, isText || ["finding", "p", "q"].includes(key));
    if (isText) {
      // Comparing words is slow, so each distinct text is ranked once.
      const texts = [...new Set(this.rows.map((row) => row[key]))].sort(WORDS.compare);
      const ranks = new Map(texts.map((text, rank) => [text, rank]));
      for (const row of this.rows) row.rank = ranks.get(row[key]);
    }
    const by = isText ? "rank" : key;
    this.rows.sort((a, b) => compareNumbers(a[by], b[by], sign));
    this.filter();
  }

  showMore(count) {
    const rows = this.matching.slice(this.count, this.count + count);
    this.table.tBodies[0].append(...rows.map((row) => this.drawn(row)));
    this.count += rows.length;
    this.more.hidden = this.count === this.matching.length;
    const status = this.box.querySelector("[role=status]");
    status.textContent = this.matching.length
      ? `${asCount(this.count)} of ${asCount(this.matching.length)} rows. Click one for its genes.`
      : "No tested set matches. results.tsv also has the untested ones, with the reason.";
    if (this.finding) {
      const all = element("button", { type: "button" }, "Show all sets");
      all.onclick = () => {
        this.finding = null;
        this.filter();
      };
      status.append(` These are the sets of finding ${this.finding.number}. `, all);
    }
  }

  drawn(row) {
    const line = bodyRow(this.columns, row);
    line.className = row.finding > 0 ? "set called" : "set";
    const opener = element("button", { type: "button", className: "opener", ariaExpanded: "false" }, row.title);
    line.cells[0].replaceChildren(opener);
    const page = SET_PAGES.find(([pattern]) => pattern.test(row.id));
    if (page) {
      const [pattern, site, address] = page;
      const link = { href: row.id.replace(pattern, address), target: "_blank", rel: "noreferrer", title: `Its page at ${site}` };
      line.cells[1].replaceChildren(element("a", link, row.id));
    }
    line.cells[1].classList.add("id");
    line.onclick = ({ target }) => target.closest("a") || this.toggle(row, line, opener);
    return line;
  }

  async toggle(row, line, opener) {
    const wasOpen = opener.ariaExpanded === "true";
    opener.ariaExpanded = String(!wasOpen);
    if (wasOpen) return line.nextSibling.remove();
    const cell = element("td", { colSpan: this.columns.length });
    line.after(element("tr", { className: "details" }, cell));
    this.details ??= this.unpack();
    const details = await this.details;
    cell.append(...this.methodsOf(row, details), ...this.genesOf(row, details));
  }

  async unpack() {
    const text = this.box.querySelector("template.details").content.textContent;
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  }

  methodsOf(row, details) {
    const columns = [
      ["p_value", "Raw p", asP],
      ["q_value", "Raw q", asP],
      ["p_calibrated", "Calibrated p", asP],
      ["q_calibrated", "Calibrated q", asP],
    ];
    const rows = details.methods[row.view].map((method) => ({
      method: method.method,
      ...Object.fromEntries(columns.map(([key]) => [key, numbersIn(method[key])[row.place]])),
    }));
    return rows.length ? [smallTable([["method", "Method"], ...columns], rows)] : [];
  }

  genesOf(row, details) {
    const statistics = Object.entries(details.genes[row.contrast]).map(([key, text]) => [key, numbersIn(text)]);
    let place = 0;
    const members = details.members[row.set].map((step) => {
      place += step;
      return { symbol: details.symbols[place], ...Object.fromEntries(statistics.map(([key, values]) => [key, values[place]])) };
    });
    const genes = members.filter((gene) => gene.measured);
    const way = { up: 1, down: -1 }[row.direction];
    const strength = (gene) => {
      const score = gene.t ?? gene.effect ?? -gene.p;
      return way ? way * score : gene.p === undefined ? Math.abs(score) : -gene.p;
    };
    genes.sort((a, b) => compareNumbers(strength(a), strength(b), -1) || b.listed - a.listed || 0);
    const columns = [
      ["effect", "log2 fold change", asEffect],
      ["t", "Statistic", asEffect],
      ["p", "p", asP],
      ["q", "q", asP],
      ["listed", "In the list", (x) => (x ? "yes" : "no")],
    ].filter(([key]) => key in details.genes[row.contrast]);
    const note = genes.length < row.size ? `This folder has ${genes.length} of the set's ${row.size} genes.` : "Its genes, strongest first.";
    return [element("p", { className: "note" }, note), smallTable([["symbol", "Gene"], ...columns], genes)];
  }
}

for (const box of document.querySelectorAll(".explorer")) new Explorer(box);
