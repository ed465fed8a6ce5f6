// English and Simplified Chinese. Each string holds both, so neither can be left out.

import { recall, remember } from './storage.js';

/** @type {'en' | 'zh-Hans'} */
export const language = recall('language', navigator.language.startsWith('zh') ? 'zh-Hans' : 'en');
document.documentElement.lang = language;

export function switchLanguage() {
  remember('language', language === 'en' ? 'zh-Hans' : 'en');
  location.reload();
}

const numbers = new Intl.NumberFormat(language);

/**
 * A number with its digits grouped. Counts from 2^53 up arrive as strings.
 * @param {number | string} value
 */
export const formatNumber = (value) =>
  numbers.format(typeof value === 'string' ? BigInt(value) : value);

/** @type {[unit: string, seconds: number][]} */
const UNITS = [
  ['year', 31_557_600],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
];

/** @param {number} seconds */
export function formatDuration(seconds) {
  const [unit, length] = UNITS.find(([, each]) => seconds >= each) ?? ['millisecond', 0.001];
  const options = /** @type {const} */ ({ style: 'unit', unit, maximumSignificantDigits: 2 });
  return new Intl.NumberFormat(language, options).format(seconds / length);
}

/**
 * Makes a function that looks up a string and fills it in: `{name}` is that value, and
 * `{name|queen|queens}` is the word that suits its number.
 * @template {string} K
 * @param {Record<K, [english: string, chinese: string]>} strings
 * @returns {(key: K, values?: Record<string, string | number>) => string}
 */
export function translator(strings) {
  return (key, values = {}) =>
    strings[key][language === 'en' ? 0 : 1].replace(
      /\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}/g,
      (_, name, one, many) => {
        const value = values[name];
        if (many !== undefined) return Number(value) === 1 ? one : many;
        return typeof value === 'number' ? formatNumber(value) : value;
      },
    );
}
