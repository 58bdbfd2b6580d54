// Share links: "#v1." and then JSON, compressed as zlib, in URL-safe Base64. Every version stays readable.
import { fromBase64, toBase64 } from './files.js';

const VERSION = 'v1';
const MOST_BYTES = 1 << 20;
const MODES = ['both', 'simulate', 'exact'];

export const isLink = (fragment) => /^#v\d+\./.test(fragment);

export async function toFragment(request) {
  const packed = new Blob([JSON.stringify(request)]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = toBase64(bytes);
  return `#${VERSION}.${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/** Throws an error whose message is for the reader. */
export async function fromFragment(fragment) {
  // A link at the end of a sentence often takes the full stop along.
  const [, version, data] = fragment.match(/^#(v\d+)\.([\w-]*)/) ?? ['', VERSION, ''];
  if (version !== VERSION) {
    throw new Error('This link was made by a newer Rollbook. Update yours to open it.');
  }
  try {
    const { rules, inputs = {}, seed, mode = 'both' } = JSON.parse(await unpack(data));
    const texts = [rules, ...Object.values(inputs)];
    if (texts.some((text) => typeof text !== 'string') || !MODES.includes(mode) || !/^-?\d{1,18}$/.test(seed ?? 0)) {
      throw new TypeError();
    }
    return { rules, inputs, seed, mode };
  } catch {
    throw new Error('This link is damaged, or was cut short. Ask for it again.');
  }
}

function unpack(data) {
  const bytes = fromBase64(data.replaceAll('-', '+').replaceAll('_', '/'));
  let size = 0;
  const bounded = new TransformStream({
    transform(chunk, next) {
      size += chunk.length;
      if (size > MOST_BYTES) {
        throw new RangeError();
      }
      next.enqueue(chunk);
    },
  });
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(bounded)).text();
}
