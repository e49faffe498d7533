// Takes a model that is dropped on the page or chosen with the button.

import { byId, part } from './dom.js';

/** @import { Catalog } from './catalog.js' */
/** @import { Model } from './overlay.js' */

/**
 * A copy, because a browser refuses to read a file again once it has changed. What can't be read, such as a folder, is empty.
 * @param {File} file
 * @returns {Promise<Model>}
 */
async function snapshotOf(file) {
  const bytes = await file.arrayBuffer().catch(() => new ArrayBuffer(0));
  return { name: file.name, source: 'snapshot', bytes: new Blob([bytes]), taken: new Date() };
}

/**
 * @param {Catalog} catalog
 * @param {(model: Model) => void} take
 */
export function onModel(catalog, take) {
  const extensions = () => catalog.listing?.modelExtensions ?? [];

  /** @param {FileList | null} list */
  async function takeFrom(list) {
    const files = [...(list ?? [])];
    // An OBJ is often dragged together with its MTL.
    const file = files.find(({ name }) => extensions().some((extension) => name.toLowerCase().endsWith(extension))) ?? files.at(0);
    if (file) take(await snapshotOf(file));
  }

  const chooser = byId('overlay-file', HTMLInputElement);
  for (const id of ['overlay-choose', 'overlay-again']) {
    part(id).addEventListener('click', () => {
      chooser.accept = extensions().join();
      chooser.click();
    });
  }
  chooser.addEventListener('change', () => {
    takeFrom(chooser.files);
    chooser.value = '';
  });

  window.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    part('drop').hidden = false;
  });
  window.addEventListener('dragleave', (event) => {
    if (!event.relatedTarget) part('drop').hidden = true;
  });
  window.addEventListener('drop', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    part('drop').hidden = true;
    takeFrom(event.dataTransfer.files);
  });
}
