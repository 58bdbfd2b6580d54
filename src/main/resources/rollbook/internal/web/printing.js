// Shows a page that the kernel has written, to print or to keep.
import { element, showDialog } from './dom.js';
import { download } from './files.js';
import { button } from './form.js';

/** The frame is sandboxed so that no script runs in it, which is why its markup can be trusted. */
const framed = window.trustedTypes?.createPolicy('framed', { createHTML: (html) => html });

export function preview(title, fileName, html) {
  const frame = element('iframe', { title, sandbox: 'allow-same-origin allow-modals', tabindex: -1 });
  frame.srcdoc = framed?.createHTML(html) ?? html;
  showDialog(title, frame, [
    button('Print', () => frame.contentWindow.print(), { class: 'primary', autofocus: '' }),
    button('Download', () => download(fileName, html)),
  ]).classList.add('whole');
}
