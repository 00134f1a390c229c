import { packageFile, readText } from '@langbench/files';
import { digestOf } from '@langbench/records';
import { alwaysDoubles, folderWith, scalingProblem, scriptedBench } from '@langbench/testing';
import { parse, stringify } from 'yaml';

Object.assign(process.env, {
  XDG_CONFIG_HOME: folderWith(),
  OPENROUTER_API_KEY: 'sk-for-the-loopback',
});

const listed = (id, created, fields) => ({
  id,
  created,
  knowledge_cutoff: null,
  supported_parameters: ['max_tokens', 'temperature', 'top_p', 'seed'],
  pricing: { prompt: '0.000003', completion: '0.000015' },
  ...fields,
});
const catalogue = () => [
  listed('anthropic/claude-sonnet-4.5', 1, { knowledge_cutoff: '2025-01-31' }),
  listed('anthropic/claude-sonnet-4.6', 2),
  listed('openai/gpt-5.4', 2, {
    knowledge_cutoff: '2025-06-30',
    supported_parameters: ['seed'],
    pricing: { prompt: '0.000001', completion: '0.000002', overrides: [{ prompt: '0.000004' }] },
  }),
  listed('openai/gpt-5.4-mini', 3),
  listed('google/gemini-3-pro', 2),
  listed('openrouter/auto', 4, { pricing: { prompt: '-1', completion: '-1' } }),
];

async function benchWith({ rules, data = catalogue(), files, ...options }) {
  const panel = rules && { 'panel.yaml': stringify({ schema_version: 1, rules }) };
  const text = options.panel ? readText(options.panel) : { ...panel, ...files }['panel.yaml'];
  return scriptedBench(alwaysDoubles, {
    plan: text && { design: { panel: digestOf(parse(text)) } },
    models: [],
    panel: 'panel.yaml',
    maxSpendUsd: 1,
    pages: { '/v1/models': { data } },
    files: { ...panel, ...files },
    ...options,
  });
}
const modelsIn = ({ arms }) => arms.map(({ model_identity }) => model_identity.model);

describe('the panel', () => {
  it('is resolved once for a campaign, and again for the next', async () => {
    const data = catalogue();
    const bench = await benchWith({ data, panel: packageFile('contracts/eval/llm-panel.v1.yaml') });
    const first = await bench.published();
    expect(modelsIn(first)).toEqual([
      'anthropic/claude-sonnet-4.6',
      'openai/gpt-5.4',
      'google/gemini-3-pro',
    ]);
    data.push(listed('openai/gpt-6', 9));
    expect((await bench.published()).run_id).toBe(first.run_id);
    bench.configure({ sampling: { n: 4 } });
    expect(modelsIn(await bench.published())).toContain('openai/gpt-6');
  });

  it("holds OpenRouter to the catalogue's highest prices and to the settings, and reports those refused", async () => {
    const bench = await benchWith({ rules: [{ id: 'gpt', newest: 'openai/gpt-5.4' }] });
    expect(await bench.run()).toContain('gpt refuses temperature and top_p');
    expect(bench.requests[0].body.provider).toEqual({
      allow_fallbacks: false,
      require_parameters: true,
      max_price: { prompt: 4, completion: 2, request: 0 },
    });
  });

  it("may be Vox's own file, whose unpinned member needs an entry in bench.yaml", async () => {
    const members = [
      { id: 'mens-current', role: 'project-owned', notes: 'ours' },
      { id: 'claude-sonnet', version_pinned: 'claude-sonnet-4-6' },
      { id: 'gpt-frontier', version_pinned: 'gpt-5.4', openrouter_model: 'openai/gpt-5.4-mini' },
    ];
    const files = { 'panel.yaml': stringify({ schema_version: 1, panel: { id: 'p' }, members }) };
    const bench = await benchWith({ files });
    const run = await bench.published();
    expect(modelsIn(run)).toEqual(['anthropic/claude-sonnet-4.6', 'openai/gpt-5.4-mini']);
    expect(run.report.not_run).toMatchObject([{ model: 'mens-current' }]);
    bench.configure({ models: [{ id: 'mens-current' }] });
    expect((await bench.published()).report).toMatchObject({ not_run: [], arms: { length: 3 } });
  });

  it.each([
    [
      { rules: [{ id: 'x', newest: 'meta/.*' }] },
      'panel.yaml:3: no model in the catalogue fits "x"',
    ],
    [
      { rules: [{ id: 'x', newest: '(' }] },
      'panel.yaml:4: rules.0.newest: is not a regular expression',
    ],
    [{ rules: [{ id: 'x', newest: '.*' }] }, 'model x: its prices are unknown'],
    [{ rules: [{ id: 'x', newest: 'google/.*' }], maxSpendUsd: undefined }, 'needs maxSpendUsd'],
    [
      { rules: [{ id: 'x', newest: '.*' }], pages: {} },
      'the catalogue cannot be read: it answered 404',
    ],
    [{ panel: undefined }, 'models: needs at least one, or a panel'],
  ])('with %j is refused before any model is asked', async (options, message) => {
    const bench = await benchWith(options);
    await expect(bench.run()).rejects.toThrow(message);
    expect(bench.requests).toEqual([]);
  });
});

it("finds each model's fresh problems from its declared cutoff, or else its release, or leaves them unknown", async () => {
  const released = { date: '2020-01-01', source: 'an announcement' };
  const bench = await benchWith({
    models: [
      { id: 'declared', catalogueId: 'openai/gpt-5.4', released },
      { id: 'released', released },
      { id: 'unknown' },
    ],
    rules: [{ id: 'dated', newest: 'anthropic/.*', needs_cutoff: true }],
    files: {
      ...scalingProblem('double', 2, { added_at: '2025-06-30' }),
      ...scalingProblem('triple', 3, { added_at: '2025-07-01' }),
    },
  });
  const { arms } = await bench.published();
  expect(
    arms.map(({ cutoff, samples }) => [cutoff?.date, samples[0].fresh, samples[3].fresh]),
  ).toEqual([
    ['2025-06-30', false, true],
    ['2020-01-01', true, true],
    [undefined, null, null],
    ['2025-01-31', true, true],
  ]);
});
