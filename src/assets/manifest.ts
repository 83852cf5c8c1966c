export const MANIFEST_FORMAT = 4;

export interface FileEntry {
  /** Relative to the manifest. The file is gzipped; `bytes` and `sha256` describe it as stored. */
  path: string;
  bytes: number;
  sha256: string;
}

/** The minimum probability of a finding's first suggestion, at each sensitivity. */
export type Thresholds = Record<'low' | 'normal' | 'high', number>;

export type EditKind = 'replace' | 'insert' | 'delete' | 'swap';

/** Added to the log-odds of a kind of edit, so that one threshold serves all kinds. The default is 0. */
export type Calibration = Partial<Record<EditKind, number>>;

/** A position passes if its error logit + `ngramWeight` × the n-gram model's log-odds ≥ `threshold`. */
export interface Gate {
  ngramWeight: number;
  threshold: number;
}

/** The standard model has `gates`. A paper's system has its confidence threshold `t`, which is 1 for none. */
export type EncoderManifest = ({ gates: Gate[]; calibration: Calibration } | { t: number }) & {
  /** The names of the weight files. The graphs read them with the file `adapters` merged in, if there is one. */
  weights: string[];
  thresholds: Thresholds;
  /** A backend is used only if it reproduces these log-odds of each character's best candidate. */
  selfTest: { text: string; expected: number[] };
};

/** A model directory's `manifest.json`. */
export interface Manifest {
  format: number;
  name: string;
  files: Record<string, FileEntry | undefined>;
  /** These two are for the n-gram model, which also answers while an encoder downloads, and where it does not fit. */
  thresholds: Thresholds;
  calibration: Calibration;
  encoder?: EncoderManifest;
}

export const getTotalBytes = ({ files }: Manifest): number =>
  Object.values(files).reduce((sum, file) => sum + (file?.bytes ?? 0), 0);

/** The hash is in the query, so no cache takes one version of a file for another. */
export const getVersionedUrl = ({ path, sha256 }: FileEntry, base: URL | string): URL =>
  new URL(`${path}?${sha256.slice(0, 16)}`, base);
