import { createApp } from 'vue/dist/vue.esm-browser.prod.js';

const app = createApp({
  data: () => ({ text: '' }),
  template: `
    <zhubi-check model="lite"><textarea v-model="text"></textarea></zhubi-check>
    <output>{{ text }}</output>
    <button id="clear" @click="text = ''">Clear</button>
  `,
});
app.config.compilerOptions.isCustomElement = (tag) => tag === 'zhubi-check';
app.mount('main');
