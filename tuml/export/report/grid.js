// One table's cells on the page. A long table is drawn a part at a time.

const CELLS_AT_A_TIME = 3000;
const DOUBTFUL = 80; // per cent
const LONG_TEXT = 40; // characters; a shorter text is not wrapped

class Grid {
  constructor(table) {
    this.table = table;
    this.drawn = new Map();
    this.blanks = [];
    this.marked = {};
    this.numbersLead = numbersLead(table);
    this.body = element("tbody");
    const handles = element("tr", "handles", element("td"));
    for (let column = 0; column < table.width; column++) handles.append(handle("column", column));
    this.element = element("table", "grid", element("thead", "", handles), this.body);
    this.element.style.setProperty("--columns", Math.max(table.width, 2));
    this.element.tabIndex = 0;
    this.element.role = "grid";
    this.element.ariaMultiSelectable = "true";
    this.element.ariaLabel = table.title || table.section || "Table";
    this.element.grid = this;
    this.more = button("more", "", () => this.drawMore());
    this.drawMore();
  }

  drawMore() {
    const { table, body } = this;
    const end = Math.min(body.childElementCount + Math.ceil(CELLS_AT_A_TIME / table.width), table.height);
    for (let row = body.childElementCount; row < end; row++) body.append(this.row(row));
    this.more.textContent = `Show more of the other ${counted(table.height - end, "row")}`;
    this.more.hidden = end === table.height;
    this.paint();
  }

  row(row) {
    const { table } = this;
    const made = element("tr", "", handle("row", row));
    let column = 0;
    const fillTo = (end) => {
      if (column < end) this.blanks.push([row, made.appendChild(Object.assign(element("td"), { colSpan: end - column }))]);
    };
    for (const cell of table.rows[row]) {
      fillTo(table.lefts[cell]);
      if (table.tops[cell] === row) made.append(this.cell(cell));
      column = table.right(cell) + 1;
    }
    fillTo(table.width);
    return made;
  }

  cell(cell) {
    const { table } = this;
    const text = table.texts[cell];
    const meaning = table.meaning(cell);
    const marks = table.marks[cell] && element("sup", "", table.marks[cell].join(","));
    const made = element("td", "", element("bdi", "", text), marks);
    Object.assign(made, { cell, id: `${table.key}-${cell}`, colSpan: table.widths[cell], rowSpan: table.heights[cell] });
    made.classList.toggle("long", text.length > LONG_TEXT);
    made.classList.toggle("number", this.numbersLead[table.right(cell)] > 0 && text.length <= LONG_TEXT);
    if (meaning?.isSign) made.classList.add("sign", /^[)%]/.test(text) ? "closing" : "opening");
    if (table.indents[cell]) made.style.setProperty("--indent", Math.min(table.indents[cell], 8));
    this.drawn.set(cell, made);
    return made;
  }

  paint() {
    const { table } = this;
    for (const [cell, made] of this.drawn) {
      const role = table.roles[cell];
      const isChanged = role !== table.guesses[cell];
      made.dataset.role = role;
      made.role = { C: "columnheader", R: "rowheader" }[role] ?? "gridcell";
      made.classList.toggle("changed", isChanged);
      made.classList.toggle("doubtful", table.confidences[cell] < DOUBTFUL && !isChanged && !table.isConfirmed);
    }
    for (const [row, blank] of this.blanks) {
      blank.classList.toggle("in-head", table.isHeaderRow(row) && table.rows[row].some((c) => table.roles[c] === "C"));
    }
  }

  /** Give these cells, and no others, a class. */
  mark(className, cells) {
    for (const made of this.marked[className] ?? []) made.classList.remove(className);
    this.marked[className] = cells.map((cell) => this.drawn.get(cell)).filter(Boolean);
    for (const made of this.marked[className]) made.classList.add(className);
  }

  reveal(cell) {
    while (!this.drawn.has(cell)) this.drawMore();
    this.drawn.get(cell).scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

/** For each column, by how many its numbers outnumber its other values. */
function numbersLead(table) {
  const lead = Array(table.width).fill(0);
  for (let cell = 0; cell < Math.min(table.texts.length, CELLS_AT_A_TIME); cell++) {
    const meaning = table.meaning(cell);
    if (meaning && !meaning.isSign && !meaning.reason) lead[table.right(cell)] += meaning.measure ? 1 : -1;
  }
  return lead;
}

function handle(side, number) {
  const made = element("td", "handle");
  made.dataset[side] = number;
  made.title = `Select this ${side}`;
  made.ariaHidden = "true";
  return made;
}
