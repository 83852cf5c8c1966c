import type { CheckerInfo, CheckOptions, ErrorCode, Finding, PartialResult, Progress } from '../core/api.ts';
import type { Settings } from '../core/settings.ts';

type CloneableCheckOptions = Omit<CheckOptions, 'signal' | 'onPartial'>;

/** A job gets any number of updates, then `done` or `failed`. A checker's ID is that of its `open` job. */
export type Job =
  | { type: 'open'; settings: Settings; version: string }
  | { type: 'check'; checker: number; text: string; options: CloneableCheckOptions; reportsPartials: boolean };

export type WorkerRequest = (Job | { type: 'abort' } | { type: 'dispose' }) & { id: number };

/** After `fallback-ready`, the fallback checker handles checks until the `open` job is done. */
export type Update =
  { type: 'fallback-ready' } | { type: 'progress'; progress: Progress } | { type: 'partial'; result: PartialResult };
export interface JobResult {
  type: 'done';
  info: CheckerInfo;
  findings: Finding[];
}
export interface JobFailure {
  type: 'failed';
  code: ErrorCode;
  message: string;
}

export type WorkerResponse = ((Update | JobResult | JobFailure) & { id: number }) | { type: 'heartbeat' };

/** The interval between a busy worker's heartbeats. A killed worker fires no event, so only a timeout detects it. */
export const HEARTBEAT_INTERVAL_MS = 1000;
