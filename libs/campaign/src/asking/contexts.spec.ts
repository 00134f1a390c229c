import { HeldOutIndex, loadProblems } from '@langbench/corpus';
import { filesUnder, packageFile, readText, readYaml } from '@langbench/files';
import { languageOf } from '@langbench/languages';
import { Condition, Preregistration, sha256 } from '@langbench/records';
import { contextsFor } from '@langbench/sampling';
import {
  alwaysDoubles,
  describeWithVox,
  folderWith,
  readingsOf,
  scalingProblem,
  scriptedBench,
  withVerifier,
} from '@langbench/testing';

process.env.XDG_CONFIG_HOME = folderWith();

const languages = ['python', 'vox', 'typescript', 'rust'].map((name) => languageOf({ name }));
const shipped = contextsFor(languages, Condition.options, {});

const typeOf = (value) =>
  Array.isArray(value) ? { list: typeOf(value[0]) } : typeof value === 'string' ? 'str' : 'int';
const WORKED = [
  ['count_even', [[1, 2, 4]], 2],
  ['position_of', [['a', 'b', 'b'], 'b'], 1],
  ['initials', ['oak  elm'], ['O', 'E']],
];

/** A block is one of the worked examples, or ends by saying what its function gives. */
function taskOf(code) {
  const [, name, value] = /(\w+)\(\) is (\[.*\])$/m.exec(code) ?? [];
  const [called, args, returns] = name
    ? [name, [], JSON.parse(value)]
    : WORKED.find(([one]) => code.includes(one));
  const parameters = args.map((arg, at) => ({ name: `p${at}`, type: typeOf(arg) }));
  const signature = { name: called, parameters, returns: typeOf(returns) };
  return { code, oracle: { style: 'cases', signature, cases: [{ args, returns }] } };
}

async function expectBlocksTrue(name) {
  const { text } = shipped.find(
    ({ language, condition }) => language.name === name && condition === 'C3',
  );
  const tasks = [...text.matchAll(/^```\w+\n([^]*?)^```/gm)].map(([, code]) => taskOf(code));
  expect(tasks.length).toBeGreaterThan(6);
  const verdicts = await withVerifier(name, {}, (verifier, venue) => verifier.verify(venue, tasks));
  expect(verdicts.filter((verdict) => verdict.class !== 'pass')).toEqual([]);
}

describe('the contexts that come with langbench', () => {
  it('give Vox every condition, and the others C0 and a C3 of matched size', () => {
    expect(shipped.map(({ language, condition }) => `${language.name} ${condition}`).join()).toBe(
      'python C0,python C3,vox C0,vox C1,vox C2,vox C3,typescript C0,typescript C3,rust C0,rust C3',
    );
    const [c0, c1, c2, c3] = shipped.slice(2, 6).map(({ text }) => text);
    expect([c0, c2.startsWith(c1), c3.startsWith(c2)]).toEqual(['', true, true]);
  });

  it.each(['python', 'typescript', 'rust'])('show %s that does what they say', expectBlocksTrue);

  it('show no held-out problem', async () => {
    const { leakage } = readYaml(
      packageFile('contracts/eval/preregistration.v1.yaml'),
      Preregistration,
    );
    const index = new HeldOutIndex(loadProblems([packageFile('fixtures/problems')]), leakage);
    for (const file of filesUnder(packageFile('fixtures/contexts')))
      expect(await index.leaksIn([readText(file)])).toEqual([]);
  });
});

