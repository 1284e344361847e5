// Text as rows of an SVG, with a tag above each entity and an arc for each relation. Offsets count code points.

const TEXT_HEIGHT = 24, TAG_HEIGHT = 16, ARC_HEIGHT = 17, MARGIN = 6;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text, size) {
  ruler.font = `${size}px system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

const tagText = (entity) => shortened(entity.type, 24);
const tagWidth = (entity) => textWidth(tagText(entity), 11) + 8;

// Cut the passage into pieces that no entity starts or ends inside, and give each its row and place.
function layOut(characters, from, to, entities, width) {
  const edges = new Set(entities.flatMap(({ start, end }) => [start, end]));
  const pieces = [];
  for (let at = from; at < to; at++) {
    const [before, here] = [characters[at - 1], characters[at]];
    const breaks = at === from || /\s/.test(before) || UNSPACED.test(here) || at - pieces.at(-1).start >= 24;
    if (breaks || edges.has(at) || /\s/.test(here)) pieces.push({ start: at, text: "", breaks, before: 0, after: 0 });
    pieces.at(-1).text += here;
  }
  const first = new Map(pieces.map((piece, index) => [piece.start, index])).set(to, pieces.length);
  const within = ({ start, end }) => pieces.slice(first.get(Math.max(start, from)), first.get(Math.min(end, to)));
  for (const piece of pieces) {
    piece.newline = piece.text === "\n";
    piece.text = piece.text.replace(/[\s\p{Cc}]/gu, " ");
    piece.width = textWidth(piece.text, 16);
  }
  for (const entity of entities) {
    // An entity gets the room that its tag needs, and a short one stays on one row.
    const own = within(entity);
    const taken = own.reduce((sum, piece) => sum + piece.width, 0);
    const spare = Math.max(2, (tagWidth(entity) - taken) / 2 + 1);
    own[0].before = Math.max(own[0].before, spare);
    own.at(-1).after = Math.max(own.at(-1).after, spare);
    if (taken < width / 3) for (const piece of own.slice(1)) piece.breaks = false;
  }
  const extent = (piece) => piece.before + piece.width + piece.after;
  const rows = [];
  let x = Infinity;
  pieces.forEach((piece, index) => {
    let needed = extent(piece);
    for (let next = index + 1; piece.breaks && pieces[next]?.breaks === false; next++) needed += extent(pieces[next]);
    if ((x + needed > width - MARGIN && (piece.text.trim() || !index)) || pieces[index - 1]?.newline) {
      rows.push({ pieces: [], tags: [], arcs: [] });
      x = MARGIN;
    }
    Object.assign(piece, { row: rows.length - 1, x: x + piece.before });
    rows.at(-1).pieces.push(piece);
    x += extent(piece);
  });
  return { rows, within };
}

// Put each item in the lowest lane where it meets no other, the narrow ones first. Returns the number of lanes.
function stack(items) {
  const lanes = [];
  for (const item of items.sort((one, other) => one.high - one.low - (other.high - other.low))) {
    item.lane = lanes.findIndex((lane) => lane.every((other) => other.high <= item.low || item.high <= other.low));
    if (item.lane < 0) item.lane = lanes.push([]) - 1;
    lanes[item.lane].push(item);
  }
  return lanes.length;
}

function placeTags(entities, { rows, within }) {
  const anchors = new Map();
  for (const entity of entities) {
    const byRow = new Map();
    for (const piece of within(entity)) appendTo(byRow, piece.row, piece);
    for (const [row, pieces] of byRow) {
      const [left, right] = [pieces[0].x - 1, pieces.at(-1).x + pieces.at(-1).width + 1];
      const [middle, half] = [(left + right) / 2, Math.max(right - left, tagWidth(entity)) / 2];
      const tag = { entity, row, left, right, middle, low: middle - half, high: middle + half, feet: [] };
      rows[row].tags.push(tag);
      if (!anchors.has(entity)) anchors.set(entity, tag);
    }
  }
  return anchors;
}

// An arc between rows runs out at the side of one, and comes in at the side of the other.
function placeArcs(relations, anchors, rows, width) {
  for (const relation of relations) {
    const ends = [relation.head, relation.tail].map((entity, side) => (
      { tag: anchors.get(entity), start: entity.start, pointed: side === 1 || SYMMETRIC.has(relation.type) }
    ));
    const label = shortened(relation.type, 30);
    const together = ends[0].tag && ends[0].tag.row === ends[1].tag?.row;
    for (const own of together ? [ends] : ends.filter((end) => end.tag).map((end) => [end])) {
      const other = ends.find((end) => end !== own[0]);
      const side = together ? null : { x: other.start > own[0].start ? width : 0 };
      for (const end of own) {
        end.tag.feet.push(end);
        end.reach = (side?.x ?? ends.find((far) => far !== end).tag.middle) - end.tag.middle;
      }
      rows[own[0].tag.row].arcs.push({ relation, label, ends: side ? [...own, side] : own });
    }
  }
  for (const { tags, arcs } of rows) {
    for (const { feet, low, high } of tags) {
      // In this order the arcs of one tag do not cross each other.
      feet.sort((one, other) => 1 / (one.reach || 1) - 1 / (other.reach || 1));
      feet.forEach((foot, index) => { foot.x = low + ((high - low) * (index + 1)) / (feet.length + 1); });
    }
    for (const arc of arcs) {
      const [left, right] = arc.ends.map((end) => end.x).sort((one, other) => one - other);
      const half = textWidth(arc.label, 11) / 2 + 4;
      arc.middle = Math.min(Math.max((left + right) / 2, half), width - half);
      Object.assign(arc, { low: Math.min(left, arc.middle - half), high: Math.max(right, arc.middle + half) });
      arc.cramped = right - left < 2 * half;
    }
  }
}

function tooltip(name, item) {
  return svg("title", {}, [name, item.score?.toFixed(2), verdict(item)].filter(Boolean).join(" · "));
}

function drawRow({ pieces, tags, arcs }, top) {
  const tagLanes = stack(tags), arcLanes = stack(arcs);
  const textTop = top + 6 + tagLanes * TAG_HEIGHT + (arcLanes && arcLanes * ARC_HEIGHT + 6);
  const tagTop = (tag) => textTop - (tag.lane + 1) * TAG_HEIGHT;
  const arcY = (arc) => textTop - tagLanes * TAG_HEIGHT - (arc.lane + 1) * ARC_HEIGHT;
  const entities = tags.map((tag) => {
    const { entity, left, right, low, high } = tag;
    const fill = entity.status === "missed" ? "#fff" : colour(entity.type, 80);
    return svg("g", { class: `entity ${entity.status}` },
      tooltip(`${entity.name} · ${entity.type}`, entity),
      svg("rect", { x: left, y: textTop, width: right - left, height: 22, rx: 3, fill, opacity: 0.35 }),
      svg("rect", { class: "box", x: low, y: tagTop(tag), width: high - low, height: TAG_HEIGHT - 2, rx: 3, fill }),
      svg("text", { class: "tag", x: tag.middle, y: tagTop(tag) + 11 }, tagText(entity)));
  });
  const lines = arcs.map((arc) => {
    const y = arcY(arc);
    const [one, other] = arc.ends.map((end) => `${end.x} ${end.tag ? tagTop(end.tag) : y}`);
    const [x1, x2] = arc.ends.map((end) => end.x);
    const bend = Math.sign(x2 - x1) * Math.min(8, Math.abs(x2 - x1) / 2);
    const d = `M${one} Q${x1} ${y} ${x1 + bend} ${y} H${x2 - bend} Q${x2} ${y} ${other}`;
    const points = arc.ends.filter((end) => end.pointed).map((end) => `M${end.x - 3} ${tagTop(end.tag) - 5} l3 5 l3 -5`);
    return svg("g", { class: `arc ${arc.relation.status}` },
      tooltip(`${arc.relation.head.name} → ${arc.relation.type} → ${arc.relation.tail.name}`, arc.relation),
      svg("path", { class: "line", d }),
      svg("path", { d: points.join(" ") }));
  });
  const labels = arcs.map((arc) => (
    svg("text", { class: `label ${arc.relation.status}`, x: arc.middle, y: arcY(arc) + (arc.cramped ? 1 : 4) }, arc.label)
  ));
  const words = svg("text", { class: "word", y: textTop + 17 }, pieces.map(({ x, text }) => svg("tspan", { x }, text)));
  return { group: svg("g", {}, lines, entities, labels, words), bottom: textTop + TEXT_HEIGHT };
}

function drawPassage(characters, from, to, allEntities, relations, width) {
  const entities = allEntities.filter(({ start, end }) => start !== null && start < to && end > from);
  const layout = layOut(characters, from, to, entities, width);
  const placed = relations.filter(({ head, tail }) => head.start !== null && tail.start !== null);
  placeArcs(placed, placeTags(entities, layout), layout.rows, width);
  let height = 0;
  const groups = layout.rows.map((row) => {
    const { group, bottom } = drawRow(row, height);
    height = bottom;
    return group;
  });
  return svg("svg", { width, height }, groups);
}
