// examples.html: a section for each editor.
import { getErrorMessage } from '../core/errors.ts';
import { attachAll } from '../entries/element.ts';
import { EDITOR_LOADERS } from './editors.ts';

const SAMPLE_HTML =
  '<p>请先<strong>按</strong>装软件，再阅读<a href="./">使用说明</a>。</p><p>他己经把报告交给经理了。</p><p>这家店的服务态渡很好。</p>';
const options = { model: new URLSearchParams(location.search).get('model') ?? undefined };

async function addExample(name: string): Promise<void> {
  const section = document.querySelector('main')!.appendChild(document.createElement('section'));
  section.appendChild(document.createElement('h2')).textContent = name;
  const container = section.appendChild(Object.assign(document.createElement('div'), { className: 'editor' }));
  try {
    await (await EDITOR_LOADERS[name]()).mountEditor(container, SAMPLE_HTML, options);
  } catch (error) {
    Object.assign(container, { role: 'alert', textContent: `${name} 加载失败：${getErrorMessage(error)}` });
  }
}

attachAll(options);
for (const name of Object.keys(EDITOR_LOADERS)) void addExample(name);
