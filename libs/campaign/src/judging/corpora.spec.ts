import {
  alwaysDoubles,
  benchFiles,
  benchIn,
  describeWithVox,
  folderWith,
  HUMAN_EVAL,
  humanEvalVox,
  jsonLines,
  multiplE,
  scriptedProvider,
} from '@langbench/testing';

process.env.XDG_CONFIG_HOME = folderWith();

/** Doubles, in whichever language the prompt asks for. */
function doubles(request) {
  const stub = /^(function|fn) .*\{$/m.exec(request.messages[0].content)?.[0];
  return stub ? { text: `\`\`\`\n${stub}\n    return 2 * n\n}\n\`\`\`` } : alwaysDoubles(request);
}

async function benchOn(files, fields) {
  const { baseUrl } = await scriptedProvider(doubles);
  return benchIn({ ...benchFiles(baseUrl, fields), ...files });
}

const PASSES =
  "SELECT arm_id, tier, contaminated, count(*), sum(class = 'pass') FROM sample GROUP BY 1, 2, 3";

describe("a campaign on other people's corpora", () => {
  it('gives each language its own problems, and scores a public set apart from ours', async () => {
    const files = {
      'he.jsonl': jsonLines(HUMAN_EVAL),
      'ts.jsonl': jsonLines(multiplE('ts')),
      'py.jsonl': jsonLines(multiplE('py')),
    };
    const both = await benchOn(files, {
      problems: ['ts.jsonl', 'py.jsonl'],
      languages: ['python', 'typescript'],
    });
    await both.run();
    expect(both.query(PASSES)).toEqual([
      ['scripted.python.C0', 'T1', 1, 6, 3],
      ['scripted.typescript.C0', 'T1', 1, 6, 3],
    ]);

    const mixed = await benchOn(files, { problems: ['problems', 'he.jsonl'] });
    expect(await mixed.run()).toMatch(/python +T3 +50\.0%.*\n.*python +T1 contaminated +50\.0%/);
  });

  it.each([
    [{ problems: ['he.jsonl', 'he.jsonl'] }, 'he.jsonl:1: problem "Own/double" appears twice'],
    [
      { problems: 'he.jsonl', languages: ['typescript'] },
      'TypeScript is among the languages, and no problem is in it',
    ],
    [{ languages: [{ name: 'python', version: '2.7' }] }, 'infra_error: Python is pinned at 2.7'],
    [
      { languages: [{ name: 'python', version: 3.1 }] },
      'languages.0.version: expected a version in quotes',
    ],
  ])('with %j is refused', async (fields, message) => {
    await expect(
      (await benchOn({ 'he.jsonl': jsonLines(HUMAN_EVAL) }, fields)).run(),
    ).rejects.toThrow(message);
  });
});

describeWithVox('a campaign on humaneval-vox', () => {
  it('checks its references, probes its files and scores it', async () => {
    const bench = await benchOn(humanEvalVox(), {
      problems: 'vox/manifest.v1.yaml',
      languages: ['vox'],
    });
    expect(await bench.run()).toMatch(/from 4 probes[^]*2 references/);
    expect(bench.query(PASSES)).toEqual([['scripted.vox.C0', 'T1', 1, 6, 3]]);
  });
});
