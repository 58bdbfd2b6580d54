// The Download menu. Tables and charts are those on screen; the rest is asked for again, with the same seed.
import { ask, askForText } from './compute.js';
import { chartPng, chartSvg, chosenView, csvOf, reportHtml } from './document.js';
import { byId } from './dom.js';
import { download, nameOf } from './files.js';
import { telling } from './notices.js';
import { currentView } from './output.js';

const MAKERS = {
  csv: () => csvOf(currentView()),
  svg: () => chartSvg(currentView()),
  png: () => chartPng(currentView()),
  json: (request) => askForText('show', { ...request, format: 'json' }),
  html: async (request) => reportHtml(await ask('show', { ...request, format: 'report', view: chosenView() })),
};

export function startDownloads(work, live) {
  byId('download-rules').onclick = () => download(`${nameOf(work())}.dice`, work().rules);
  for (const button of document.querySelectorAll('[data-format]')) {
    const { format } = button.dataset;
    button.onclick = telling(async () => {
      const name = `${nameOf(work())}${work().tab === 'odds' ? '' : `-${work().tab}`}.${format}`;
      download(name, await MAKERS[format](live.task.request));
    });
  }
}
