import { shiftSpan } from '../core/span.ts';
import type { Window } from '../text/windows.ts';
import type { Edit } from './edit.ts';

/** Scores each sentence in its `windows`, and keeps the edits that start in a window's core. */
export async function scoreWindows(
  sentences: number[][],
  windows: Window[][],
  score: (sentences: number[][]) => Promise<Edit[][]>,
): Promise<Edit[][]> {
  const inputs = sentences.flatMap((ids, index) => windows[index].map(({ start, end }) => ids.slice(start, end)));
  const scored = await score(inputs);
  let next = 0;
  return windows.map((sentenceWindows) =>
    sentenceWindows.flatMap(({ start, core }) =>
      scored[next++]
        .map((edit) => shiftSpan(edit, start))
        .filter((edit) => edit.start >= core.start && edit.start < core.end),
    ),
  );
}
