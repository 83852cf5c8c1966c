import * as v from 'valibot';
import { MANIFEST_FORMAT, type Manifest } from './manifest.ts';
import { createCorruptFileError } from './stored-file.ts';

// A missing threshold or offset would make every comparison false, which would look like "no errors found".
const threshold = v.pipe(v.number(), v.gtValue(0), v.ltValue(1));
const thresholds = v.object({ low: threshold, normal: threshold, high: threshold });
const calibration = v.record(v.picklist(['replace', 'insert', 'delete', 'swap']), v.number());
const gates = v.array(v.object({ ngramWeight: v.number(), threshold: v.number() }));
const encoder = {
  weights: v.array(v.string()),
  thresholds,
  selfTest: v.object({ text: v.string(), expected: v.array(v.number()) }),
};
const manifestSchema = v.object({
  format: v.literal(MANIFEST_FORMAT, ({ received }) => `has format ${received}; zhubi reads format ${MANIFEST_FORMAT}`),
  name: v.string(),
  files: v.record(v.string(), v.object({ path: v.string(), bytes: v.number(), sha256: v.string() })),
  thresholds,
  calibration,
  encoder: v.optional(
    v.union([
      v.object({ ...encoder, gates, calibration }),
      v.object({ ...encoder, t: v.pipe(v.number(), v.gtValue(0)) }),
    ]),
  ),
});
const fileSchema = v.pipe(
  v.string(),
  v.parseJson(undefined, 'is not JSON: it is truncated, or the server sent a page in its place'),
  manifestSchema,
);

export function parseManifest(bytes: Uint8Array, url: URL): Manifest {
  const result = v.safeParse(fileSchema, new TextDecoder().decode(bytes), { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const hasOwnMessage = issue.type === 'parse_json' || issue.type === 'literal';
  const problem = hasOwnMessage
    ? issue.message
    : `is invalid at ${v.getDotPath(issue) ?? 'its root'} (${issue.message})`;
  throw createCorruptFileError(url, problem);
}
