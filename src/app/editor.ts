// The editor's entry point. Each feature binds to its own elements of index.html.
import { registerDictionaryCommands } from './dictionary/dialog.ts';
import { getExampleText } from './example.ts';
import { registerFileCommands } from './files/commands.ts';
import './findings-list/findings-list.ts';
import { registerHistoryCommands, restoreIgnoredFindings } from './history/commands.ts';
import { restoreLostFocus, suppressDoubleClicks } from './input-guards.ts';
import { language, onLanguageChange, strings } from './language/language.ts';
import { registerServiceWorker } from './offline/register.ts';
import { check, field, getElement, onClick } from './page.ts';
import { registerProfile } from './profile/profile.ts';
import { registerStatusBar } from './status.ts';
import { showArchivedDrafts } from './storage/archive-dialog.ts';
import { enableAutosave, replaceDraft } from './storage/draft.ts';
import { syncPreferences } from './storage/preferences.ts';

// For comparing backends: ?backend=wasm or ?backend=webgpu.
check.backend = (new URLSearchParams(location.search).get('backend') ?? undefined) as typeof check.backend;

syncPreferences();
registerStatusBar();
registerHistoryCommands();
enableAutosave();
registerFileCommands();
registerDictionaryCommands();
registerProfile();
registerServiceWorker();
onLanguageChange(() => check.requestUpdate());
suppressDoubleClicks();

for (const button of getElement('more').querySelectorAll('button'))
  onClick(button.id, () => getElement('more').hidePopover());
onClick('new', () => replaceDraft({ text: '', name: strings.fileNames.untitled }).then(() => field.focus()));
onClick('example', () => replaceDraft({ text: getExampleText(language), name: strings.fileNames.example }));
onClick('archive', showArchivedDrafts);
onClick('unignore', restoreIgnoredFindings);
addEventListener('close', restoreLostFocus, { capture: true });
