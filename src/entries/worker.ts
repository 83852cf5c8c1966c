// dist/embed/worker.js
import { Checkers } from '../engine/checkers.ts';
import { browserPlatform } from '../inference/browser-platform.ts';
import { serveCheckers } from '../worker/server.ts';

serveCheckers(new Checkers(browserPlatform(import.meta.url)));
