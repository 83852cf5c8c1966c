// Types <zhubi-check> in React, Vue and Svelte templates. In a declaration file, TypeScript skips the augmentation of a
// module that is not installed, but still reports the names in it that the module would have declared.
/* eslint-disable @typescript-eslint/ban-ts-comment, @typescript-eslint/no-namespace -- see above; JSX is a namespace */
import type { ElementOptions } from '../components/attach.ts';
import type { ZhubiCheck } from '../components/check/check.ts';
import type { ZhubiEventMap } from '../components/check/events.ts';

type Properties = ElementOptions & Partial<Pick<ZhubiCheck, 'preload' | 'field' | 'createAdapter'>>;
type Listener<Name extends keyof ZhubiEventMap> = (event: ZhubiEventMap[Name]) => void;
/** `onzhubi-fix`, as React and Svelte name a custom element's listener. */
type Listeners = { [Name in keyof ZhubiEventMap as `on${Name}`]?: Listener<Name> };
/** `onZhubiFix`, as Vue's tools name `@zhubi-fix`. */
type VueListeners = {
  [
    Name in keyof ZhubiEventMap as Name extends `zhubi-${infer Rest}` ? `onZhubi${Capitalize<Rest>}` : never
  ]?: Listener<Name>;
};

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
      /** @ts-ignore */
      'zhubi-check': DetailedHTMLProps<HTMLAttributes<ZhubiCheck>, ZhubiCheck> & Properties & Listeners;
    }
  }
}

declare module 'vue' {
  interface GlobalComponents {
    /** @ts-ignore */
    'zhubi-check': new () => ZhubiCheck & { $props: HTMLAttributes & PublicProps & Properties & VueListeners };
  }
}

declare module 'svelte/elements' {
  interface SvelteHTMLElements {
    /** @ts-ignore */
    'zhubi-check': HTMLAttributes<ZhubiCheck> & Properties & Listeners;
  }
}
