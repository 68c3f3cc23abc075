// The bar at the top, and the start of everything.

const fileName = (path) => path.split(/[/\\]/).at(-1);

function listTables() {
  const wanted = folded(byId("filter").value).split(/\s+/).filter(Boolean);
  const offered = tables.filter((table) => !table.isLayout || byId("layout").checked);
  const listed = offered.filter((table) => wanted.every((word) => table.text.includes(word)));
  if (byId("order").value === "confidence") listed.sort((a, b) => a.confidence - b.confidence);
  const where = documents.length === 1 ? fileName(documents[0].source) : counted(documents.length, "document");
  const part = wanted.length ? `${listed.length} of ` : "";
  byId("count").textContent = part + counted(offered.length, "table") + (where && ` in ${where}`);
  byId("nothing").textContent = offered.length ? "No table has those words." : "No tables of data were found.";
  byId("nothing").hidden = listed.length > 0;
  selection.clear();
  cards.list(listed);
  scrollTo(0, 0);
}

function refreshButtons() {
  const count = tables.filter((table) => table.isLabelled).length;
  byId("undo").disabled = !labels.done.length;
  byId("redo").disabled = !labels.undone.length;
  byId("save").disabled = !count;
  byId("save").textContent = count ? `Save ${counted(count, "table")}` : "Save labels";
}

labels.onChange = (table) => {
  cards.made.get(table)?.refresh();
  inspect(selection.grid, selection.cursor);
  refreshButtons();
};

for (const [role, name] of Object.entries(ROLES)) {
  const choice = button("", name, () => selection.assign(role));
  choice.append(element("kbd", "", role));
  choice.dataset.role = role;
  byId("roles").append(choice);
}

for (const id of ["filter", "order", "layout"]) byId(id).addEventListener("input", listTables);
byId("undo").addEventListener("click", () => replay(labels.undo()));
byId("redo").addEventListener("click", () => replay(labels.redo()));
byId("save").addEventListener("click", () => labels.save());
byId("cards").addEventListener("mousedown", onPress);
byId("cards").addEventListener("mouseover", onPoint);
byId("cards").addEventListener("mouseleave", () => selection.grid && inspect(selection.grid, selection.cursor));
byId("cards").addEventListener("focusin", onFocus);
addEventListener("keydown", onKey);
addEventListener("beforeunload", (event) => labels.isAtRisk && event.preventDefault());
// The same report may be open in another tab.
addEventListener("storage", ({ key }) => {
  for (const table of tables.filter((table) => storageKey(table) === key)) {
    labels.restore(table);
    labels.onChange(table);
  }
});

const layoutCount = tables.filter((table) => table.isLayout).length;
byId("layout-count").textContent = counted(layoutCount, "layout table");
byId("layout-switch").hidden = !layoutCount;
if (documents.length === 1 && documents[0].source) document.title = `${fileName(documents[0].source)} · tuml report`;
for (const notice of documents.flatMap((owner) => owner.notices)) byId("notices").append(element("p", "notice", notice));
for (const table of tables) labels.restore(table);
listTables();
refreshButtons();
