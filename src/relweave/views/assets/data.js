// The page's data, and the one way that it enters the page: as text nodes and attribute values, never as markup.

const byId = (id) => document.getElementById(id);
const DATA = JSON.parse(byId("data").textContent);
const NODES = DATA.nodes.map(([name, type], id) => ({ id, name, type }));
const SYMMETRIC = new Set(DATA.symmetric);
const DOCUMENTS = DATA.documents.map(([id, text, entityRows, relationRows]) => {
  const entities = entityRows.map(([start, end, name, node, score, status, wanted]) => (
    { start, end, name, node: NODES[node], type: NODES[node].type, score, status, wanted }
  ));
  const relations = relationRows.map(([head, tail, type, score, status, wanted]) => (
    { head: entities[head], tail: entities[tail], type, score, status, wanted }
  ));
  return { id, text, entities, relations };
});

const sortedSet = (items) => [...new Set(items)].sort();
const ENTITY_TYPES = sortedSet(NODES.map((node) => node.type));
const HUES = new Map(ENTITY_TYPES.map((type, index) => [type, Math.round(205 + index * 137.5) % 360]));
const colour = (type, lightness) => `hsl(${HUES.get(type)}, 70%, ${lightness}%)`;

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false) node.setAttribute(name, value);
  }
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => (
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children)
);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const shortened = (name, most) => (name.length > most ? `${[...name].slice(0, most - 1).join("")}…` : name);

function verdict({ status, wanted }) {
  return { missed: "missed", spurious: "spurious", mistyped: `gold: ${wanted}` }[status] ?? "";
}

function appendTo(map, key, item) {
  if (!map.has(key)) map.set(key, []);
  map.get(key).push(item);
}

// Call `draw` once the page has a width, which in a frame may take a while, and whenever that changes.
function onWidth(draw) {
  let drawn = 0;
  new ResizeObserver(() => {
    if (document.body.clientWidth && document.body.clientWidth !== drawn) draw();
    drawn = document.body.clientWidth || drawn;
  }).observe(document.body);
}
