import { describeWithVox, LIMITS, TRIPLE, verdictsOn } from '@langbench/testing';

async function expectStopped(language, endless) {
  const limits = { ...LIMITS, cpu_seconds: 0.4 };
  expect(await verdictsOn(language, TRIPLE, [endless], { limits })).toMatchObject([
    { class: 'timeout', detail: 'used over 0.4 s of CPU time' },
  ]);
}

it.each([
  ['python', 'def triple(n):\n    while True: pass'],
  ['typescript', 'function triple(n: number): number { for (;;); }'],
  ['rust', 'fn triple(n: i64) -> i64 { loop {} }'],
])('one time limit holds in every language, such as %s', expectStopped);

describeWithVox('that limit', () => {
  it('holds in Vox', () =>
    expectStopped('vox', 'fn triple(n: int) to int {\nloop {}\nreturn n\n}'));
});
