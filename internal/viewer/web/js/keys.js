// The page's shortcuts.

/**
 * Keys are named by their letter in lower case, so that they follow the keyboard's layout, or else by their code.
 * @type {Map<string, (event: KeyboardEvent) => void>}
 */
const actions = new Map();

/**
 * Runs an action when a key is pressed outside a field that takes typing.
 * @param {string} key such as 'h', 'Escape', 'Numpad1' or 'Ctrl+Numpad1'
 * @param {(event: KeyboardEvent) => void} action
 */
export function onKey(key, action) {
  actions.set(key, action);
}

/** @param {KeyboardEvent} event */
function nameOf(event) {
  const key = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code;
  return event.ctrlKey ? `Ctrl+${key}` : key;
}

/**
 * A menu or a slider keeps the keys that work it, and leaves the rest to the page.
 * @param {KeyboardEvent} event
 */
function belongsToControl({ target, code }) {
  if (!(target instanceof Element)) return false;
  if (target.matches('input[type=search]')) return true;
  if (target.matches('select, input[type=range]') && /^(Arrow|Home|End|Page)/.test(code)) return true;
  return target.matches('select, button, a') && /^(Space|Enter)/.test(code);
}

window.addEventListener('keydown', (event) => {
  if (event.defaultPrevented || event.metaKey || event.altKey || belongsToControl(event)) return;
  const action = actions.get(nameOf(event));
  if (!action) return;
  if (event.key !== 'Escape') event.preventDefault(); // it also closes menus
  action(event);
});
