import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runStage } from '@langbench/campaign';
import { packageFile } from '@langbench/files';
import {
  corpusBench,
  describeWithVox,
  folderWith,
  HUMAN_EVAL,
  humanEvalVox,
  jsonLines,
  problemFiles,
  quietMonitor,
} from '@langbench/testing';

const MARK = '# training_eligible: false\n';
const HELD_OUT = { training_eligible: false };
const CODE = `def odd_sum(limit: int) -> int:
    total = 0
    for step in range(limit):
        if step % 2:
            total += step
    return total
`;
const oddSum = (code = MARK + CODE, fields = HELD_OUT) =>
  problemFiles('odd_sum', code, [[1, 0]], fields);
const twin = (edit = String, fields = {}) =>
  problemFiles(
    'twin',
    edit(
      `def twin(n: int) -> int:  # Tidied.\n\n  acc=0\n  for i in range(\n n):\n    if i%2:\n      acc+=i\n  return acc\n`,
    ),
    [[1, 0]],
    fields,
  );

describe('duplicates', () => {
  const RENAMED = { refuse_duplicates: 'renamed' };

  it('are found across the split, whichever of the two is under review', async () => {
    const bench = corpusBench({ ...oddSum(), ...twin() }, RENAMED);
    for (const problem of [undefined, 'twin', 'odd_sum'])
      expect(await bench.faults(problem)).toMatch(
        /reference.py:1: is, but for names, the same program as .*gives away held-out problem "odd_sum"/,
      );
  });

  it('are found by their statements', async () => {
    const files = twin((code) => code.replace('+=', '-='), {
      statement: 'Work out the  ODD_SUM of n.',
    });
    expect(await corpusBench({ ...oddSum(CODE, {}), ...files }, RENAMED).faults()).toMatch(
      /twin\/problem.yaml:1: has the same statement as .*would count twice/,
    );
  });

  it('include one template with other constants, where the preregistration says so', async () => {
    const files = { ...oddSum(), ...twin((code) => code.replace('%2', '%3')) };
    await corpusBench(files, RENAMED).validate();
    expect(await corpusBench(files, { refuse_duplicates: 'templates' }).faults()).toContain(
      'but for names and constants',
    );
  });

  it.each([
    ['another variable', 'acc+=i', 'acc+=n'],
    ['another built-in function', 'range', 'bytes'],
    ['another depth', '  return acc', '    return acc'],
  ])('do not include a program with %s', async (_, from, to) => {
    const files = { ...oddSum(), ...twin((code) => code.replace(from, to)) };
    await expect(
      corpusBench(files, { refuse_duplicates: 'templates' }).validate(),
    ).resolves.toContain('passes');
  });
});

describe('the held-out marker', () => {
  it('is on the references of held-out problems, and of no others', async () => {
    const message = await corpusBench({
      ...oddSum(CODE),
      ...twin((code) => `\n${MARK}${code}`),
    }).faults();
    expect(message).toMatch(
      /odd_sum\/reference.py:1: must say .*problem.yaml:5 holds "odd_sum" out/,
    );
    expect(message).toMatch(/twin\/reference.py:2: says .* "twin" may be trained on/);
  });

  it('is on documents and recordings that show an answer', async () => {
    const row = (training_eligible) => ({ problem: 'odd_sum', training_eligible });
    const bench = corpusBench(
      {
        ...oddSum(),
        'silent.jsonl': jsonLines([row(false), row(true)]),
        'docs/quote.md': `# Loops\n\n${CODE}`,
        'docs/marked.md': MARK + CODE,
        'docs/research.md': 'training_eligible: true\n\n`odd-sum` is just a square.',
        'docs/unicode.txt': Buffer.from(`\uFEFF${CODE}`, 'utf16le'),
        'docs/usage.md': 'Pass --problem=odd_sum.',
        'docs/chart.png': Buffer.from([0x89, 0xff]),
      },
      {},
      { documents: ['docs'] },
    );
    expect((await bench.faults()).split('\n')).toEqual([
      expect.stringContaining('silent.jsonl:2: answers held-out problem "odd_sum"'),
      expect.stringMatching(/quote.md:\d: holds 100% of the reference.py of held-out problem/),
      expect.stringContaining('research.md:3: names held-out problem "odd_sum"'),
      expect.stringMatching(/unicode.txt:\d: holds 100% of the reference.py/),
      expect.stringContaining('corpus_integrity_failed'),
    ]);
  });
});

