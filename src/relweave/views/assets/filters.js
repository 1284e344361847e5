// The tabs, and the filters that decide what they show.

const TABS = ["documents", "graph", "errors"].filter((name) => byId(`tab-${name}`));
let tab = TABS[0];

function filtered() {
  const [entityType, relationType, status] = ["entity-type", "relation-type", "status"].map((id) => byId(id).value);
  const least = Number(byId("score").value);
  const query = byId("search").value.trim();
  const pattern = query && new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"), "iu");
  const sure = (item) => (item.score ?? 1) >= least;
  const judged = (item) => !status || (status === "wrong" ? Boolean(verdict(item)) : item.status === status);
  const typed = (entity) => !entityType || entity.type === entityType;
  const named = (entity) => pattern.test(entity.name) || pattern.test(entity.node.name);

  return DOCUMENTS.flatMap((source) => {
    const relations = source.relations.filter((relation) => (
      sure(relation) && judged(relation) && (!relationType || relation.type === relationType)
      && (typed(relation.head) || typed(relation.tail))
      && (tab !== "graph" || !pattern || named(relation.head) || named(relation.tail))
    ));
    const used = new Set(relations.flatMap(({ head, tail }) => [head, tail]));
    const entities = source.entities.filter((entity) => (
      used.has(entity) || (!relationType && sure(entity) && judged(entity) && typed(entity))
    ));
    const narrowed = entityType || relationType || status;
    if (narrowed && !entities.length) return [];
    const match = pattern ? source.text.search(pattern) : -1;
    if (pattern && match < 0 && !pattern.test(source.id) && !entities.some(named)) return [];
    const focus = match < 0 ? (narrowed && entities[0].start) || 0 : Array.from(source.text.slice(0, match)).length;
    return [{ ...source, entities, relations, focus }];
  });
}

function refresh() {
  byId("least").value = Number(byId("score").value).toFixed(2);
  byId("filters").hidden = tab === "errors";
  for (const name of TABS) {
    byId(name).hidden = name !== tab;
    byId(`tab-${name}`).setAttribute("aria-pressed", name === tab);
  }
  if (tab === "documents") showCards(byId("documents"), filtered(), "document");
  if (tab === "graph") drawGraph(mergeEdges(filtered()));
}

function showErrors(kind, type, status) {
  for (const id of ["search", "entity-type", "relation-type"]) byId(id).value = id === `${kind}-type` ? type : "";
  byId("status").value = status;
  tab = "documents";
  refresh();
}

let pending;
function refreshSoon() {
  clearTimeout(pending);
  pending = setTimeout(refresh, 120);
}

const options = (types) => types.map((type) => html("option", { value: type }, type));
filled(byId("entity-type"), {}, options(ENTITY_TYPES));
filled(byId("relation-type"), {}, options(sortedSet(DOCUMENTS.flatMap((one) => one.relations.map(({ type }) => type)))));
byId("filters").addEventListener("input", refreshSoon);
for (const name of TABS) byId(`tab-${name}`).addEventListener("click", () => { tab = name; refresh(); });
if (DATA.summary) showScores(DATA.summary, showErrors);
onWidth(refreshSoon);
