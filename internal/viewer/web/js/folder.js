// The searchable list of a folder's files.

import { byId, make, part } from './dom.js';
import { VirtualList } from './list.js';
import { address } from './packets.js';
import { counted, number } from './units.js';

/** @import { Start } from './packets.js' */

// A row that only flies past asks for no picture.
const restMilliseconds = 80;

/**
 * @param {Start} start
 * @param {(file: string) => void} choose
 */
export function showFolder({ name, files }, choose) {
  part('folder').hidden = false;
  part('folder-name').textContent = name;
  const list = new VirtualList(part('files'), { rowHeight: 66, fill, choose });
  const search = byId('search', HTMLInputElement);
  const lowered = files.map((file) => file.toLowerCase());

  function filter() {
    const words = search.value.toLowerCase().replaceAll('\\', '/').split(/\s+/);
    const found = files.filter((_, i) => words.every((word) => lowered[i].includes(word)));
    part('files').scrollTop = 0;
    list.setItems(found);
    part('folder-count').textContent = (search.value ? `${number(found.length)} of ` : '') + counted(files.length, 'file');
  }
  search.addEventListener('input', filter);
  search.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && list.items.length) choose(list.items[0]);
    list.step(event);
  });
  filter();
  return list;
}

/**
 * @param {HTMLElement} row
 * @param {string} file
 * @param {AbortSignal} gone
 */
function fill(row, file, gone) {
  const cut = file.lastIndexOf('/') + 1;
  const frame = make('div', { className: 'thumbnail' });
  row.title = file;
  row.append(frame, make('div', { className: 'label' }, make('span', {}, file.slice(cut)), make('small', {}, file.slice(0, cut))));

  const picture = make('img', { alt: '', fetchPriority: 'low', draggable: false });
  picture.onload = () => frame.append(picture);
  picture.onerror = () => frame.classList.add('failed');
  const timer = setTimeout(() => (picture.src = address('thumbnail', file)), restMilliseconds);
  gone.addEventListener('abort', () => {
    clearTimeout(timer);
    picture.removeAttribute('src'); // ends a request that is still waiting
  });
}
