// The graph of the relations that pass the filters. An edge leads to its evidence, and a node to its neighbours.

const MOST_EDGES = 50, MORE_EDGES = 400, EVIDENCE_PASSAGE = 400;
let network = null;

function mergeEdges(shown) {
  const edges = new Map();
  for (const source of shown) {
    for (const relation of source.relations.filter(({ status }) => status !== "missed")) {
      const ends = [relation.head.node.id, relation.tail.node.id];
      if (SYMMETRIC.has(relation.type)) ends.sort();
      appendTo(edges, `${ends} ${relation.type}`, { source, relation });
    }
  }
  const degrees = new Map();
  const merged = [...edges.values()].map((evidence) => {
    const { head, tail, type } = evidence[0].relation;
    for (const { node } of [head, tail]) degrees.set(node, (degrees.get(node) ?? 0) + 1);
    return { head: head.node, tail: tail.node, type, evidence };
  });
  const reach = ({ head, tail }) => degrees.get(head) + degrees.get(tail);
  return merged.sort((one, other) => other.evidence.length - one.evidence.length || reach(other) - reach(one));
}

const edgeName = ({ head, type, tail }) => `${head.name} → ${type} → ${tail.name}`;

function showEvidence(edge) {
  const places = edge.evidence.map(({ source, relation }) => {
    const entities = [...new Set([relation.head, relation.tail])];
    return { ...source, entities, relations: [relation], focus: Math.min(...entities.map(({ start }) => start)) };
  });
  const list = html("div", {});
  byId("evidence").replaceChildren(html("h2", {}, edgeName(edge)), list);
  showCards(list, places, "mention", EVIDENCE_PASSAGE);
}

function listEdges(edges) {
  const row = (edge) => html("tr", {},
    html("td", {}, html("button", { class: "link", click: () => showEvidence(edge) }, edgeName(edge))),
    html("td", { class: "number" }, `${edge.evidence.length}`));
  byId("evidence").replaceChildren(html("table", { style: "width: 100%" }, edges.map(row)));
}

function drawGraph(all, centre, most = MOST_EDGES) {
  const chosen = centre ? all.filter(({ head, tail }) => head === centre || tail === centre) : all;
  const edges = chosen.slice(0, most);
  const nodes = [...new Set(edges.flatMap(({ head, tail }) => [head, tail]))];
  const chip = (type) => html("span", { class: "mention", style: `background: ${colour(type, 80)}; margin-left: 6px` }, type);
  byId("graph-note").replaceChildren();
  filled(byId("graph-note"), {}, [
    centre && html("button", { click: () => drawGraph(all) }, "Whole graph"),
    edges.length < Math.min(chosen.length, MORE_EDGES)
      && html("button", { click: () => drawGraph(all, centre, 2 * most) }, "More edges"),
    edges.length < chosen.length ? `The ${edges.length} commonest of ` : "",
    `${counted(chosen.length, "edge")}${centre ? ` of ${centre.name}` : ""}. `,
    "Click an edge for its evidence, or a node for its neighbours. ",
    sortedSet(nodes.map(({ type }) => type)).map(chip),
  ]);
  listEdges(edges);

  network?.destroy();
  const data = {
    nodes: nodes.map(({ id, name, type }) => (
      { id, label: shortened(name, 40), color: { background: colour(type, 84), border: colour(type, 55) } }
    )),
    edges: edges.map(({ head, tail, type, evidence }, id) => ({
      id, from: head.id, to: tail.id, label: shortened(type, 24),
      width: 1 + Math.log(evidence.length), arrows: SYMMETRIC.has(type) ? "to, from" : "to",
    })),
  };
  network = new vis.Network(byId("canvas"), data, {
    nodes: { shape: "box", widthConstraint: { maximum: 130 }, font: { size: 18, face: "system-ui" } },
    edges: { color: "#7b8794", font: { size: 13, align: "middle", face: "system-ui" }, arrows: { to: { scaleFactor: 0.6 } } },
    layout: { randomSeed: 1, improvedLayout: false },
    physics: {
      solver: "forceAtlas2Based",
      forceAtlas2Based: { springLength: 110, centralGravity: 0.025, avoidOverlap: 0.6 },
      stabilization: { iterations: 200 },
    },
  });
  network.once("stabilizationIterationsDone", () => network.setOptions({ physics: false, edges: { smooth: true } }));
  network.on("click", (clicked) => {
    if (clicked.nodes.length) setTimeout(() => drawGraph(all, NODES[clicked.nodes[0]]));
    else if (clicked.edges.length) showEvidence(edges[clicked.edges[0]]);
    else listEdges(edges);
  });
}
