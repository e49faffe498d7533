// Starts the page, and connects the mouse, the keys and the address bar to the view.

import { byId, onKey, part } from './dom.js';
import { onModel } from './drop.js';
import { showFolder } from './folder.js';
import { ask } from './packets.js';
import { Stage } from './stage.js';
import { showNotice } from './status.js';
import { View } from './view.js';

/** @import { Start } from './packets.js' */

// A press that moves further than this turns the camera, and selects nothing.
const clickPixels = 4;

/**
 * @param {View} view
 * @param {HTMLCanvasElement} canvas
 */
function connectInput(view, canvas) {
  const { explorer } = view;
  let pressed = { x: 0, y: 0 };
  canvas.addEventListener('pointerdown', ({ x, y }) => (pressed = { x, y }));
  canvas.addEventListener('click', (event) => {
    if (Math.hypot(event.x - pressed.x, event.y - pressed.y) <= clickPixels) explorer.selectAt(event);
  });
  canvas.addEventListener('dblclick', () => view.frame());

  /** @type {[button: string, key: string, action: () => void][]} */
  const commands = [['frame', 'f', () => view.frame()], ['isolate', 'i', () => explorer.isolate()], ['show-all', 'a', () => explorer.showAll()]];
  for (const [button, key, action] of commands) {
    part(button).addEventListener('click', action);
    onKey(key, action);
  }
  onKey('h', () => explorer.toggleHidden());
  onKey('escape', () => explorer.select(undefined));
  onModel((model) => view.overlay.setModel(model).then(() => view.includeOverlay()));
}

/**
 * Opens the one file, or in a folder, the file that the address names, so that it survives a refresh.
 * @param {View} view
 * @param {Start} start
 */
function openFirst(view, start) {
  const list = start.folder ? showFolder(start, open) : undefined;
  /** @param {string} file */
  function open(file) {
    if (list) history.replaceState(null, '', `?${new URLSearchParams({ file })}`);
    list?.setChosen(file);
    view.open(file);
  }
  const named = new URLSearchParams(location.search).get('file');
  const first = start.files.find((file) => file === named) ?? start.files.at(0);
  if (first === undefined) showNotice('No collision files', `hkx found none in ${start.name} or the folders inside it.`);
  else open(first);
}

async function main() {
  part('retry').addEventListener('click', () => location.reload());
  const asked = ask('start', '');
  /** @type {Stage} */
  let stage;
  try {
    stage = new Stage(byId('canvas', HTMLCanvasElement));
  } catch {
    return showNotice('This browser can’t draw in 3D', new Error('Turn on WebGL or hardware acceleration, or use hkx export FILE -o picture.png'));
  }
  const view = new View(stage);
  connectInput(view, stage.canvas);
  const start = await asked;
  if (start instanceof Error) return showNotice('The files can’t be listed', start);
  if (start.overlay) view.overlay.setModel({ name: start.overlay });
  openFirst(view, start);
}

main();
