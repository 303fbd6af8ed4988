// Places a graph's tasks in layers, top to bottom. So that any shape stays about as wide as it is
// tall, a wide layer folds into a framed grid, and a long graph goes on in the next column.

const box = { width: 184, height: 48 };
const gap = { box: 14, layer: 40, column: 72, frame: 12 };
const widestRow = 6;
const shortestColumn = 960;

const parentsOf = (task) => [...(task.dependsOn ?? []), ...(task.after ?? [])];

/** A text that changes when tasks or edges do, as they can while a run is under way. */
export const shapeOf = (tasks) => JSON.stringify(tasks.map((task) => [task.id, parentsOf(task)]));

/** Sorts tasks into layers, each below all that it waits for, and near its parents. */
function layersOf(tasks) {
  const nodes = new Map(tasks.map((task) => [task.id, { task, children: [] }]));
  for (const node of nodes.values()) {
    node.parents = [...new Set(parentsOf(node.task))].map((id) => nodes.get(id)).filter(Boolean);
    node.waiting = node.parents.length;
    for (const parent of node.parents) parent.children.push(node);
  }
  const layers = [];
  let layer = [...nodes.values()].filter((node) => node.waiting === 0);
  while (layer.length) {
    layers.push(layer);
    layer.forEach((node, i, all) => (node.offset = i - (all.length - 1) / 2));
    layer = layer.flatMap((node) => node.children.filter((child) => --child.waiting === 0));
    for (const node of layer) node.pull = node.parents.reduce((sum, parent) => sum + parent.offset, 0) / node.parents.length;
    layer.sort((a, b) => a.pull - b.pull);
  }
  return layers;
}

function blockOf(nodes) {
  const folded = nodes.length > widestRow;
  const across = folded ? Math.max(4, Math.ceil(Math.sqrt(nodes.length * 0.4))) : nodes.length;
  const inset = folded ? gap.frame : 0;
  const span = (n, size) => n * (size + gap.box) - gap.box + 2 * inset;
  return { nodes, folded, across, inset, width: span(across, box.width), height: span(Math.ceil(nodes.length / across), box.height) };
}

function columnsOf(blocks) {
  const area = blocks.reduce((sum, block) => sum + (block.width + gap.column) * (block.height + gap.layer), 0);
  const tallest = Math.max(shortestColumn, Math.sqrt(area / 1.3));
  const columns = [];
  for (const block of blocks) {
    const last = columns.at(-1);
    // A fan keeps the task before it and the one after it in its column.
    const besideFan = last?.blocks.length < 3 && (block.folded || last.blocks.at(-1).folded);
    if (!last || (last.height + block.height > tallest && !besideFan)) columns.push({ blocks: [], width: 0, height: 0 });
    const column = columns.at(-1);
    block.y = column.height;
    column.blocks.push(block);
    column.width = Math.max(column.width, block.width);
    column.height += block.height + gap.layer;
  }
  return columns;
}

/** Returns the size of the drawing, its frames, and by id each task's rectangle, frame and parents. */
export function layOut(tasks) {
  const drawing = { nodes: new Map(), frames: [], width: 0, height: 0 };
  let left = 0;
  for (const column of columnsOf(layersOf(tasks).map(blockOf))) {
    const gutter = left - gap.column / 2;
    for (const block of column.blocks) {
      Object.assign(block, { x: left + (column.width - block.width) / 2, gutter });
      if (block.folded) drawing.frames.push(block);
      block.nodes.forEach((node, i) => {
        const x = block.x + block.inset + (i % block.across) * (box.width + gap.box);
        const y = block.y + block.inset + Math.floor(i / block.across) * (box.height + gap.box);
        drawing.nodes.set(node.task.id, Object.assign(node, box, { x, y, gutter, frame: block.folded ? block : undefined }));
      });
    }
    drawing.width = left + column.width;
    drawing.height = Math.max(drawing.height, column.height - gap.layer);
    left += column.width + gap.column;
  }
  return drawing;
}

/** The SVG path from the bottom of one rectangle to the top of another. */
export function edgePath(from, to) {
  const [x1, y1, x2, y2] = [from.x + from.width / 2, from.y + from.height, to.x + to.width / 2, to.y];
  const turn = gap.layer / 2;
  if (from.gutter !== to.gutter) return `M${x1} ${y1}v${turn}H${to.gutter}V${y2 - turn}H${x2}V${y2}`;
  if (x1 === x2 && y2 - y1 > gap.layer + box.height && !from.frame && !to.frame) {
    // Straight down, it would hide behind the tasks between.
    const side = x1 + box.width / 2 + gap.box / 2;
    return `M${x1} ${y1}C${x1} ${y1 + turn} ${side} ${y1 + turn} ${side} ${y1 + 2 * turn}V${y2 - 2 * turn}C${side} ${y2 - turn} ${x2} ${y2 - turn} ${x2} ${y2}`;
  }
  const bend = Math.max(y1, y2 - gap.layer);
  return `M${x1} ${y1}V${bend}C${x1} ${bend + turn} ${x2} ${y2 - turn} ${x2} ${y2}`;
}
