/**
 * Calls `handler` with the files dropped anywhere on the page while `dialog` is the only open dialog, or, for
 * `dialog: undefined`, while none is open. No drop makes the browser navigate to the file.
 */
export function onFileDrop(dialog: HTMLDialogElement | undefined, handler: (files: File[]) => unknown): void {
  for (const type of ['dragover', 'drop'] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      const [openDialog, nestedDialog] = document.querySelectorAll('dialog[open]');
      if (type === 'drop' && openDialog === dialog && !nestedDialog) handler([...event.dataTransfer.files]);
    });
  }
}
