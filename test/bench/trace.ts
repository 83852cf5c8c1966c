/**
 * The main thread's tasks during `operation`, with their CPU time, which other processes do not inflate. `markTime` is
 * when the page called `console.timeStamp(markName)`, on the clock of each task's `start`.
 */
export async function traceMainThread(page, operation, markName) {
  const categories = [
    'disabled-by-default-devtools.timeline',
    '__metadata',
    ...(markName ? ['devtools.timeline'] : []),
  ];
  await page.tracing.start({ categories });
  await operation();
  const { traceEvents } = JSON.parse(Buffer.from(await page.tracing.stop()).toString());
  const mainThreadIds = new Set(
    traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(({ tid }) => tid),
  );
  const tasks = traceEvents.filter(({ name, tid, tdur }) => name === 'RunTask' && mainThreadIds.has(tid) && tdur);
  return {
    tasks: tasks.map(({ ts, tdur }) => ({ start: ts, cpuMs: tdur / 1000 })),
    markTime: markName && traceEvents.find(({ args }) => args?.data?.message === markName).ts,
  };
}
