// The panel that says what a cell means.

const SCALES = { 3: "thousands", 6: "millions", 9: "billions", 12: "trillions" };
let litGrid = null;

function inspect(grid, cell) {
  litGrid?.mark("lit", []);
  litGrid?.mark("pointed", []);
  litGrid = grid;
  if (!grid) {
    const hint = "Point at a value to see its headers and what it stands for. Select cells to correct their role.";
    byId("inspector").replaceChildren(element("p", "hint", hint));
    return;
  }
  const { table } = grid;
  const headers = table.headers(cell);
  grid.mark("lit", [...headers.row, ...headers.column]);
  grid.mark("pointed", [cell]);
  const list = element("dl");
  for (const [name, value] of details(table, cell, headers)) {
    if (value) list.append(element("dt", "", name), element("dd", "", value));
  }
  byId("inspector").replaceChildren(
    element("h2", "", verdict(table, cell)),
    words("p", table.texts[cell].length > LONG_TEXT ? "cell-text long" : "cell-text", table.texts[cell]),
    list,
  );
}

function verdict(table, cell) {
  const [role, guess] = [table.roles[cell], table.guesses[cell]];
  return `${ROLES[role]} · ${role === guess ? `${table.confidences[cell]}% sure` : `was ${ROLES[guess].toLowerCase()}`}`;
}

function details(table, cell, headers) {
  const lines = (items) => items.length > 0 && element("ol", "", ...items);
  const path = (cells) => lines(cells.map((header) => element("li", "step", element("bdi", "", table.texts[header]))));
  const marks = [cell, ...headers.row, ...headers.column].flatMap((cited) => [
    ...(table.marks[cited] ?? []),
    ...Array.from(table.texts[cited].matchAll(/\[(\w{1,3})\]|[*†‡]+/g), (mark) => mark[1] ?? mark[0]),
  ]);
  const notes = [...new Set(marks)].filter((mark) => Object.hasOwn(table.footnotes, mark));
  const meaning = (table.roles[cell] === "B" && table.meaning(cell)) || { attributes: [] };
  const [unit, scale, scaleSource] = meaning.measure ?? [];
  return [
    ["Row", path(headers.row)],
    ["Column", path(headers.column)],
    ["Quantity", meaning.measure && element("strong", "", grouped(meaning.value) + (unit === "%" ? unit : ` ${unit ?? ""}`))],
    ["Scale", scale && `${SCALES[scale] ?? `10^${scale}`}, from the ${scaleSource.replace("lead_in", "text above").replaceAll("_", " ")}`],
    ["Date", !meaning.measure && meaning.value],
    ["No quantity", meaning.isSign ? "part of its neighbour’s number" : meaning.reason],
    ["Period", meaning.period?.filter(Boolean).join(" to ")],
    ["Attributes", lines(meaning.attributes.slice(0, 20).map(attribute))],
    ["Footnotes", lines(notes.map((mark) => words("li", "", table.footnotes[mark])))],
  ];
}

const attribute = ([type, text]) => element("li", "", element("span", "tag", type), " ", element("bdi", "", text));

/** A decimal string with separators; as a Number it could lose digits. */
function grouped(decimal) {
  const [whole, fraction] = decimal.split(".");
  const digits = BigInt(whole.replace("-", "")).toLocaleString("en");
  return (whole.startsWith("-") ? "−" : "") + digits + (fraction ? `.${fraction}` : "");
}
