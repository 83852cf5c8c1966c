import type { ErrorCode, Reason } from '../core/api.ts';
import { MAX_TEXT_LENGTH_LABEL } from '../core/limits.ts';
import { isChineseLanguage } from '../editors/rich-text/classify.ts';

export interface Strings {
  lang: string;
  reasons: Record<Reason, string>;
  suggestionsFor(text: string): string;
  ignore: string;
  close: string;
  retry: string;
  loading: string;
  checking: string;
  count(findingCount: number): string;
  download: string;
  decline: string;
  /** Labels of the indicator. */
  labels: Record<'error' | 'offer' | 'upgradeError' | 'lowMemory', string>;
  /** The rest are the messages of the notice: one sentence each, for a visitor. */
  offer(megabytes: number): string;
  upgradeError: string;
  lowMemory: string;
  /** An `input` error in a text within the length limit. */
  syntaxError: string;
  errors: Record<ErrorCode, string>;
}

const simplified: Strings = {
  lang: 'zh-Hans',
  reasons: {
    sound: '读音相近',
    shape: '字形相近',
    usage: '用法',
    missing: '漏字',
    extra: '多字',
    order: '字序颠倒',
    dictionary: '自定义词典',
    punctuation: '标点',
    consistency: '前后不一致',
  },
  suggestionsFor: (text) => `“${text}”的修改建议`,
  ignore: '忽略',
  close: '关闭',
  retry: '重试',
  loading: '正在加载模型',
  checking: '正在检查',
  count: (findingCount) => (findingCount ? `发现 ${findingCount} 处疑似错别字，按 F8 查看` : '没有发现错别字'),
  download: '下载',
  decline: '不用了',
  labels: {
    error: '错别字检查没有完成',
    offer: '可下载完整模型',
    upgradeError: '完整模型加载失败',
    lowMemory: '内存不足',
  },
  offer: (megabytes) => `下载完整模型（${megabytes} MB）可以查出更多错别字。`,
  upgradeError: '完整模型加载失败，仍在用精简模型检查。',
  lowMemory: '内存不足，已改用精简模型，查出的错别字会少一些。',
  syntaxError: '文字的格式有误，无法检查错别字。',
  errors: {
    option: '网站的设置有误，无法检查错别字。',
    input: `文字超过了 ${MAX_TEXT_LENGTH_LABEL} 字的上限，请分段检查。`,
    download: '检查错别字所需的文件下载失败，请确认网络后重试。',
    blocked: '网站的配置阻止了错别字检查。',
    model: '检查错别字所需的文件已损坏，请重试以重新下载。',
    runtime: '错别字检查无法运行，请重试或更新浏览器。',
    worker: '错别字检查意外停止，请重试。',
  },
};

const traditional: Strings = {
  lang: 'zh-Hant',
  reasons: {
    sound: '讀音相近',
    shape: '字形相近',
    usage: '用法',
    missing: '漏字',
    extra: '多字',
    order: '字序顛倒',
    dictionary: '自訂詞典',
    punctuation: '標點',
    consistency: '前後不一致',
  },
  suggestionsFor: (text) => `「${text}」的修改建議`,
  ignore: '忽略',
  close: '關閉',
  retry: '重試',
  loading: '正在載入模型',
  checking: '正在檢查',
  count: (findingCount) => (findingCount ? `發現 ${findingCount} 處疑似錯別字，按 F8 查看` : '沒有發現錯別字'),
  download: '下載',
  decline: '不用了',
  labels: {
    error: '錯別字檢查沒有完成',
    offer: '可下載完整模型',
    upgradeError: '完整模型載入失敗',
    lowMemory: '記憶體不足',
  },
  offer: (megabytes) => `下載完整模型（${megabytes} MB）可以查出更多錯別字。`,
  upgradeError: '完整模型載入失敗，仍在用精簡模型檢查。',
  lowMemory: '記憶體不足，已改用精簡模型，查出的錯別字會少一些。',
  syntaxError: '文字的格式有誤，無法檢查錯別字。',
  errors: {
    option: '網站的設定有誤，無法檢查錯別字。',
    input: `文字超過了 ${MAX_TEXT_LENGTH_LABEL} 字的上限，請分段檢查。`,
    download: '檢查錯別字所需的檔案下載失敗，請確認網路後重試。',
    blocked: '網站的設定阻止了錯別字檢查。',
    model: '檢查錯別字所需的檔案已損壞，請重試以重新下載。',
    runtime: '錯別字檢查無法執行，請重試或更新瀏覽器。',
    worker: '錯別字檢查意外停止，請重試。',
  },
};

const english: Strings = {
  lang: 'en',
  reasons: {
    sound: 'similar sound',
    shape: 'similar shape',
    usage: 'usage',
    missing: 'missing character',
    extra: 'extra character',
    order: 'wrong order',
    dictionary: 'your dictionary',
    punctuation: 'punctuation',
    consistency: 'inconsistent spelling',
  },
  suggestionsFor: (text) => `Suggestions for “${text}”`,
  ignore: 'Ignore',
  close: 'Close',
  retry: 'Try again',
  loading: 'Loading the model',
  checking: 'Checking',
  count: (findingCount) =>
    findingCount
      ? `${findingCount} possible spelling ${findingCount > 1 ? 'errors' : 'error'}. Press F8 to review.`
      : 'No spelling errors found',
  download: 'Download',
  decline: 'No, thanks',
  labels: {
    error: 'Spelling not checked',
    offer: 'Full model available',
    upgradeError: 'Full model not loaded',
    lowMemory: 'Low memory',
  },
  offer: (megabytes) => `The full model (${megabytes} MB) finds more spelling errors.`,
  upgradeError: 'The full model did not load, so the lite model is still in use.',
  lowMemory: 'Memory is low, so spelling is checked by the lite model, which finds fewer errors.',
  syntaxError: 'Spelling cannot be checked because the text has a syntax error.',
  errors: {
    option: 'Spelling cannot be checked because this site is misconfigured.',
    input: `Spelling cannot be checked in a text of more than ${MAX_TEXT_LENGTH_LABEL} characters.`,
    download: 'Spelling was not checked because a download failed.',
    blocked: 'This site’s configuration blocks the spelling check.',
    model: 'Spelling was not checked because a downloaded file is corrupt.',
    runtime: 'The spelling check could not run in this browser.',
    worker: 'The spelling check stopped unexpectedly.',
  },
};

function getLanguage(element: Element): string {
  const root = element.getRootNode();
  return (
    // CKEditor marks its editable and its container with the language of its own interface, English by default.
    element.closest('[lang]:not(.ck)')?.getAttribute('lang') ||
    (root instanceof ShadowRoot ? getLanguage(root.host) : navigator.language)
  );
}

/** The UI strings for the nearest `lang` attribute of `element`. */
export function getStrings(element: Element): Strings {
  const language = getLanguage(element);
  if (!isChineseLanguage(language)) return english;
  return /^yue|-(?:hant|tw|hk|mo)\b/i.test(language) && !/-hans\b/i.test(language) ? traditional : simplified;
}
