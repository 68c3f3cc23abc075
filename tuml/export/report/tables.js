// The tables that data.py wrote. A cell is its number among a table's cells with text.
// These scripts are joined into one module. A document's words enter the page only as text nodes.

const ROLES = { T: "Table header", C: "Column header", R: "Row header", B: "Body", N: "Note" };

const byId = (id) => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) if (child) made.append(child);
  return made;
}

/** An element for a document's words, which may run from right to left. */
function words(tag, className, text) {
  const made = element(tag, className, text);
  made.dir = "auto";
  return made;
}

function button(className, label, onClick) {
  const made = element("button", className, label);
  made.addEventListener("click", onClick);
  return made;
}

const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

class Table {
  #rows;
  #text;

  constructor(data, owner) {
    Object.assign(this, data);
    this.owner = owner;
    this.roles = this.guesses;
    this.isConfirmed = false;
  }

  get isLayout() {
    return this.number === null;
  }

  get isCorrected() {
    return this.roles !== this.guesses;
  }

  get isLabelled() {
    return this.isCorrected || this.isConfirmed;
  }

  get text() {
    this.#text ??= folded([this.owner.source, this.section, this.title, this.texts.join(" ")].join(" "));
    return this.#text;
  }

  /** For each row, the cells that cover it, left to right. */
  get rows() {
    if (!this.#rows) {
      this.#rows = Array.from({ length: this.height }, () => []);
      this.tops.forEach((top, cell) => {
        for (let row = top; row <= this.bottom(cell); row++) this.#rows[row].push(cell);
      });
      for (const cells of this.#rows) cells.sort((a, b) => this.lefts[a] - this.lefts[b]);
    }
    return this.#rows;
  }

  bottom(cell) {
    return this.tops[cell] + this.heights[cell] - 1;
  }

  right(cell) {
    return this.lefts[cell] + this.widths[cell] - 1;
  }

  cellsIn(top, bottom, left, right) {
    const overlaps = (cell) => this.lefts[cell] <= right && this.right(cell) >= left;
    return [...new Set(this.rows.slice(top, bottom + 1).flatMap((cells) => cells.filter(overlaps)))];
  }

  isHeaderRow(row) {
    return this.rows[row].every((cell) => "TC".includes(this.roles[cell]) || this.tops[cell] < row);
  }

  /** A column without the headers over it and the lines that cross the whole table. */
  column(left, right) {
    const top = Math.max(this.rows.findIndex((_, row) => !this.isHeaderRow(row)), 0);
    const isLine = (cell) => this.width > 1 && this.widths[cell] === this.width;
    return this.cellsIn(top, this.height - 1, left, right).filter((cell) => !isLine(cell));
  }

  meaning(cell) {
    if (!this.meanings[cell]) return null;
    const [rowPath, columnPath, kind, value, attributes] = this.meanings[cell];
    return { ...this.kinds[kind], value, attributes, row: this.paths[rowPath], column: this.paths[columnPath] };
  }

  /** A value's headers. The links were made for the model's roles, so after a correction position decides. */
  headers(cell) {
    if (this.roles[cell] !== "B") return { row: [], column: [] };
    if (!this.isCorrected) return this.meaning(cell);
    const beside = this.cellsIn(this.tops[cell], this.tops[cell], 0, this.lefts[cell]);
    const linked = this.meaning(cell)?.row ?? [];
    const row = [...new Set([...linked, ...beside])].filter((other) => this.roles[other] === "R");
    const column = [];
    for (let above = this.tops[cell] - 1; above >= 0; above--) {
      const cells = this.cellsIn(above, above, this.lefts[cell], this.right(cell));
      if (column.length && !this.isHeaderRow(above)) break;
      column.unshift(...cells.filter((other) => this.roles[other] === "C" && !column.includes(other)));
    }
    return { row, column };
  }
}

const documents = [...document.querySelectorAll("script.document")].map((script) => ({
  ...JSON.parse(script.textContent),
  markup: script.nextElementSibling,
}));
const tables = documents.flatMap((owner) => owner.tables.map((data) => new Table(data, owner)));

function warn(message) {
  const notices = byId("notices");
  if (![...notices.children].some((notice) => notice.textContent === message)) {
    notices.append(element("p", "notice", message));
  }
}
