// Finds Chromium and Firefox for the tests, and installs whichever is missing.
import { execSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { computeExecutablePath, detectBrowserPlatform, install, resolveBuildId } from '@puppeteer/browsers';
import which from 'which';

const COMMANDS = { chrome: ['chromium', 'google-chrome'], firefox: ['firefox-esr'] };
const DEBIAN_PACKAGES = 'chromium firefox-esr fonts-noto-cjk';
const MESA_PACKAGES = ['libegl1', 'libegl-mesa0', 'libgl1-mesa-dri', 'libgles2'];
const BROWSER_CACHE_DIRECTORY = 'node_modules/.cache/browsers';

const findOnPath = (browser) => COMMANDS[browser].map((name) => which.sync(name, { nothrow: true })).find(Boolean);
const hasChineseFont = () => which.sync('fc-list', { nothrow: true }) && execSync('fc-list :lang=zh-cn').length > 0;
export const isDebian = () =>
  existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

async function downloadBrowser(browser) {
  const buildId = await resolveBuildId(browser, detectBrowserPlatform(), 'stable');
  const options = { browser, buildId, cacheDir: resolve(BROWSER_CACHE_DIRECTORY) };
  if (!existsSync(computeExecutablePath(options)))
    console.error(`The tests need ${browser}. Downloading ${buildId} to ${BROWSER_CACHE_DIRECTORY}.`);
  return (await install(options)).executablePath;
}

function runAptInstall(packages) {
  console.error(`The tests need these Debian packages. Installing them with apt-get: ${packages}`);
  const apt = `${process.getuid() === 0 ? '' : 'sudo '}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  execSync(`${apt} update && ${apt} install --no-install-recommends ${packages}`, { stdio: ['ignore', 2, 2] });
}

/** Installs the packages whose commands are not on the PATH. */
export function installDebianPackages(packagesByCommand) {
  const missing = Object.entries(packagesByCommand).filter(([command]) => !which.sync(command, { nothrow: true }));
  if (missing.length > 0) runAptInstall(missing.map(([, name]) => name).join(' '));
}

function installMesa() {
  const isInstalled = (name) => /^Status: .* installed$/m.test(spawnSync('dpkg-query', ['--status', name]).stdout);
  const missing = MESA_PACKAGES.filter((name) => !isInstalled(name));
  if (missing.length > 0) runAptInstall(missing.join(' '));
}

export async function findBrowser(browser) {
  if (isDebian() && !(findOnPath('chrome') && findOnPath('firefox') && hasChineseFont()))
    runAptInstall(DEBIAN_PACKAGES);
  return findOnPath(browser) ?? downloadBrowser(browser);
}

export const getChromeArguments = () => [
  '--disable-component-update',
  '--disable-quic',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

export default async function provideBrowserPaths({ provide }) {
  for (const browser of Object.keys(COMMANDS)) provide(browser, await findBrowser(browser));
  if (isDebian()) installMesa();
}
