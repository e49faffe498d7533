// Plays a file's animations. The server samples every frame; in between, the bones move in straight lines.

import { Box3, Vector3 } from '../three.js';
import { boxOf } from './boxes.js';
import { byId, make, onToggle, part } from './dom.js';
import { onKey } from './keys.js';
import { ask, Latest } from './packets.js';

/** @import { Annotation, Clip, Motion } from './packets.js' */
/** @import { Rig } from './rig.js' */

/** How long an annotation's text stays up after its time. */
const annotationSeconds = 0.4;
const mostTicks = 500;

export class Clips {
  /** Around every pose of the clip on show. */
  bounds = new Box3();
  /** @type {Motion | undefined} */ #motion;
  /** @type {number | undefined} the frame that is waited for, while playing */ #frameRequest;
  #file = '';
  #time = 0;
  #chooser = byId('clip', HTMLSelectElement);
  #slider = byId('clip-time', HTMLInputElement);
  #requests = new Latest();
  #rig;
  #loaded;

  /**
   * @param {Rig} rig
   * @param {(bounds: Box3) => void} loaded called for a clip that was not on show before
   */
  constructor(rig, loaded) {
    this.#rig = rig;
    this.#loaded = loaded;
    const toggle = () => this.#setPlaying(this.#frameRequest === undefined);
    part('clip-play').addEventListener('click', toggle);
    onKey('Space', toggle);
    this.#chooser.addEventListener('change', () => this.#load(true));
    onToggle(part('clip-travel'), () => this.#load(true));
    this.#slider.addEventListener('input', () => this.#stopAt(this.#slider.valueAsNumber * this.#frameSeconds));
  }

  /**
   * @param {string} file
   * @param {Clip[]} clips
   * @param {boolean} fresh false keeps the clip and its time
   */
  show(file, clips, fresh) {
    const kept = !fresh && this.#chooser.selectedIndex >= 0 && this.#chooser.selectedIndex < clips.length;
    const chosen = kept ? this.#chooser.selectedIndex : 0;
    this.#file = file;
    this.#chooser.replaceChildren(...clips.map(({ name, duration }) => make('option', {}, `${name}: ${duration} s`)));
    this.#chooser.selectedIndex = chosen;
    this.#chooser.hidden = clips.length < 2;
    part('clips').hidden = clips.length === 0;
    this.#load(!kept);
  }

  /** @param {number} clip */
  choose(clip) {
    if (clip === this.#chooser.selectedIndex) return;
    this.#chooser.selectedIndex = clip;
    this.#load(true);
  }

  /** @param {boolean} anew */
  async #load(anew) {
    const signal = this.#requests.next();
    const playing = anew ? !matchMedia('(prefers-reduced-motion)').matches : this.#frameRequest !== undefined;
    this.#setMotion(undefined, 'Loading…');
    if (part('clips').hidden) return;
    const query = { file: this.#file, clip: String(this.#chooser.selectedIndex), travel: String(part('clip-travel').ariaPressed) };
    const answer = await ask('clip', query, { signal });
    if (signal.aborted) return;
    if (answer instanceof Error) {
      this.#setMotion(undefined, answer.message);
      return;
    }
    this.#setMotion(answer, answer.warnings.join('\n'));
    this.#setTime(anew ? 0 : Math.min(this.#time, answer.duration));
    this.#setPlaying(playing);
    if (anew) this.#loaded(this.bounds);
  }

  /**
   * @param {Motion | undefined} motion
   * @param {string} note
   */
  #setMotion(motion, note) {
    this.#setPlaying(false);
    this.#motion = motion;
    this.bounds = motion ? boxOf(motion.box) : new Box3();
    part('clip-note').textContent = note;
    part('clip-controls').hidden = !motion;
    if (!motion) {
      this.#rig.setPose(undefined);
      return;
    }
    part('clip-travel').hidden = !motion.travels;
    this.#slider.max = String(motion.frames - 1);
    part('clip-ticks').replaceChildren(...motion.annotations.slice(0, mostTicks).map((annotation) => this.#tick(annotation, motion.duration)));
    part('clip-annotation').hidden = motion.annotations.length === 0;
  }

  /**
   * @param {Annotation} annotation
   * @param {number} duration
   */
  #tick({ time, text }, duration) {
    const within = Math.min(Math.max(time, 0), duration);
    const tick = make('button', { title: `${time.toFixed(2)} s: ${text}`, tabIndex: -1, onclick: () => this.#stopAt(within) });
    tick.style.left = `${(100 * within) / (duration || 1)}%`;
    return tick;
  }

  get #frameSeconds() {
    return this.#motion && this.#motion.frames > 1 ? this.#motion.duration / (this.#motion.frames - 1) : 0;
  }

  /** @param {number} time */
  #stopAt(time) {
    this.#setPlaying(false);
    this.#setTime(time);
  }

  /** @param {boolean} wanted */
  #setPlaying(wanted) {
    if (this.#frameRequest !== undefined) cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = undefined;
    const duration = this.#motion?.duration ?? 0;
    const playing = wanted && duration > 0;
    part('clip-play').classList.toggle('playing', playing);
    part('clip-play').ariaLabel = playing ? 'Pause' : 'Play the animation';
    if (!playing) return;
    const start = performance.now() - 1000 * this.#time;
    const advance = () => {
      this.#setTime(((performance.now() - start) / 1000) % duration);
      this.#frameRequest = requestAnimationFrame(advance);
    };
    advance();
  }

  /** @param {number} time */
  #setTime(time) {
    if (!this.#motion) return;
    const { duration, annotations } = this.#motion;
    const frame = this.#frameSeconds ? time / this.#frameSeconds : 0;
    this.#time = time;
    this.#slider.valueAsNumber = Math.round(frame);
    part('clip-clock').textContent = `${time.toFixed(2)} / ${duration.toFixed(2)} s`;
    const halfFrame = this.#frameSeconds / 2;
    const current = annotations.filter((each) => each.time <= time + halfFrame && time - each.time < annotationSeconds);
    part('clip-annotation').textContent = current.map(({ text }) => text).join(' · ');
    this.#rig.setPose(poseAt(this.#motion, frame));
  }
}

/**
 * @param {Motion} motion
 * @param {number} frame need not be whole
 */
function poseAt({ frames, parents, positions, floats }, frame) {
  const all = floats(positions);
  const before = Math.min(Math.floor(frame), frames - 1);
  const after = Math.min(before + 1, frames - 1);
  return parents.map((parent, bone) => {
    const [from, to] = [before, after].map((index) => new Vector3().fromArray(all, 3 * (index * parents.length + bone)));
    return { parent, position: from.lerp(to, frame - before) };
  });
}
