const margin = 44;
const dragThreshold = 4;
const legibleScale = 0.7;

/** Pans and zooms the stage within the frame. Until the user moves it, all of it stays in view. */
export function viewport(frame, stage, signal) {
  let [x, y, scale] = [0, 0, 1];
  let size = { width: 1, height: 1 };
  let fitted = true;

  function apply() {
    stage.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    frame.classList.toggle('far', scale < 0.5);
  }

  const fittingScale = () =>
    Math.max(0.02, Math.min(1.1, (frame.clientWidth - 2 * margin) / size.width, (frame.clientHeight - 2 * margin) / size.height));

  function centre(rect) {
    x = frame.clientWidth / 2 - (rect.x + rect.width / 2) * scale;
    y = frame.clientHeight / 2 - (rect.y + rect.height / 2) * scale;
    apply();
  }

  function fit() {
    fitted = true;
    scale = fittingScale();
    centre({ x: 0, y: 0, ...size });
  }

  function pan(dx, dy) {
    fitted = false;
    x += dx;
    y += dy;
    apply();
  }

  function zoom(factor, atX = frame.clientWidth / 2, atY = frame.clientHeight / 2) {
    const ratio = Math.min(2, Math.max(fittingScale() / 2, scale * factor)) / scale;
    scale *= ratio;
    pan((atX - x) * (1 - ratio), (atY - y) * (1 - ratio));
  }

  /** Brings a rectangle of the stage into view, large enough to read. */
  function reveal(rect) {
    const [left, top] = [x + rect.x * scale, y + rect.y * scale];
    const inside = left >= 0 && top >= 0 && left + rect.width * scale <= frame.clientWidth && top + rect.height * scale <= frame.clientHeight;
    if (inside && scale >= legibleScale) return;
    fitted = false;
    if (scale < legibleScale) scale = 0.9;
    centre(rect);
  }

  function resize(drawing) {
    size = { width: drawing.width, height: drawing.height };
    if (fitted) fit();
  }

  function onWheel(event) {
    event.preventDefault();
    const { left, top } = frame.getBoundingClientRect();
    // A pinch arrives as a wheel with Ctrl.
    if (event.ctrlKey || event.metaKey) zoom(Math.exp(Math.max(-30, Math.min(30, -event.deltaY)) / 100), event.clientX - left, event.clientY - top);
    else pan(-event.deltaX, -event.deltaY);
  }

  let pointer;
  function onPointerMove(event) {
    if (!pointer || event.buttons !== 1 || !event.isPrimary) return;
    const [dx, dy] = [event.clientX - pointer.clientX, event.clientY - pointer.clientY];
    if (!frame.hasPointerCapture(event.pointerId) && Math.hypot(dx, dy) < dragThreshold) return;
    frame.setPointerCapture(event.pointerId); // which also keeps the drag from ending as a click on a task
    pointer = event;
    pan(dx, dy);
  }

  function onKey(event) {
    const step = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] }[event.key];
    if (step) pan(...step);
  }

  frame.addEventListener('wheel', onWheel, { passive: false });
  frame.addEventListener('pointerdown', (event) => (pointer = event));
  frame.addEventListener('pointerup', () => (pointer = undefined));
  frame.addEventListener('pointermove', onPointerMove);
  frame.addEventListener('keydown', onKey);
  const observer = new ResizeObserver(() => fitted && fit());
  observer.observe(frame);
  signal.addEventListener('abort', () => observer.disconnect());
  return { fit, zoom, reveal, resize };
}
