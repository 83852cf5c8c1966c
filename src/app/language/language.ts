// The interface language. An element of index.html names its texts in `data-text`, `data-title` and so on.
import { getStrings } from '../../components/strings.ts';
import { english } from './english.ts';
import { simplified, type Catalog } from './simplified.ts';
import { traditional } from './traditional.ts';

const CATALOGS = { 'zh-Hans': simplified, 'zh-Hant': traditional, en: english };
const LOCALIZED_ATTRIBUTES = ['aria-label', 'title', 'placeholder'];

export type Language = keyof typeof CATALOGS;
export type LanguageSetting = Language | 'auto';

export let language: Language = 'zh-Hans';
/** The texts of `language`. Read them at each use. */
export let strings: Catalog = simplified;

const listeners: (() => void)[] = [];

export const onLanguageChange = (listener: () => void): void => void listeners.push(listener);

/** The first of the browser's languages that is Chinese or English, matched as `<zhubi-check>` matches `lang`. */
function detectLanguage(): Language {
  const lang = navigator.languages.find((tag) => /^(?:zh|yue|cmn|en)\b/i.test(tag)) ?? 'en';
  return getStrings(Object.assign(document.createElement('p'), { lang })).lang as Language;
}

function localizePage(): void {
  const getText = (element: Element, attribute: string): string =>
    strings.page[element.getAttribute(attribute) as keyof Catalog['page']];
  for (const element of document.querySelectorAll('[data-text]')) element.textContent = getText(element, 'data-text');
  for (const name of LOCALIZED_ATTRIBUTES) {
    for (const element of document.querySelectorAll(`[data-${name}]`))
      element.setAttribute(name, getText(element, `data-${name}`));
  }
}

export function setLanguage(setting: LanguageSetting): void {
  document.documentElement.lang = language = setting === 'auto' ? detectLanguage() : setting;
  strings = CATALOGS[language];
  localizePage();
  for (const listener of listeners) listener();
}
