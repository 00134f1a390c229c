import { languageOf } from '@langbench/languages';
import { confidenceIn, templateHash } from './conversation';

it("a template's hash follows its words and the language's signature, and not the context", () => {
  const hashOf = ({ templates, ...wording }) =>
    templateHash({
      language: languageOf({ name: 'vox', templates }),
      context: '',
      askConfidence: false,
      ...wording,
    });
  expect(hashOf({ context: 'A grammar.' })).toBe(hashOf({}));
  expect(hashOf({ askConfidence: true })).not.toBe(hashOf({}));
  expect(hashOf({ templates: { int: 'i64' } })).not.toBe(hashOf({}));
});

// Quadratic work would never end.
it('finds a stated confidence after a megabyte of blank lines', () => {
  const code = `x${'\n'.repeat(2 ** 20)}y\n`;
  expect(confidenceIn(`${code}\n**Confidence:** 80%`)).toEqual({ confidence: 0.8, rest: code });
});
