// Drives WebKitGTK through WebDriver Classic, which Puppeteer does not support.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import getPort from 'get-port';
import { Builder } from 'selenium-webdriver';
import { onTestFinished, vi } from 'vitest';
import { createDirectory } from './directories.ts';

function spawnForTest(command, args, options) {
  const child = spawn(command, args, options);
  const exited = once(child, 'exit');
  onTestFinished(() => (child.kill(), exited));
  return child;
}

/** Starts an X server and WebKit for the running test, and returns a Selenium driver. */
export async function launchWebKit() {
  const home = createDirectory();
  // Xvfb writes a free display number to descriptor 3 when it is ready.
  const xServer = spawnForTest('Xvfb', ['-displayfd', '3'], { stdio: ['ignore', 'ignore', 'ignore', 'pipe'] });
  const env = { ...process.env, HOME: home, DISPLAY: `:${(await text(xServer.stdio[3])).trim()}` };
  const port = await getPort();
  spawnForTest('WebKitWebDriver', [`--port=${port}`], { env, stdio: 'ignore' });
  const url = `http://127.0.0.1:${port}`;
  await vi.waitFor(() => fetch(`${url}/status`), { timeout: 30_000 });
  const driver = await new Builder().usingServer(url).withCapabilities({ browserName: 'MiniBrowser' }).build();
  onTestFinished(() => driver.quit());
  return driver;
}
