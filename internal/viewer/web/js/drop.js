// Takes a model that is dropped on the page or chosen with the button.

import { byId, part } from './dom.js';

/** @param {(model: {name: string, dropped: Blob}) => void} take */
export function onModel(take) {
  /** @param {FileList | null | undefined} list */
  async function takeFrom(list) {
    const files = [...(list ?? [])];
    // An OBJ is often dragged together with its MTL.
    const file = files.find(({ name }) => /\.(obj|glb|gltf)$/i.test(name)) ?? files.at(0);
    if (!file) return;
    // A copy, because a browser refuses to read a file again once it has changed. What can't be read, such as a folder, is empty.
    const bytes = await file.arrayBuffer().catch(() => new ArrayBuffer(0));
    take({ name: file.name, dropped: new Blob([bytes]) });
  }

  const chooser = byId('overlay-file', HTMLInputElement);
  part('overlay-choose').addEventListener('click', () => chooser.click());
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
