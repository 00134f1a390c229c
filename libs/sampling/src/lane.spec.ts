import { setImmediate } from 'node:timers/promises';
import { Lane } from './lane';

/** Runs series of the given lengths, and gives the names of the jobs in flight as each began. */
async function flights(slots, lengths) {
  const [flying, seen] = [[], []];
  function* series(name, length) {
    for (let index = 0; index < length; index++) {
      yield async () => {
        flying.push(name);
        seen.push(flying.join(''));
        await setImmediate();
        flying.splice(flying.indexOf(name), 1);
      };
    }
  }
  await new Lane(slots).run(Object.entries(lengths).map(([name, length]) => series(name, length)));
  return seen;
}

it('gives each slot a prompt of its own while there are enough of them', async () => {
  const seen = await flights(2, { a: 3, b: 3, c: 3, d: 3 });
  expect(seen).toHaveLength(12);
  expect(seen.filter((names) => names.length > new Set(names).size)).toEqual([]);
});

it('keeps every slot busy on a lone prompt', async () => {
  const seen = await flights(3, { a: 9 });
  expect(seen).toHaveLength(9);
  expect(seen).toContain('aaa');
  expect(seen).not.toContain('aaaa');
});
