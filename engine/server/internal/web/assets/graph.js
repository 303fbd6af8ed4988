import { fill, h, svg } from './dom.js';
import { taskNote } from './format.js';
import { edgePath, layOut, shapeOf } from './layout.js';
import { viewport } from './viewport.js';
import { button, mark } from './widgets.js';

const place = ({ x, y, width, height }) => ({ left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });

// The edges of a folded layer end at its frame, so that a fan of hundreds is one line.
const edge = (from, to) => edgePath(from.frame ?? from, to.frame ?? to);

/** A run as boxes and edges. It has the same draw and reveal as the timeline. */
export function graphView(select, signal) {
  const edges = svg('path', { class: 'edges' });
  const selectedEdges = svg('path', { class: 'edges selected' });
  const frames = h('div');
  const boxes = h('div');
  const stage = h('div.stage', frames, svg('svg', { 'aria-hidden': 'true' }, edges, selectedEdges), boxes);
  const element = h('div.graph', { tabindex: 0, role: 'group', 'aria-label': 'Graph of tasks. J and K select, and the arrow keys pan.' }, stage);
  const view = viewport(element, stage, signal);
  element.append(
    h(
      'div.zoom',
      button('−', () => view.zoom(0.8), { 'aria-label': 'Zoom out' }),
      button('+', () => view.zoom(1.25), { 'aria-label': 'Zoom in' }),
      button('Fit', view.fit),
    ),
  );
  let nodes = new Map();
  let shape;

  function arrange(tasks) {
    const drawing = layOut(tasks);
    ({ nodes } = drawing);
    shape = shapeOf(tasks);
    const paths = new Set();
    for (const [id, node] of nodes) {
      for (const parent of node.parents) paths.add(edge(parent, node));
      node.element = h('button.node', { 'data-task': id, title: id, tabindex: -1, style: place(node), onclick: () => select(id) });
    }
    edges.setAttribute('d', [...paths].join(''));
    fill(frames, drawing.frames.map((frame) => h('div.frame', { style: place(frame) })));
    fill(boxes, [...nodes.values()].map((node) => node.element));
    view.resize(drawing);
  }

  function draw({ tasks, selected, matches }) {
    if (shape !== shapeOf(tasks)) arrange(tasks);
    const chosen = nodes.get(selected);
    const related = new Set(chosen && [...chosen.parents, ...chosen.children]);
    for (const task of tasks) {
      const node = nodes.get(task.id);
      const note = [task.agent ? 'agent' : task.step, taskNote(task)].filter(Boolean).join(' · ');
      if (node.note !== note || node.element.dataset.status !== task.status) {
        node.note = note;
        fill(node.element, mark(task.status), h('b', task.title || task.id), h('small', note)).dataset.status = task.status;
      }
      node.element.ariaCurrent = node === chosen ? 'true' : null;
      node.element.classList.toggle('related', related.has(node));
      node.element.classList.toggle('faded', !matches(task));
    }
    const paths = chosen ? [...chosen.parents.map((node) => edge(node, chosen)), ...chosen.children.map((node) => edge(chosen, node))] : [];
    selectedEdges.setAttribute('d', [...new Set(paths)].join(''));
  }

  return { element, draw, reveal: (id) => nodes.has(id) && view.reveal(nodes.get(id)), zoom: view.zoom, fit: view.fit };
}
