// The user's corrections: their history, their copy in the browser, and the file that `tuml train` reads.

const LABELS_VERSION = 1;
const STORAGE_VERSION = 1;

const labels = {
  done: [],
  undone: [],
  isAtRisk: false, // the browser keeps no copy, and there are changes since the last save
  onChange() {},

  change(table, state) {
    const before = { roles: table.roles, isConfirmed: table.isConfirmed };
    const after = { ...before, ...state };
    if (after.roles === before.roles && after.isConfirmed === before.isConfirmed) return;
    this.done.push({ table, before, after });
    this.undone = [];
    this.apply(table, after);
  },

  setRole(table, cells, role) {
    const roles = [...table.roles];
    for (const cell of cells) roles[cell] = role;
    this.change(table, { roles: roles.join("") });
  },

  undo() {
    return this.replay(this.done, this.undone, "before");
  },

  redo() {
    return this.replay(this.undone, this.done, "after");
  },

  replay(from, to, side) {
    const step = from.pop();
    if (!step) return null;
    to.push(step);
    this.apply(step.table, step[side]);
    return step.table;
  },

  apply(table, state) {
    Object.assign(table, state);
    try {
      const kept = JSON.stringify({ version: STORAGE_VERSION, ...state });
      if (table.isLabelled) localStorage.setItem(storageKey(table), kept);
      else localStorage.removeItem(storageKey(table));
    } catch {
      this.isAtRisk = true;
      warn("This browser will not keep your corrections, so save them before you leave the page.");
    }
    this.onChange(table);
  },

  restore(table) {
    let kept;
    try {
      kept = JSON.parse(localStorage.getItem(storageKey(table)));
    } catch {
      return; // the first correction will say that nothing can be kept
    }
    if (kept?.version > STORAGE_VERSION) {
      warn("Some corrections were made in a report of a newer tuml, and are not shown. Upgrade tuml to see them.");
    } else {
      table.roles = kept?.roles?.length === table.guesses.length ? kept.roles : table.guesses;
      // A newer model may agree with the corrections, which must still be saved with the others.
      table.isConfirmed = kept?.isConfirmed === true || kept?.roles === table.guesses;
    }
  },

  save() {
    const lines = [];
    let owner, markup;
    for (const table of tables.filter((table) => table.isLabelled)) {
      if (table.owner !== owner) [owner, markup] = [table.owner, JSON.parse(table.owner.markup.textContent)];
      lines.push(JSON.stringify(labelled(table, markup)) + "\n");
    }
    if (!lines.length) return;
    const link = element("a");
    link.href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
    link.download = "labels.jsonl";
    link.click();
    this.isAtRisk = false;
  },
};

const storageKey = (table) => `tuml:${table.key}`;

function labelled(table, markup) {
  const roles = Array(table.tagCount).fill("?");
  table.places.forEach((place, cell) => (roles[place] = table.roles[cell]));
  const style = markup.style && `<style>${markup.style}</style>`;
  return {
    version: LABELS_VERSION,
    id: `${table.owner.source || table.key}@${table.begin}`,
    source: "report",
    group: table.owner.source || table.key,
    html: style + markup.pieces.slice(...table.pieces).join(""),
    roles: roles.join(""),
  };
}
