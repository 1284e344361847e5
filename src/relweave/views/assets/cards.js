// A document as a card, one passage at a time, and a list of cards, one page at a time.

const PASSAGE = 1500, CARDS_A_PAGE = 20, CARD_PADDING = 32;

function pager(note, page, pages, show) {
  return html("p", { class: "note" },
    pages > 1 && [
      html("button", { click: () => show(page - 1), disabled: page === 0 }, "Previous"),
      html("button", { click: () => show(page + 1), disabled: page === pages - 1 }, "Next"),
    ],
    note);
}

function tripleLine(relation) {
  const mention = ({ name, type }) => html("span", { class: "mention", style: `background: ${colour(type, 90)}` }, name);
  return html("li", { class: relation.status },
    mention(relation.head),
    html("span", {}, `${relation.type} ${SYMMETRIC.has(relation.type) ? "↔" : "→"}`),
    mention(relation.tail),
    html("span", { class: "score" }, relation.score?.toFixed(2)),
    verdict(relation));
}

// `focus` is the offset that the first passage shows. A passage ends at a space where there is one.
function card({ id, text, entities, relations, focus = 0 }, width, passage = PASSAGE) {
  const characters = Array.from(text);
  const origin = (Math.max(0, focus - Math.round(passage / 5)) % passage) * (characters.length > passage);
  const cuts = [0];
  for (let at = origin || passage; at < characters.length; at += passage) {
    const cut = at + 1 + characters.slice(at, at + 20).findIndex((character) => /\s/.test(character));
    if (cut < characters.length) cuts.push(cut);
  }
  const article = html("article", {});
  const show = (page) => {
    const [from, to] = [cuts[page], cuts[page + 1] ?? characters.length];
    const here = ({ start }) => (start ?? 0) >= from && (start ?? 0) < to;
    const listed = relations.filter(({ head, tail }) => here(head) || here(tail));
    article.replaceChildren();
    filled(article, {}, [
      html("h3", {}, id),
      drawPassage(characters, from, to, entities, relations, width - CARD_PADDING),
      cuts.length > 1 && pager(`Passage ${page + 1} of ${cuts.length}`, page, cuts.length, show),
      listed.length && html("ul", {}, listed.map(tripleLine)),
    ]);
  };
  show(cuts.findLastIndex((cut) => cut <= focus));
  return article;
}

function showCards(container, shown, noun, passage) {
  const pages = Math.ceil(shown.length / CARDS_A_PAGE);
  const show = (page) => {
    const note = `${counted(shown.length, noun)}${pages > 1 ? `, page ${page + 1} of ${pages}` : ""}`;
    const turn = (next) => {
      show(next);
      container.scrollIntoView({ block: "start" });
      scrollTo(0, 0);
    };
    const cards = shown.slice(page * CARDS_A_PAGE, (page + 1) * CARDS_A_PAGE);
    container.replaceChildren(
      pager(note, page, pages, turn),
      ...cards.map((one) => card(one, container.clientWidth, passage)),
      pages > 1 ? pager(note, page, pages, turn) : "",
    );
  };
  show(0);
}
