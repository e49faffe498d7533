// Finds and makes elements. Text only ever enters the page as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {number} color 0xRRGGBB */
export const cssColor = (color) => `#${color.toString(16).padStart(6, '0')}`;

/** @param {number} color 0xRRGGBB */
export function swatch(color) {
  const element = make('i', { className: 'swatch' });
  element.style.background = cssColor(color);
  return element;
}

/**
 * Makes a button switch on and off.
 * @param {HTMLElement} button
 * @param {(on: boolean) => void} changed
 */
export function onToggle(button, changed) {
  button.addEventListener('click', () => {
    const on = button.ariaPressed !== 'true';
    button.ariaPressed = String(on);
    changed(on);
  });
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
