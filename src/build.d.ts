/** The package's version, set by the build. */
declare const ZHUBI_VERSION: string;
/** Identifies the sources of the page's script and the worker, which must match. Set by the build. */
declare const ZHUBI_BUILD_ID: string;
/** Where this build looks for its assets unless told otherwise: an expression set by the build. */
declare const ZHUBI_DEFAULT_ASSETS: string;
/** onnxruntime's binary for each backend, in the asset directory. Set for the worker. */
declare const ZHUBI_RUNTIME_BINARIES: Record<'wasm' | 'webgpu', import('./assets/manifest.ts').FileEntry>;
/** What the editor needs offline. Set for its service worker. */
declare const ZHUBI_OFFLINE_FILES: import('./app/offline/files.ts').OfflineFiles;
