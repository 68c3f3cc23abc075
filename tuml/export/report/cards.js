// The list of tables, each on a card with what stands around it. Cards are made as they come into view.

const CARDS_AT_A_TIME = 6;
const PAIRS_SHOWN = 200;

class Card {
  constructor(table) {
    this.table = table;
    this.grid = new Grid(table);
    this.state = element("span", "state");
    this.reset = button("reset", "Reset", () => labels.change(table, { roles: table.guesses, isConfirmed: false }));
    this.confirm = button("confirm", "", () => labels.change(table, { isConfirmed: !table.isConfirmed }));
    const place = [documents.length > 1 && table.owner.source, table.isLayout ? "Page layout" : `No. ${table.number}`];
    const section = table.title && table.section !== table.title && table.section;
    const heading = element(
      "div",
      "heading",
      element("p", "place", [...place, section].filter(Boolean).join(" · ")),
      (table.title || table.section) && words("h2", table.title ? "" : "from-section", table.title || table.section),
      table.subtitles.length > 0 && words("p", "place", table.subtitles.join(" · ")),
    );
    this.element = element(
      "article",
      table.isLayout ? "card layout" : "card",
      element("div", "top", heading, this.state, this.reset, this.confirm),
      element("div", "scroller", this.grid.element),
      this.grid.more,
      fold("Key-value pairs", table.pairs.length, () => pairList(table.pairs)),
      fold("Contexts", table.contexts.length, () => contextList(table.contexts)),
    );
    this.refresh();
  }

  refresh() {
    const { table } = this;
    const percent = Math.floor(table.confidence * 100);
    this.grid.paint();
    this.state.textContent = table.isCorrected ? "Corrected" : `${percent}% confident`;
    this.state.classList.toggle("low", percent < DOUBTFUL && !table.isLabelled);
    this.reset.hidden = !table.isCorrected;
    this.confirm.hidden = table.isCorrected;
    this.confirm.textContent = table.isConfirmed ? "✓ Confirmed" : "Confirm";
    this.confirm.ariaPressed = String(table.isConfirmed);
    this.element.classList.toggle("labelled", table.isLabelled);
  }
}

function fold(name, count, content) {
  if (!count) return null;
  const made = element("details", "", element("summary", "", name, element("span", "", String(count))), content());
  made.open = count <= 6;
  return made;
}

function pairList(pairs) {
  const list = element("dl", "pairs");
  for (const [key, ...values] of pairs.slice(0, PAIRS_SHOWN)) {
    list.append(words("dt", "", key), words("dd", "", values.join(" · ")));
  }
  if (pairs.length > PAIRS_SHOWN) list.append(element("dt", "", `and ${counted(pairs.length - PAIRS_SHOWN, "other")}`));
  return list;
}

const contextList = (contexts) => element("ul", "contexts", ...contexts.map((text) => words("li", "", text)));

const cards = {
  made: new Map(),
  listed: [],

  of(table) {
    if (!this.made.has(table)) this.made.set(table, new Card(table));
    return this.made.get(table);
  },

  list(listed) {
    this.listed = listed;
    byId("cards").replaceChildren();
    this.showMore();
  },

  showMore() {
    const shown = byId("cards").childElementCount;
    byId("cards").append(...this.listed.slice(shown, shown + CARDS_AT_A_TIME).map((table) => this.of(table).element));
    // Observing anew reports again, in case the end is still in view.
    nearEnd.disconnect();
    if (byId("cards").childElementCount < this.listed.length) nearEnd.observe(byId("end"));
  },

  reveal(table) {
    const place = this.listed.indexOf(table);
    while (byId("cards").childElementCount <= place) this.showMore();
    if (place >= 0) this.of(table).element.scrollIntoView({ block: "nearest" });
  },
};

const nearEnd = new IntersectionObserver((entries) => entries.at(-1).isIntersecting && cards.showMore(), {
  rootMargin: "2000px",
});
