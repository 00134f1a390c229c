import { readYaml } from '@langbench/files';
import { Preregistration } from '@langbench/records';
import { fileWith, preregistration } from '@langbench/testing';
import { stringify } from 'yaml';
import { loadBench } from './bench';

const benchOf = (shares) =>
  loadBench(
    fileWith(
      `Problems: my problems\\own\npreregistration: p.yaml\npanel: panel.yaml\nlanguages: Python\nshares: "${shares}"`,
    ),
  );

it('reads a bench as a person types it, with shares up to the limit', () => {
  expect(benchOf(256)).toMatchObject({
    problems: [expect.stringMatching(/\/my problems\/own$/)],
    languages: [{ name: 'python' }],
    shares: 256,
  });
  expect(() => benchOf(257)).toThrow(/:5: shares: .*256/);
});

it('refuses more replies to a problem than the limit', () => {
  const file = fileWith(stringify(preregistration({ n: 1001 })));
  expect(() => readYaml(file, Preregistration)).toThrow(/sampling.n: .*1000/);
});
