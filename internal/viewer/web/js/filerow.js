// One row of the list of files: its name, its thumbnail, and a mark if something is wrong with it.

import { make, pause } from './dom.js';
import { inHalves, keepingEnd, splitPath } from './names.js';
import { address, ask } from './packets.js';
import { counted, number } from './units.js';

/** A row that only flies past asks for nothing. */
const restMilliseconds = 80;

/**
 * @param {HTMLElement} row
 * @param {string} file
 * @param {string} stamp
 * @param {AbortSignal} gone
 */
export async function fillFileRow(row, file, stamp, gone) {
  const { folder, base } = splitPath(file);
  const frame = make('div', { className: 'thumbnail' });
  row.title = file;
  row.append(frame, make('div', { className: 'label' }, inHalves(base), make('small', {}, keepingEnd(folder))));

  await pause(restMilliseconds);
  const glance = await ask('glance', file, { signal: gone, priority: 'low' });
  if (glance instanceof Error) return; // no answer says nothing about the file
  if (glance.problem) {
    frame.classList.add('failed');
    frame.title = glance.problem;
    return;
  }
  if (glance.picture) frame.append(make('img', { alt: '', draggable: false, src: address('thumbnail', { file, stamp }) }));
  else frame.classList.toggle('animation', glance.clips > 0);
  if (glance.faults) frame.append(make('b', { className: 'faults', title: counted(glance.faults, 'fault') }, number(glance.faults)));
}
