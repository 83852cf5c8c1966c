// The elements of index.html that several features share.
import '../entries/element.ts';

export const getElement = <T extends HTMLElement = HTMLElement>(id: string): T => document.getElementById(id) as T;

export const field = getElement<HTMLTextAreaElement>('text');
export const check = document.querySelector('zhubi-check')!;

export const isDialogOpen = (): boolean => document.querySelector('dialog[open]') !== null;

export function onClick(id: string, handler: () => unknown): void {
  getElement(id).addEventListener('click', () => void handler());
}
