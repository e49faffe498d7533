// What the page says about the file as a whole: its name, size and counts, or why it isn't shown.

import { part } from './dom.js';
import { address } from './packets.js';
import { counted, size } from './units.js';

/** @import { Box3 } from '../three.js' */
/** @import { Collision } from './packets.js' */

/**
 * Shows a message in the middle of the view. An empty title removes it.
 * @param {string} title
 * @param {string | Error} [reason]
 */
export function showNotice(title, reason = '') {
  const failed = reason instanceof Error;
  part('notice').hidden = title === '';
  part('notice').classList.toggle('failed', failed);
  part('notice-title').textContent = title;
  part('notice-text').textContent = failed ? reason.message : reason;
  part('retry').hidden = !failed;
}

/**
 * @param {string} file
 * @param {Collision | undefined} collision
 * @param {Box3} bounds
 */
export function showStatus(file, collision, bounds) {
  document.title = `${file.slice(file.lastIndexOf('/') + 1)} · hkx`;
  part('name').textContent = file;
  part('summary').textContent = collision?.summary ?? '';
  part('size').textContent = bounds.isEmpty() ? '' : size(bounds);
  part('counts').textContent = collision ? countsOf(collision) : '';
  for (const link of part('downloads').querySelectorAll('a')) {
    if (collision) link.href = address(`download/${link.dataset.format}`, file);
    else link.removeAttribute('href');
  }
}

/** @param {Collision} collision */
function countsOf({ bodies, shapes, geometries, joints, skeletons }) {
  const meshes = shapes.flatMap(({ placement }) => (placement ? [geometries[placement.geometry]] : [])).filter(({ kind }) => kind === 'mesh');
  return [
    counted(bodies.length, 'body', 'bodies'),
    counted(shapes.length, 'shape'),
    counted(meshes.reduce((sum, { triangles }) => sum + triangles[1] / 3, 0), 'mesh triangle'),
    counted(joints.length, 'joint'),
    counted(skeletons.reduce((sum, { bones }) => sum + bones.length, 0), 'bone'),
  ].filter((text) => !text.startsWith('0 ')).join(' · ');
}
