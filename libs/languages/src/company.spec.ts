import { verdict } from '@langbench/records';
import { isPutOff, sharingAProcess } from './company';

it('puts off what must run alone after the first timeout, and nothing else', async () => {
  const results = await sharingAProcess(
    ['slow', 'quick', 'endless', 'quick', 'endless', 'slow'],
    async (items) => items.map((item) => (item === 'quick' ? verdict('pass') : undefined)),
    async (item) => verdict(item === 'slow' ? 'pass' : 'timeout'),
  );
  expect(results.map((result) => (isPutOff(result) ? 'later' : result.class))).toEqual([
    'pass',
    'pass',
    'timeout',
    'pass',
    'later',
    'later',
  ]);
});
