// Runs at build time: the extension's manifest and its translations.

const MESSAGES = {
  en: {
    language: 'en',
    name: 'zhubi Chinese spell checker',
    description: 'Underlines Chinese spelling errors as you write. Your text never leaves the device.',
    checkSite: 'Check this site',
    unavailable: 'Not available on this page. If it is a site, reload it.',
    model: 'Model',
    standard: 'Standard',
    lite: 'Lite',
    dictionary: 'Your dictionary',
    dictionaryHint: 'One entry a line: a word never to flag, or wrong→right.',
    saveFailed: 'The change was not saved: $1',
  },
  zh_CN: {
    language: 'zh-Hans',
    name: '朱笔错别字检查',
    description: '边写边标出错别字，文字不会离开本机。',
    checkSite: '检查此网站',
    unavailable: '此页面无法检查。如果是普通网页，请刷新。',
    model: '模型',
    standard: '完整',
    lite: '精简',
    dictionary: '自定义词典',
    dictionaryHint: '每行一条：不要标出的词，或“错词→正词”。',
    saveFailed: '更改没有保存：$1',
  },
  zh_TW: {
    language: 'zh-Hant',
    name: '朱筆錯別字檢查',
    description: '邊寫邊標出錯別字，文字不會離開本機。',
    checkSite: '檢查此網站',
    unavailable: '此頁面無法檢查。如果是一般網頁，請重新整理。',
    model: '模型',
    standard: '完整',
    lite: '精簡',
    dictionary: '自訂詞典',
    dictionaryHint: '每行一條：不要標出的詞，或「錯詞→正詞」。',
    saveFailed: '變更沒有儲存：$1',
  },
};

const CONTENT_SCRIPT = { matches: ['http://*/*', 'https://*/*'], all_frames: true };

const createManifest = (version: string): object => ({
  manifest_version: 3,
  name: '__MSG_name__',
  description: '__MSG_description__',
  default_locale: 'en',
  version,
  minimum_chrome_version: '127',
  icons: { 128: 'icon.png' },
  permissions: ['offscreen', 'storage'],
  background: { service_worker: 'background.js', type: 'module' },
  action: { default_popup: 'popup.html' },
  content_scripts: [
    { ...CONTENT_SCRIPT, js: ['relay.js'] },
    { ...CONTENT_SCRIPT, js: ['page.js'], world: 'MAIN' },
  ],
  // The browser itself then blocks a connection to anything but the packaged files.
  content_security_policy: { extension_pages: "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" },
  // Isolation lets WASM use several cores.
  cross_origin_opener_policy: { value: 'same-origin' },
  cross_origin_embedder_policy: { value: 'require-corp' },
});

/** The contents of the extension's JSON files, by path. */
export function createManifestFiles(version: string): Record<string, string> {
  const files: Record<string, string> = { 'manifest.json': JSON.stringify(createManifest(version), null, 2) };
  for (const [locale, messages] of Object.entries(MESSAGES)) {
    const entries = Object.entries(messages).map(([name, message]) => [name, { message }]);
    files[`_locales/${locale}/messages.json`] = JSON.stringify(Object.fromEntries(entries));
  }
  return files;
}
