// Selecting cells by mouse and keyboard, and giving them a role.

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const selection = {
  grid: null,
  cells: [],
  anchor: 0, // where a range began
  cursor: 0,
  row: 0, // where the cursor is inside a cell that spans
  column: 0,

  set(grid, cells, cursor = cells[0]) {
    if (grid !== this.grid) this.grid?.mark("selected", []);
    Object.assign(this, { grid, cells, cursor });
    byId("roles-title").textContent = grid ? `Make ${counted(cells.length, "cell")}` : "Roles";
    for (const choice of byId("roles").children) choice.disabled = !grid;
    if (grid) {
      [this.row, this.column] = [grid.table.tops[cursor], grid.table.lefts[cursor]];
      grid.mark("selected", cells);
      grid.element.setAttribute("aria-activedescendant", `${grid.table.key}-${cursor}`);
      grid.element.focus({ preventScroll: true });
    }
    inspect(grid, cursor);
  },

  clear() {
    this.set(null, []);
  },

  start(grid, cells) {
    if (!cells.length) return;
    this.anchor = cells[0];
    this.set(grid, cells);
  },

  bounds(cursor = this.cursor) {
    const { table } = this.grid;
    const ends = [this.anchor, cursor];
    return [
      Math.min(...ends.map((cell) => table.tops[cell])),
      Math.max(...ends.map((cell) => table.bottom(cell))),
      Math.min(...ends.map((cell) => table.lefts[cell])),
      Math.max(...ends.map((cell) => table.right(cell))),
    ];
  },

  extend(cursor) {
    this.set(this.grid, this.grid.table.cellsIn(...this.bounds(cursor)), cursor);
  },

  widen(side) {
    const { table } = this.grid;
    const [top, bottom, left, right] = this.bounds();
    const cells = side === "row" ? table.cellsIn(top, bottom, 0, table.width) : table.column(left, right);
    if (cells.length) this.set(this.grid, cells, this.cursor);
  },

  move([down, across], isExtending) {
    const { grid, cursor, row, column } = this;
    const { table } = grid;
    const nextRow = down > 0 ? table.bottom(cursor) + 1 : down < 0 ? table.tops[cursor] - 1 : row;
    const cells = table.rows[nextRow] ?? [];
    const distance = (cell) => Math.max(table.lefts[cell] - column, column - table.right(cell), 0);
    const next = down ? cells.toSorted((a, b) => distance(a) - distance(b))[0] : cells[cells.indexOf(cursor) + across];
    if (next === undefined) return;
    grid.reveal(next);
    if (isExtending) this.extend(next);
    else this.start(grid, [next]);
    this.row = nextRow;
    if (down) this.column = column;
  },

  assign(role) {
    if (!this.grid) return;
    labels.setRole(this.grid.table, this.cells, role);
    this.grid.element.focus({ preventScroll: true });
  },
};

function pointedAt(event) {
  const target = event.target.closest(".grid td");
  return { grid: target?.closest(".grid").grid, cell: target?.cell, ...target?.dataset };
}

function onPress(event) {
  const { grid, cell, row, column } = pointedAt(event);
  if (!grid || event.button) return;
  event.preventDefault();
  const isAdding = grid === selection.grid && (event.shiftKey || event.ctrlKey || event.metaKey);
  const { table } = grid;
  let cells = cell === undefined ? [] : [cell];
  if (row) cells = table.rows[row].filter((cell) => table.tops[cell] === Number(row));
  if (column) cells = table.column(Number(column), Number(column));
  if (!isAdding) selection.start(grid, cells);
  else if (event.shiftKey && cell !== undefined) selection.extend(cell);
  else selection.set(grid, [...new Set([...selection.cells, ...cells])], selection.cursor);
}

function onPoint(event) {
  const { grid, cell } = pointedAt(event);
  if (cell === undefined) return;
  if (event.buttons === 1 && grid === selection.grid) selection.extend(cell);
  else inspect(grid, cell);
}

function goToTable(step) {
  const table = cards.listed[cards.listed.indexOf(selection.grid?.table) + step];
  if (!table) return;
  cards.reveal(table);
  selection.start(cards.of(table).grid, table.rows[0]?.slice(0, 1) ?? []);
}

function replay(table) {
  if (table && table !== selection.grid?.table) cards.reveal(table);
}

/** What a key does, or nothing if it is the browser's. */
function actionOf(event) {
  const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const isTyping = event.target.matches("input[type=search], select");
  const isInGrid = selection.grid?.element === event.target;
  if (event.ctrlKey || event.metaKey) {
    if (key === "S") return () => labels.save();
    if (isTyping) return null;
    if (key === "Y" || (key === "Z" && event.shiftKey)) return () => replay(labels.redo());
    if (key === "Z") return () => replay(labels.undo());
    return key === " " && isInGrid ? () => selection.widen("column") : null;
  }
  if (isTyping) return null;
  if (key === " " && isInGrid) return () => selection.widen(event.altKey ? "column" : "row");
  if (event.altKey) return null;
  if (key === "/") return () => byId("filter").select();
  if (key === "J" || key === "K") return () => goToTable(key === "J" ? 1 : -1);
  if (key === "Escape") return () => selection.clear();
  if (key in ROLES) return () => selection.assign(key);
  if (!isInGrid) return null;
  const { table } = selection.grid;
  if (key === "Enter") return () => labels.change(table, { isConfirmed: !table.isConfirmed });
  return key in STEPS ? () => selection.move(STEPS[key], event.shiftKey) : null;
}

function onKey(event) {
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
}

function onFocus({ target: { grid } }) {
  if (grid && grid !== selection.grid) selection.start(grid, grid.table.rows[0]?.slice(0, 1) ?? []);
}