describe('added_at', () => {
  function repository(added_at, committed, authored = committed) {
    return committedBench(oddSum(CODE, { added_at }), committed, authored);
  }

  function committedBench(files, committed, authored = committed) {
    const bench = corpusBench(files);
    const env = { ...process.env, GIT_AUTHOR_DATE: authored, GIT_COMMITTER_DATE: committed };
    const git = (line) =>
      execFileSync('git', `-c user.name=T -c user.email=t@example.com ${line}`.split(' '), {
        cwd: bench.folder,
        env,
        stdio: 'pipe',
      });
    for (const line of ['init', 'add .', 'commit -m first']) git(line);
    const later = (...lines) => {
      env.GIT_COMMITTER_DATE = '2022-01-01T12:00:00Z';
      for (const line of [...lines, 'commit --allow-empty -am second']) git(line);
    };
    return { ...bench, git, later };
  }

  it('may not be later than the first commit, even after a move', async () => {
    const bench = repository('2020-03-07', '2020-03-05T12:00:00Z');
    const fault = /problem.yaml:4: added_at 2020-03-07 is later than commit \w+.*write 2020-03-05/;
    expect(await bench.faults()).toMatch(fault);
    bench.later('mv problems/odd_sum problems/moved');
    expect(await bench.faults()).toMatch(fault);
  });

  it.each([
    ['earlier', '2019-01-01', '2020-03-05T12:00:00Z'],
    ['the next day, as it was in the east', '2020-03-06', '2020-03-05T12:00:00Z'],
    [
      'later than the start of a squashed commit',
      '2020-03-05',
      '2020-03-05T12:00:00Z',
      '2020-01-01T12:00:00Z',
    ],
  ])('may be %s', async (_, ...dates) => {
    expect(await repository(...dates).validate()).not.toContain('added_at');
  });

  it('may not be in the future, with or without a commit', async () => {
    const bench = repository('2020-03-05', '2020-03-05T12:00:00Z');
    bench.edit(twin(String, { added_at: '2999-01-01' }));
    expect(await bench.faults()).toMatch(
      /^\S*twin\/problem.yaml:4: added_at 2999-01-01 is in the future/,
    );
  });

  it('of a problem that came with langbench holds on any clock, until it is made later', async () => {
    const files = Object.fromEntries(
      ['problem.yaml', 'reference.py']
        .map((name) => `problems/kiln-ready/${name}`)
        .map((path) => [path, readFileSync(packageFile('fixtures', path), 'utf8')]),
    );
    expect(await corpusBench(files).validate()).not.toContain('added_at');
    const bench = committedBench(files, '2001-01-01T12:00:00Z');
    expect(await bench.validate()).not.toContain('added_at');
    const path = 'problems/kiln-ready/problem.yaml';
    bench.edit({ [path]: files[path].replace(/added_at: .*/, 'added_at: 2027-06-01') });
    expect(await bench.faults()).toContain('added_at 2027-06-01 is later than commit');
  });

  it('names a shallow clone, or the lack of a repository, and stops nothing', async () => {
    const [bench, clone] = [repository('2020-03-07', '2020-03-05T12:00:00Z'), folderWith()];
    bench.later();
    bench.git(`clone --depth 1 file://${bench.folder} ${clone}`);
    const monitor = quietMonitor();
    for (const stage of ['identity', 'validate-refs'])
      await runStage(stage, { config: join(clone, 'bench.yaml') }, monitor);
    expect(monitor.lines.join('\n')).toMatch(/shallow clone.*git fetch --unshallow/);
    expect(await corpusBench(oddSum()).validate()).toMatch(
      /cannot be checked.*not a git repository/,
    );
  });
});

it("records each corpus's origin, and calls an imported one contaminated", async () => {
  const bench = corpusBench(
    {
      ...oddSum(),
      'problems/SOURCES.toml': 'origin = "Ours"\nlicence = "MIT"\ncontaminated = false\n',
      'public.jsonl': jsonLines(HUMAN_EVAL),
    },
    {},
    { problems: ['problems', 'public.jsonl'] },
  );
  await bench.validate();
  expect(
    JSON.parse(readFileSync(bench.state('stages/validate-refs/problems.json'))).corpora,
  ).toEqual([
    { corpus: 'problems', origin: 'Ours', licence: 'MIT', contaminated: false },
    { corpus: 'public.jsonl', origin: null, licence: null, contaminated: true },
  ]);
});

describeWithVox('a humaneval-vox corpus', () => {
  it('has each disagreement of manifest, spec and files named, and its twin', async () => {
    const files = humanEvalVox();
    const edit = (name, change) => (files[`vox/${name}`] = change(files[`vox/${name}`]));
    edit(
      'manifest.v1.yaml',
      (text) =>
        `# 2 fixtures, 44 held-out.\ncorpus:\n  count_current: 2\n  held_out_current: 0\n${text}`,
    );
    edit('problems/002-triple.spec.toml', (text) => text.replace('false', 'true'));
    for (const name of ['reference', 'tests'])
      edit(`problems/002-triple/${name}.vox`, (text) =>
        text.replace(/.*\n/, '').replace('3 *', '2 *').replace('21', '14'),
      );
    const bench = corpusBench(
      files,
      { refuse_duplicates: 'renamed' },
      { problems: 'vox', languages: ['vox'] },
    );
    expect((await bench.faults()).split('\n')).toEqual(
      [
        /002-triple\/reference.vox:1: is, but for names, .*001-double\/reference.vox.*held-out problem "002"/,
        /002-triple.spec.toml:6: must say .*manifest.v1.yaml:17 holds "002" out/,
        /002-triple\/reference.vox:1: must say/,
        /002-triple\/tests.vox:1: must say/,
        /manifest.v1.yaml:4: counts 0 held out, and the list has 1/,
        /manifest.v1.yaml:1: counts 44 held out/,
        /corpus_integrity_failed/,
      ].map((line) => expect.stringMatching(line)),
    );
  });
});
