// Opens documents in LibreOffice Writer, which is installed if it is missing.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { DOMParser } from 'linkedom';
import which from 'which';
import { run } from './command.ts';
import { createDirectory } from './directories.ts';
import { installDebianPackages } from './install-browsers.ts';

const MACOS_EXECUTABLE = '/Applications/LibreOffice.app/Contents/MacOS/soffice';
const findExecutable = () => which.sync('soffice', { nothrow: true }) ?? [MACOS_EXECUTABLE].find(existsSync);
const hasApt = () => which.sync('apt-get', { nothrow: true }) !== null;

export const isLibreOfficeAvailable = () => hasApt() || findExecutable() !== undefined;

export default function installLibreOffice() {
  if (hasApt()) installDebianPackages({ lowriter: 'libreoffice-writer' });
}

/** For each file, saves `opened`, `accepted` and `rejected` as flat OpenDocument files. */
const createMacro = (directoryUrl, fileCount) => `
Sub Main
  Dim options(0) As New com.sun.star.beans.PropertyValue
  options(0).Name = "FilterName"
  options(0).Value = "OpenDocument Text Flat XML"
  dispatcher = createUnoService("com.sun.star.frame.DispatchHelper")
  On Error GoTo Finish
  For index = 0 To ${fileCount - 1}
    url = "${directoryUrl}/" + CStr(index)
    For Each action In Array("Accept", "Reject")
      document = StarDesktop.loadComponentFromURL(url + ".docx", "_blank", 0, Array())
      If action = "Accept" Then document.storeToURL(url + ".Open.fodt", options())
      dispatcher.executeDispatch(document.CurrentController.Frame, ".uno:" + action + "AllTrackedChanges", "", 0, Array())
      document.storeToURL(url + "." + action + ".fodt", options())
      document.close(True)
    Next
  Next
Finish:
  StarDesktop.terminate()
End Sub`;

const LIBRARY_NAMESPACE = 'xmlns:library="http://openoffice.org/2000/library"';

const createProfile = (macro) => ({
  'user/registrymodifications.xcu': `<oor:items xmlns:oor="http://openoffice.org/2001/registry"><item oor:path="/org.openoffice.Setup/Office"><prop oor:name="ooSetupInstCompleted"><value>true</value></prop></item></oor:items>`,
  'user/basic/script.xlc': `<library:libraries ${LIBRARY_NAMESPACE}><library:library library:name="Standard" library:link="false"/></library:libraries>`,
  'user/basic/Standard/script.xlb': `<library:library ${LIBRARY_NAMESPACE} library:name="Standard"><library:element library:name="Test"/></library:library>`,
  'user/basic/Standard/Test.xba': `<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Test" script:language="StarBasic">${macro}</script:module>`,
});

const PARAGRAPH_NAMES = ['text:p', 'text:h'];
const NON_PROSE_NAMES = [
  'office:annotation',
  'text:tracked-changes',
  'text:note-citation',
  'text:ruby-text',
  'office:binary-data',
];

function summarizeDocument(path) {
  const summary = { paragraphs: [], comments: [], revisionAuthors: [], imageCount: 0 };
  const getOwnText = (node) => {
    if (node.nodeName === 'office:annotation')
      summary.comments.push(
        [...node.children]
          .filter(({ nodeName }) => nodeName === 'text:p')
          .map((p) => p.textContent)
          .join('\n'),
      );
    if (node.nodeName === 'text:tracked-changes')
      summary.revisionAuthors = [
        ...new Set([...node.getElementsByTagName('dc:creator')].map((creator) => creator.textContent)),
      ].sort();
    if (node.nodeName === 'draw:image') summary.imageCount++;
    if (NON_PROSE_NAMES.includes(node.nodeName)) return '';
    const text =
      node.nodeType === node.TEXT_NODE ? node.data.replace(/\s/g, '') : [...node.childNodes].map(getOwnText).join('');
    if (!PARAGRAPH_NAMES.includes(node.nodeName)) return text;
    if (text) summary.paragraphs.push(text);
    return '';
  };
  getOwnText(new DOMParser().parseFromString(readFileSync(path, 'utf8'), 'text/xml').documentElement);
  return summary;
}

/**
 * Opens each `.docx` in one run. Resolves with what each holds as `opened`, with all changes `accepted`, and with all
 * `rejected`. Paragraphs are without whitespace.
 */
export async function openInLibreOffice(files) {
  installLibreOffice();
  const directory = createDirectory(Object.fromEntries(files.map((bytes, index) => [`${index}.docx`, bytes])));
  const profile = createDirectory(createProfile(createMacro(pathToFileURL(directory), files.length)));
  const args = ['--headless', `-env:UserInstallation=${pathToFileURL(profile)}`, 'macro:///Standard.Test.Main'];
  await run(findExecutable(), args, { timeout: 110_000 });
  return files.map((_, index) => {
    const [opened, accepted, rejected] = ['Open', 'Accept', 'Reject'].map((action) =>
      summarizeDocument(join(directory, `${index}.${action}.fodt`)),
    );
    return { opened, accepted, rejected };
  });
}
