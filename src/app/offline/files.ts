import type { FileEntry } from '../../assets/manifest.ts';

export type ModelName = 'lite' | 'standard';

/** The files of one release. Paths are relative to the editor's directory. */
export interface OfflineFiles {
  /** The page, the scripts and the model manifests, which every user needs. */
  shell: { url: string; revision: string; integrity?: string }[];
  /** The files that each model's manifest lists. */
  models: Record<ModelName, FileEntry[]>;
  /** The onnxruntime binary for each backend. */
  runtimes: Record<'wasm' | 'webgpu', FileEntry>;
}

/** What a user runs, which determines the large files that must be cached. */
export interface ModelUsage {
  model: ModelName;
  usesGpu: boolean;
}

/**
 * From the page to a service worker. `update` activates a waiting worker; pages of earlier releases send it too, so
 * it must not change. For a `ModelUsage`, the worker caches its files and replies on the port with whether it could.
 */
export type ServiceWorkerMessage = 'update' | ModelUsage;
