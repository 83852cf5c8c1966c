const REVOKE_DELAY_MS = 60_000;

/** Starts a browser download. A string is written as UTF-8. */
export function downloadFile(name: string, contents: string | Uint8Array<ArrayBuffer>): void {
  // With a text MIME type, some browsers append .txt to the name.
  const href = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_DELAY_MS);
}
