// Login, the check-in page and the student's pages run on iOS 14 and Chrome 87. Their code is compiled down to those,
// and the build fails on syntax that they cannot parse, or a built-in that they lack and `polyfills.ts` does not supply.

import { createRequire } from 'node:module';
import { rspack } from '@rspack/core';
import { parse } from 'acorn';
import { full } from 'acorn-walk';

const OLDEST = { chrome: 87, safari_ios: 14 };

export const OLD_PHONES = [`chrome >= ${OLDEST.chrome}`, `ios_saf >= ${OLDEST.safari_ios}`];

/** Supplied by the shell, where they are missing. */
const POLYFILLED = ['Object.hasOwn', '.at', '.showModal', 'FinalizationRegistry'];

const HARMLESS = [
  // Libraries use these only after testing that they exist.
  ...['.startViewTransition', 'BarcodeDetector', 'Error.captureStackTrace', 'URL.canParse'],
  // Offered only where there is a PushManager.
  ...['Notification', 'Notification.requestPermission'],
  // React Router's server half, which never runs here.
  ...['Response.json', 'TransformStream'],
];

/** @typedef {import('@mdn/browser-compat-data').Identifier} Feature */

/** @param {Feature} feature */
function isTooNew({ __compat }) {
  return Object.entries(OLDEST).some(([browser, oldest]) => {
    const statements = [__compat?.support[/** @type {keyof typeof OLDEST} */ (browser)] ?? []].flat();
    return !statements.some(
      ({ version_added: added, flags, prefix, alternative_name: renamed }) =>
        added && !flags && !prefix && !renamed && parseFloat(added.replace('≤', '')) <= oldest,
    );
  });
}

/** The browsers' own names that are too new: globals, `Global.member`, and `.method` where no old built-in has one so called. */
function newNames() {
  /** @type {import('@mdn/browser-compat-data').CompatData} */
  const { javascript, api } = createRequire(import.meta.url)('@mdn/browser-compat-data');
  const owners = Object.entries({ ...api, ...javascript.builtins });
  const names = new Set();
  const old = new Set();
  for (const [owner, feature] of /** @type {[string, Feature][]} */ (owners)) {
    if (owner === '__compat') continue;
    if (isTooNew(feature)) names.add(owner);
    for (const [key, member] of /** @type {[string, Feature][]} */ (Object.entries(feature))) {
      const name = key.replace(/_static$/, '');
      if (key === '__compat') continue;
      if (!isTooNew(member)) old.add(`.${name}`);
      else names.add(`${owner}.${name}`);
      if (
        isTooNew(member) &&
        /^(Array|String|Set|Map|Promise|Element|HTMLElement|HTMLDialogElement|HTMLFormElement|Crypto|AbortSignal)$/.test(
          owner,
        )
      )
        names.add(`.${name}`);
    }
  }
  return new Set([...names].filter((name) => !old.has(name)));
}

/** @type {Set<string> | undefined} */
let tooNew;

/**
 * What a script uses that the oldest phones lack.
 * @param {string} code
 * @returns {string[]}
 * @public Its test calls it from another process.
 */
export function tooNewIn(code) {
  const names = (tooNew ??= newNames());
  /** @type {Set<string>} */
  const found = new Set();
  /** @param {string} name */
  const note = (name) =>
    names.has(name) && !POLYFILLED.includes(name) && !HARMLESS.includes(name) && found.add(name);
  try {
    full(parse(code, { ecmaVersion: 2021 }), (node) => {
      if (node.type === 'Literal' && /\(\?<[=!]/.test(node.regex?.pattern ?? '')) found.add('a lookbehind');
      if (
        node.type === 'MemberExpression' &&
        !node.computed &&
        node.object.type === 'Identifier' &&
        node.property.type === 'Identifier'
      )
        note(`${node.object.name}.${node.property.name}`);
      if (node.type !== 'CallExpression' && node.type !== 'NewExpression') return;
      const { callee } = node;
      if (callee.type === 'Identifier') note(callee.name);
      if (callee.type === 'MemberExpression' && !callee.computed && callee.property.type === 'Identifier')
        note(`.${callee.property.name}`);
    });
  } catch (error) {
    found.add(`syntax after ES2021 (${String(error)})`);
  }
  return [...found];
}

/** @type {import('@rspack/core').RspackPluginFunction} */
export function refuseTooNew(compiler) {
  compiler.hooks.thisCompilation.tap('old-phones', (compilation) => {
    const stage = rspack.Compilation.PROCESS_ASSETS_STAGE_REPORT;
    compilation.hooks.processAssets.tap({ name: 'old-phones', stage }, () => {
      for (const { name, source } of compilation.getAssets()) {
        const found = name.endsWith('.js') ? tooNewIn(source.source().toString()) : [];
        if (found.length > 0)
          compilation.errors.push(
            new Error(`${name} would fail on ${OLD_PHONES.join(' or ')}: it uses ${found.join(', ')}`),
          );
      }
    });
  });
}
