// The page's shortcuts.

/**
 * Letters and the slash are named as they are typed, so that they follow the keyboard's layout. Other keys go by their code.
 * @type {Map<string, {action: (event: KeyboardEvent) => void, when: () => boolean}[]>}
 */
const actions = new Map();

/**
 * Runs an action when a key is pressed outside a field that takes typing. Of several, the latest that applies is run.
 * @param {string} key such as 'h', 'Escape', 'Numpad1' or 'Ctrl+Numpad1'
 * @param {(event: KeyboardEvent) => void} action
 * @param {() => boolean} [when] says whether it applies
 */
export function onKey(key, action, when = () => true) {
  actions.set(key, [{ action, when }, ...(actions.get(key) ?? [])]);
}

/** @param {KeyboardEvent} event */
function nameOf(event) {
  // A keyboard without Latin letters has them in their usual places.
  const key = /^[a-z/]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace(/^Key(.)$/, (_, letter) => letter.toLowerCase());
  return event.ctrlKey ? `Ctrl+${key}` : key;
}

/**
 * A menu or a slider keeps the keys that work it, and leaves the rest to the page.
 * @param {KeyboardEvent} event
 */
export function belongsToControl({ target, code }) {
  if (!(target instanceof Element)) return false;
  if (target.matches('input[type=search]')) return true;
  if (target.matches('select, input[type=range]') && /^(Arrow|Home|End|Page)/.test(code)) return true;
  return target.matches('select, button, summary, a') && /^(Space|Enter)/.test(code);
}

window.addEventListener('keydown', (event) => {
  if (event.defaultPrevented || event.metaKey || event.altKey || belongsToControl(event)) return;
  const action = actions.get(nameOf(event))?.find(({ when }) => when())?.action;
  if (!action) return;
  if (event.key !== 'Escape') event.preventDefault(); // it also closes menus
  action(event);
});

// A button or a menu that was worked with the mouse gives the keys back, or Space and the arrows would go on working it.
let byMouse = false;
window.addEventListener('pointerdown', () => (byMouse = true), { capture: true });
window.addEventListener('keydown', () => (byMouse = false), { capture: true });
for (const [type, controls] of [['click', 'button, summary'], ['change', 'select']]) {
  window.addEventListener(type, () => {
    const focused = document.activeElement;
    if (byMouse && focused instanceof HTMLElement && focused.matches(controls)) focused.blur();
  });
}
