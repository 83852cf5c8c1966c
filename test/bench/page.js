// The benchmark's side in the page. Every time is in milliseconds.
import { attach, createChecker } from '/zhubi.js';

async function measureDuration(operation) {
  const start = performance.now();
  await operation();
  return performance.now() - start;
}

const waitForEvent = (target, type, isExpected = () => true) =>
  new Promise((resolve, reject) => {
    target.addEventListener(type, (event) => isExpected(event.detail) && resolve(performance.now()));
    for (const errorType of ['error', 'zhubi-error'])
      target.addEventListener(errorType, (event) => reject(new Error(event.message ?? event.detail.error.message)));
  });

let worker, checker, element;
const field = document.querySelector('textarea');
const waitForReady = () => waitForEvent(element, 'zhubi-status', ({ status }) => status === 'ready');
const waitForUnderline = () => waitForEvent(element, 'zhubi-findings', ({ findings }) => findings.length > 0);
let keystrokeTimes;

window.bench = {
  baseline: (sentences) =>
    measureDuration(() => {
      (worker ??= new Worker('/bench/baseline-worker.js', { type: 'module' })).postMessage(sentences);
      return waitForEvent(worker, 'message');
    }),

  api: (text, options) => measureDuration(async () => (checker ??= await createChecker(options)).check(text)),

  /** Since the page began to load. */
  firstUnderline(text) {
    field.value = text;
    element = attach(field);
    return waitForUnderline();
  },

  async paste(text) {
    element ??= attach(field);
    field.focus();
    field.select();
    field.value = text;
    field.setSelectionRange(text.length, text.length);
    field.scrollTop = field.scrollHeight;
    const start = performance.now();
    const [first, final] = await Promise.all([waitForUnderline(), waitForReady()]);
    return { first: first - start, final: final - start, findings: element.findings.length };
  },

  /** Puts the caret after `before`, and waits for a key. */
  prepareKeystroke(before) {
    const offset = field.value.indexOf(before, field.value.length / 2 - before.length * 2) + before.length;
    field.blur();
    field.setSelectionRange(offset, offset);
    field.focus();
    keystrokeTimes = Promise.all([
      waitForEvent(field, 'beforeinput'),
      element ? waitForReady() : waitForEvent(field, 'input'),
    ]);
  },

  async measureKeystroke() {
    const [inputTime, resultTime] = await keystrokeTimes;
    return resultTime - inputTime;
  },
};
