import { packageFile } from '@langbench/files';
import { parse } from 'yaml';
import { scaffold } from './scaffold';

const DRAFT = { id: 'a-new-one', topic: 'data', difficulty: 'easy', heldOut: true };
const filesOf = (options) =>
  Object.fromEntries(
    scaffold(packageFile('fixtures/bench/bench.yaml'), { ...DRAFT, ...options }).files,
  );

describe('a scaffold of the syntax tier', () => {
  it('has its own keys, and a reference and a negative fixture that are held out', () => {
    const { 'problem.yaml': problem, ...sources } = filesOf({ language: 'vox' });
    expect(parse(problem)).toMatchObject({
      tier: 'T2',
      language: 'vox',
      features: [],
      structure: [],
    });
    expect(problem).not.toMatch(/signature|cases/);
    expect(sources).toEqual({
      'reference.vox': '// training_eligible: false\n',
      'negative.vox': '// training_eligible: false\n',
    });
  });

  it('has cases and a stub if it is given a signature', () => {
    const files = filesOf({ language: 'vox', signature: 'f(n: int) -> int' });
    expect(parse(files['problem.yaml']).cases).toEqual([{ args: [0] }]);
    expect(files['reference.vox']).toContain('fn f(n: int) to int');
  });

  it.each([
    [{ language: 'python' }, '"python" has no syntax tier; choose from vox'],
    [{}, 'Give --signature, or --language'],
  ])('refuses %j', (options, message) => {
    expect(() => filesOf(options)).toThrow(message);
  });
});
