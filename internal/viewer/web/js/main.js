// Starts the page, and connects the mouse and the keys to the view.

import { Catalog } from './catalog.js';
import { byId, part } from './dom.js';
import { onModel } from './drop.js';
import { connectGizmo } from './gizmo.js';
import { onKey } from './keys.js';
import { Places } from './places.js';
import { Play } from './play/play.js';
import { connectSplitter } from './splitter.js';
import { Stage } from './stage.js';
import { showNotice } from './status.js';
import { View } from './view.js';

// A press that moves further than this turns the camera, and selects nothing.
const clickPixels = 4;

/**
 * @param {View} view
 * @param {Play} play
 */
function connectMouse(view, play) {
  const { canvas } = view.stage;
  let pressed = { x: 0, y: 0 };
  canvas.addEventListener('pointerdown', ({ x, y }) => (pressed = { x, y }));
  canvas.addEventListener('click', (event) => {
    if (Math.hypot(event.x - pressed.x, event.y - pressed.y) > clickPixels) return;
    if (play.on) play.useToolAt(event);
    else view.selectAt(event);
  });
  canvas.addEventListener('dblclick', () => play.on || view.frame());
  canvas.addEventListener('pointermove', (event) => {
    if (event.buttons === 0) canvas.classList.toggle('over-pivot', !play.on && view.rig.jointAt(event) >= 0);
  });
}

/** @param {View} view */
function connectCommands(view) {
  const { explorer } = view;
  const commands = [
    { button: 'frame', keys: ['f', 'NumpadDecimal'], action: () => view.frame() },
    { button: 'isolate', keys: ['i'], action: () => explorer.isolate() },
    { button: 'show-all', keys: ['a'], action: () => explorer.showAll() },
  ];
  for (const { button, keys, action } of commands) {
    part(button).addEventListener('click', action);
    for (const key of keys) onKey(key, action);
  }
  onKey('Home', () => view.frameAll());
  onKey('h', () => explorer.toggleHidden());
  onKey('Escape', () => explorer.select(undefined));
  // A list of files takes these keys over.
  for (const key of ['ArrowDown', 'ArrowUp']) onKey(key, (event) => explorer.step(event));
}

function main() {
  part('retry').addEventListener('click', () => location.reload());
  const catalog = new Catalog();
  catalog.follow();
  /** @type {Stage} */
  let stage;
  try {
    stage = new Stage(byId('canvas', HTMLCanvasElement));
  } catch {
    showNotice('This browser can’t draw in 3D', new Error('Turn on WebGL or hardware acceleration, or use hkx export FILE -o picture.png'));
    return;
  }
  const view = new View(stage, catalog);
  connectCommands(view);
  connectMouse(view, new Play(view));
  connectGizmo(stage.camera);
  connectSplitter('folder', 1);
  connectSplitter('inspector', -1);
  onModel(catalog, (model) => view.overlay.setModel(model));
  new Places(catalog, view);
}

main();
