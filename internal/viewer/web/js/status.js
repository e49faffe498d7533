// What the page says about the file as a whole: its name, size and counts, or why it isn't shown.

import { byId, make, part } from './dom.js';
import { inHalves, keepingEnd, splitPath, wrappable } from './names.js';
import { address } from './packets.js';
import { counted, size } from './units.js';

/** @import { Box3 } from '../three.js' */
/** @import { Collision, Download } from './packets.js' */

/**
 * Shows a message in the middle of the view. An empty title removes it.
 * @param {string} title
 * @param {string | Error} [reason]
 */
export function showNotice(title, reason = '') {
  const failed = reason instanceof Error;
  const text = failed ? reason.message : reason;
  part('notice').hidden = title === '';
  part('notice').classList.toggle('failed', failed);
  part('retry').hidden = !failed;
  // The same words are left alone, so that they can be selected and copied.
  if (part('notice-title').textContent !== title) part('notice-title').textContent = title;
  if (part('notice-text').textContent !== text) part('notice-text').replaceChildren(...(text ? wrappable(text) : []));
}

/**
 * @param {string} file
 * @param {Collision | undefined} collision
 * @param {Box3} bounds
 */
export function showStatus(file, collision, bounds) {
  const { folder, base } = splitPath(file);
  document.title = `${base} · hkx`;
  part('name').title = file;
  part('name').replaceChildren(keepingEnd(folder), inHalves(base));
  part('summary').textContent = collision?.summary ?? '';
  part('summary').title = collision?.summary ?? '';
  part('size').textContent = bounds.isEmpty() ? '' : size(bounds);
  part('counts').textContent = collision ? countsOf(collision) : '';
  const downloads = collision?.downloads ?? [];
  part('downloads').replaceChildren(...downloads.map((download) => downloadLink(file, download)));
  byId('download', HTMLButtonElement).disabled = downloads.length === 0;
}

/**
 * @param {string} file
 * @param {Download} download
 */
function downloadLink(file, { format, title, refusal }) {
  const link = make('a', { title: refusal }, make('b', {}, format.toUpperCase()), title);
  link.dataset.format = format;
  if (!refusal) Object.assign(link, { href: address(`download/${format}`, file), download: '' });
  return link;
}

/** @param {Collision} collision */
function countsOf({ bodies, shapes, geometries, joints, skeletons, clips }) {
  const meshes = shapes.flatMap(({ placement }) => (placement ? [geometries[placement.geometry]] : [])).filter(({ kind }) => kind === 'mesh');
  return [
    counted(bodies.length, 'body', 'bodies'),
    counted(shapes.length, 'shape'),
    counted(meshes.reduce((sum, { triangles }) => sum + triangles[1] / 3, 0), 'mesh triangle'),
    counted(joints.length, 'joint'),
    counted(skeletons.reduce((sum, { bones }) => sum + bones.length, 0), 'bone'),
    counted(clips.length, 'animation'),
  ].filter((text) => !text.startsWith('0 ')).join(' · ');
}