describeWithVox("Vox's contexts", () => {
  it('show Vox that does what they say', () => expectBlocksTrue('vox'));

  it('give a grammar whose forms the compiler accepts', async () => {
    const body = 'fn f(n: int) to int {\n    return n\n}';
    const decorators = readText(packageFile('fixtures/contexts/vox/grammar.md'))
      .match(/"@(?!table)[^"]*"/g)
      .map((quoted) => quoted.slice(1, -1).replace(/\($/, '(n > 0)').replace(/tool$/, 'tool "f"'));
    const page = 'component Page() {\n    state n: int = 0\n    view: text() { "hi" }\n}';
    const sources = [
      ...decorators.map((decorator) => `${decorator}\n${body}`),
      '@table type Row {\n    a: Option[int]\n    b: list[str]\n}',
      'import std.fs',
      `${page}\nroutes {\n    "/" to Page\n}`,
      'actor Echo {\n    on say(text: str) to str {\n        return text\n    }\n}',
      'fn f(n: int) to Result[bool] {\n    let m = match n {\n        1 => "a"\n        _ => "b"\n    }\n    return Ok(not (m is "a") or -n isnt 2)\n}',
    ];
    const readings = await readingsOf('vox', sources);
    expect(sources.filter((_, at) => !readings[at].accepted)).toEqual([]);
  });
});

describe("a workspace's own context", () => {
  const given = (files, parts) => {
    const folder = folderWith(files);
    return Object.fromEntries(
      Object.entries(parts).map(([part, name]) => [part, [`${folder}/${name}`]]),
    );
  };

  it("may be the Rust source of Vox's compact grammar, and a file of code", () => {
    const files = {
      'g.rs': 'p.push_str("fn \\"a\\"\\n");\np.push_str(\n  "b \\\n   c");',
      'e.vox': 'fn f() {}',
    };
    const vox = given(files, { grammar: 'g.rs', examples: 'e.vox' });
    expect(contextsFor([languages[1]], ['C2'], { vox })[0].text).toBe(
      '# Vox grammar\n\nfn "a"\nb c\n\n# Vox examples\n\n```vox\nfn f() {}\n```',
    );
  });

  it("cuts the others' to its size, between blocks, and is refused if theirs fall short", () => {
    const withReference = (size) =>
      contextsFor(languages, ['C3'], { vox: given({ r: 'r'.repeat(size) }, { reference: 'r' }) });
    const [python, vox] = withReference(100).map(({ text }) => text);
    expect(python.length / vox.length).toBeGreaterThan(0.8);
    expect(python.length).toBeLessThanOrEqual(vox.length);
    expect(python.match(/^```/gm).length % 2).toBe(0);
    expect(() => withReference(9000)).toThrow('as contexts.python.reference');
  });

  it('comes before the problem, and is recorded by its hash however the file is saved', async () => {
    const bench = await scriptedBench(alwaysDoubles, {
      conditions: ['c0', 'C3'],
      contexts: { Python: { reference: 'notes.md' } },
      files: { 'notes.md': 'One.\nTwo.' },
    });
    const { arms, said, run_id } = await bench.published();
    const context = '# Python reference\n\nOne.\nTwo.';
    expect(bench.requests.at(-1).body.messages[0].content).toMatch(`${context}\n\nWrite one`);
    expect(arms.map(({ context_hash }) => context_hash)).toEqual([sha256(''), sha256(context)]);
    expect(arms[0].prompt_template_hash).toBe(arms[1].prompt_template_hash);
    expect(said).toMatch(/C0 pass@1 +C3 pass@1/);
    bench.edit({ 'notes.md': '\uFEFFOne.\r\nTwo.\r\n' });
    expect((await bench.published()).run_id).toBe(run_id);
  });

  const statement =
    'Each crate of lemons is weighed on the quay, and the customs officer charges twice its weight in pence.';
  const secret = scalingProblem('lemons', 2, { statement, training_eligible: false });
  secret['problems/lemons/reference.py'] += '# training_eligible: false\n';
  it.each([
    [{ contexts: { python: { reference: 'absent.md' } } }, 'absent.md: cannot be read'],
    [{ contexts: { python: { reference: 'blank.md' } } }, 'blank.md: holds no text'],
    [{ contexts: { pyton: {} } }, '"pyton" is not among the languages'],
    [{ conditions: ['C1'] }, 'C1 needs a language with a grammar'],
    [
      { contexts: { python: { reference: 'leak.md' } } },
      'leak.md:2: holds 100% of the statement of held-out problem "lemons"',
    ],
  ])('with %j is refused', async (fields, message) => {
    const files = { ...secret, 'blank.md': '\n', 'leak.md': `Example:\n${statement}` };
    const bench = await scriptedBench(alwaysDoubles, { conditions: ['C3'], files, ...fields });
    await expect(bench.run()).rejects.toThrow(message);
    expect(bench.requests).toEqual([]);
  });
});
