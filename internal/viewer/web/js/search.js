// What is typed in the search box. Words are looked for here; patterns and the conditions of `hkx find` are put to hkx.

import { pause } from './dom.js';
import { find } from './packets.js';

/** @import { Progress } from './packets.js' */

/** @typedef {{files: string[], progress?: Progress, unreadable?: number, error?: Error}} Result progress is left out of the last */

/** A condition may open every file, so it waits for a pause in the typing. */
const typingMilliseconds = 250;

/** @param {string} term */
const isCondition = (term) => /^[a-z_]+(?:[=<>]|!=)/i.test(term);

/** @param {string} term */
const isPattern = (term) => /[*?]/.test(term);

/**
 * Splits at spaces, other than between quotes and around a condition's sign.
 * @param {string} text
 */
function termsOf(text) {
  const joined = text.replaceAll('\\', '/').replace(/\s*([<>!]?=|[<>])\s*/g, '$1');
  return (joined.match(/(?:"[^"]*"?|[^\s"])+/g) ?? []).map((term) => term.replaceAll('"', ''));
}

/**
 * Yields the files that match, in their order: at once for words, and bit by bit for conditions.
 * @param {string} text
 * @param {string[]} files
 * @param {string} group what the files' names start with
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Result>}
 */
export async function* search(text, files, group, signal) {
  const terms = termsOf(text);
  const words = terms.filter((term) => !isCondition(term) && !isPattern(term)).map((word) => word.toLowerCase());
  const conditions = terms.filter((term) => isCondition(term) || isPattern(term)).map((term) => (isCondition(term) ? term : `name=${term}`));
  const named = files.filter((file) => words.every((word) => file.toLowerCase().includes(word)));
  if (conditions.length === 0) {
    yield { files: named };
    return;
  }

  await pause(typingMilliseconds);
  const found = new Set();
  for await (const matches of find(conditions, [group, ...words], signal)) {
    if (signal.aborted) return;
    if (matches instanceof Error) {
      yield { files: [], error: matches };
      return;
    }
    for (const file of matches.found) found.add(file);
    const progress = matches.done < matches.total ? matches : undefined;
    yield { files: named.filter((file) => found.has(file)), progress, unreadable: matches.unreadable };
  }
}
