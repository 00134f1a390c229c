import { inTurn } from '../batch';
import type { Reading, Shell } from '../language';
import { errorsIn, rustc } from './rustc';

/** A struct, variant or list: its name, then its parts. A named part is `[name, value]`. */
type Node = (string | Node)[];

const LINE = /^(?:([a-z_]+): )?(.*?),?$/s;
const OPENING = /^(\w*) ?[{([]$/;
/** Spans, ids, and how a macro's tokens were spaced. */
const INCIDENTAL =
  /^(?:(?:<anon>:[\d: ]+|no-location) \(#\d+\)|(?:Node|Attr)Id\(\d+\)|Alone|Joint|JointHidden)$/;
/** New versions add fields that old syntax leaves empty. */
const EMPTY = new Set(['None', '[]', 'false']);

/** rustc prints its tree as `{:#?}` does, with one part on each line. */
function treeOf(dump: string): Node {
  const open: { field: string | undefined; node: Node }[] = [{ field: undefined, node: [] }];
  function add(field: string | undefined, part: string | Node): void {
    const isCachedSource = field === 'tokens' && part[0] === 'Some';
    if (!isCachedSource) open.at(-1)!.node.push(field ? [field, part] : part);
  }
  for (const line of dump.trim().split('\n')) {
    const [, field, text = ''] = LINE.exec(line.trim())!;
    const name = OPENING.exec(text)?.[1];
    if (name !== undefined) open.push({ field, node: [name] });
    else if (/^[})\]]$/.test(text)) {
      const closed = open.pop()!;
      add(closed.field, closed.node);
    } else if (!INCIDENTAL.test(text) && !(field && EMPTY.has(text))) {
      add(field, text.replace(/#\d+$/, ''));
    }
  }
  return open[0]!.node;
}

export function readProbes(sources: readonly string[], shell: Shell): Promise<Reading[]> {
  return inTurn(sources, async (input) => {
    // The dump is an unstable option, which this variable opens to a stable rustc.
    const env = { RUSTC_BOOTSTRAP: '1' };
    const result = await rustc(shell, '2021', ['-', '-Zunpretty=ast-tree'], { input, env });
    if (result.code === 0 && !result.exceeded) return { tree: treeOf(result.stdout) };
    const errors = errorsIn(result);
    if (!errors.some(({ file }) => file)) {
      throw new Error(`rustc failed: ${result.exceeded ?? errors[0]?.message ?? result.stderr}`);
    }
    // Most of the parser's errors have no code.
    return { codes: errors.map(({ code }) => code ?? 'syntax') };
  });
}
