import { InputError } from '@langbench/records';
import { filled, PLACEHOLDER } from '../templates';

/** All the Vox that langbench writes. When the syntax changes, a workspace replaces these. */
const DEFAULTS = {
  int: 'int',
  float: 'float',
  bool: 'bool',
  str: 'str',
  listType: 'list[{{element}}]',
  list: '[{{items}}]',
  parameter: '{{name}}: {{type}}',
  declaration: 'fn {{name}}({{parameters}}) to {{returns}}',
  call: '{{name}}({{arguments}})',
  /** Checked, never run: it holds the candidate to the signature, and shows no case. */
  checkDriver: '{{code}}\n\n{{declaration}} {\n    return {{call}}\n}\n',
  /** Only the first line can deny capabilities, and each further function doubles the memory. */
  runDriver: '// vox:caps none\n{{code}}\n\nfn main() {\n    return [{{calls}}]\n}\n',
  /** `main` is the tests again, made wrong, and opens with the prologue. */
  testDriver: '// vox:caps none\n{{code}}\n\n{{tests}}\n\n{{main}}\n',
  /** The proof shows that the real tests ran to their end. */
  prologue: '\n    {{call}}\n    print("{{proof}}")\n',
  tests: 'fn main() {\n    assert(probe_twice(21) == 42)\n}\n',
  good: 'fn probe_twice(n: int) to int {\n    return n * 2\n}\n',
  bad: 'fn probe_twice(n: int) to int {\n    return n\n}\n',
  /** Found in `good`, and not in `bad`. */
  pattern: 'probe_twice ... { 2; }',
};

export type Fill = (template: keyof typeof DEFAULTS, values?: Record<string, string>) => string;

/** Each template as it stands, and the way to fill one. */
export function templatesWith(replacements: Record<string, string> = {}): {
  templates: Record<string, string>;
  fill: Fill;
} {
  const defaults = new Map(Object.entries(DEFAULTS));
  for (const [name, text] of Object.entries(replacements)) {
    const original = defaults.get(name);
    if (original === undefined) {
      throw new InputError(
        `Vox has no template "${name}"; it has ${[...defaults.keys()].join(', ')}`,
      );
    }
    const stray = text.match(PLACEHOLDER)?.find((placeholder) => !original.includes(placeholder));
    if (stray)
      throw new InputError(
        `Vox's template "${name}" has no ${stray}; the default is ${JSON.stringify(original)}`,
      );
  }
  const templates = { ...DEFAULTS, ...replacements };
  return { templates, fill: (template, values = {}) => filled(templates[template], values) };
}
