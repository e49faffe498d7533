// The edges of the two panes, which can be dragged.

import { part } from './dom.js';

const stepPixels = 24;

/**
 * The style sheet keeps the width within bounds. A double click restores it.
 * @param {string} paneId
 * @param {1 | -1} grows 1 when dragging to the right widens the pane
 */
export function connectSplitter(paneId, grows) {
  const pane = part(paneId);
  const edge = part(`${paneId}-edge`);
  const key = `${paneId}-width`;

  /** @param {string} width '' for the usual one */
  function setWidth(width) {
    pane.style.width = width;
    remembered()?.setItem(key, width);
  }
  pane.style.width = remembered()?.getItem(key) ?? '';

  edge.addEventListener('pointerdown', (start) => {
    const width = pane.offsetWidth;
    start.preventDefault();
    edge.setPointerCapture(start.pointerId);
    edge.onpointermove = (event) => setWidth(`${Math.max(width + grows * (event.clientX - start.clientX), 0)}px`);
  });
  edge.addEventListener('lostpointercapture', () => (edge.onpointermove = null));
  edge.addEventListener('dblclick', () => setWidth(''));
  edge.addEventListener('keydown', (event) => {
    const by = { ArrowRight: stepPixels, ArrowLeft: -stepPixels }[event.code];
    if (by) setWidth(`${pane.offsetWidth + grows * by}px`);
  });
}

/** A browser that is set to keep nothing refuses even to hand out its storage. */
function remembered() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}
