// `zhubi/element`: defines <zhubi-check>.
import './framework-types.ts';

export { attach, type AttachOptions, type ElementOptions } from '../components/attach.ts';
export { ZhubiCheck } from '../components/check/check.ts';
export type { Status, ZhubiEventMap } from '../components/check/events.ts';
export { attachAll, type PageAttachment } from '../components/page-attachment.ts';
export type { Replacement, Span } from '../core/span.ts';
export type { AdapterFactory, ChangeListener, EditorAdapter } from '../editors/adapter.ts';
