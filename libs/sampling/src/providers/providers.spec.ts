import { spawn, spawnSync } from 'node:child_process';
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@langbench/records';
import {
  askModels as ask,
  DEAR,
  fileWith,
  folderWith,
  scriptedProvider,
  TEST_KEY as KEY,
} from '@langbench/testing';

const PROVIDERS = ['openai-compatible', 'openrouter', 'anthropic', 'ollama'];
const fine = () => ({ text: 'a fine reply' });

describe.each(PROVIDERS)('%s', (provider) => {
  it('records the reply without its reasoning, what was measured, and what was sent', async () => {
    const server = await scriptedProvider(() => ({ ...fine(), model: 'm-1-2026-03-05' }));
    const [{ reply, sent }] = await ask(server, { provider, pricing: DEAR }, { maxSpendUsd: 1 });
    expect(reply).toEqual({
      text: 'a fine reply',
      truncated: false,
      snapshot: 'm-1-2026-03-05',
      date: expect.stringMatching(/^\d{4}-/),
      input_tokens: 11,
      output_tokens: 7,
      latency_ms: expect.any(Number),
      cost_usd: 0.07,
      attempts: 1,
    });
    const { messages, ...body } = server.requests[0].body;
    const settings = body.options ?? body;
    expect(messages).toEqual([{ role: 'user', content: 'a prompt' }]);
    expect(settings).toMatchObject({ temperature: 0.5, top_p: 1 });
    expect(settings.max_tokens ?? settings.num_predict).toBe(100);
    expect('seed' in settings).toBe(provider !== 'anthropic');
    delete settings.seed;
    expect(sent).toEqual(body);
  });

  it.each([
    [{ status: 429, message: 'slow down' }],
    [{ status: 529, message: 'overloaded' }],
    [{ status: 200, message: 'an error in a 200', code: 502 }],
    [{ fault: 'reset' }],
    [{ fault: 'cut', text: 'half a reply' }],
    [{ fault: 'error', text: 'half a reply', message: 'overloaded' }],
    [{ fault: 'stall', text: 'half a reply' }],
  ])('gets through %j', async (fault) => {
    const server = await scriptedProvider((_, count) => (count === 1 ? fault : fine()));
    const timeoutSeconds = fault.fault === 'stall' ? 1 : 60;
    const [{ reply }] = await ask(server, { provider, timeoutSeconds });
    expect(reply.text).toBe('a fine reply');
    expect(reply.attempts).toBeGreaterThan(1);
  });

  it.each([
    [{ status: 500, message: 'on fire' }, { error: expect.stringContaining('on fire') }, 3],
    [{ status: 400, message: 'too long' }, { error: expect.stringContaining('too long') }, 1],
    [{ finish: 'length', tokens: 40 }, { error: expect.stringContaining('context ran out') }, 1],
    [{ finish: 'length', tokens: 97 }, { reply: { truncated: true } }, 1],
    [{ text: `it is ${KEY}` }, { reply: { text: 'it is [key]' } }, 1],
  ])('takes %j for what it is', async (answer, expected, requests) => {
    const server = await scriptedProvider(() => answer);
    expect(await ask(server, { provider, retries: 2 })).toMatchObject([expected]);
    expect(server.requests).toHaveLength(requests);
  });

  it.each([
    [{ status: 401, message: `bad key ${KEY}` }, 'bad key [key]'],
    [{ status: 402, message: 'no credit' }, 'no credit'],
    [{ status: 429, message: 'enforced_spend_limit_reached' }, 'spend_limit'],
    [{ status: 429, message: 'later', headers: { 'retry-after': '86400' } }, 'a wait of 86400 s'],
    [{ status: 400, message: '`temperature` is not supported' }, "add it to the model's refuses"],
    [{ status: 400, message: 'max_tokens: 100 > 64' }, 'Preregister a max_tokens'],
    [{ status: 307, message: 'moved', headers: { location: '/elsewhere' } }, '307'],
    [{ model: 'm-1-mini' }, 'answered as "m-1-mini"'],
  ])('stops at %j, which every request would meet', async (answer, message) => {
    const server = await scriptedProvider(() => answer);
    await expect(ask(server, { provider, concurrency: 1 }, { n: 3 })).rejects.toThrow(message);
    expect(server.requests).toHaveLength(1);
  });

  it('is sent its own key, and no credential that lies in the environment', async () => {
    for (const vendor of ['OPENAI', 'ANTHROPIC', 'OLLAMA']) {
      process.env[`${vendor}_API_KEY`] = process.env[`${vendor}_AUTH_TOKEN`] = 'other';
      process.env[`${vendor}_CUSTOM_HEADERS`] = 'x-key: other';
    }
    const server = await scriptedProvider(fine);
    await ask(server, { provider });
    expect(JSON.stringify(server.requests)).toContain(KEY);
    expect(JSON.stringify(server.requests)).not.toContain('other');
  });

  it('is not sent a setting that it is said to refuse', async () => {
    const server = await scriptedProvider(fine);
    await ask(server, { provider, refuses: ['temperature'] });
    expect(JSON.stringify(server.requests)).not.toContain('temperature');
  });
});

describe('a reply over chat completions', () => {
  const choice = { message: { content: 'whole' }, finish_reason: 'stop' };
  it.each([
    [
      { status: 200, whole: { choices: [choice] } },
      { reply: { text: 'whole', output_tokens: null, cost_usd: null } },
    ],
    [
      { status: 200, whole: { choices: [{ ...choice, error: { message: 'lost' } }] } },
      { error: 'lost' },
    ],
    [{ text: 'half', finish: 'error' }, { error: 'the reply broke off before its end' }],
    [{ text: 'half', finish: 'content_filter' }, { error: expect.stringContaining('filter') }],
    [{ model: '/models/private/m-1.gguf' }, { reply: { snapshot: 'm-1.gguf' } }],
    [{ cost: { total: 1 } }, { reply: { cost_usd: 0 } }],
    [
      {
        status: 200,
        whole: {
          choices: [choice],
          usage: { prompt_tokens: 5, completion_tokens: 1, total_tokens: 45 },
        },
      },
      { reply: { output_tokens: 40 } },
    ],
    [{ cost: 0.25 }, { reply: { cost_usd: 0.25 } }],
  ])('of %j is recorded as what it is', async (answer, expected) => {
    expect(await ask(await scriptedProvider(() => answer), { retries: 0 })).toMatchObject([
      expected,
    ]);
  });
});

describe('a server that holds a base and an adapter', () => {
  const folder = folderWith({
    'a/tuned.gguf': 'ours',
    'b/tuned.gguf': 'another',
    'copy.gguf': 'ours',
  });
  const tuned = { base: 'm0', adapter: join(folder, 'a/tuned.gguf') };
  const marked = `${sha256('ours').slice(0, 12)}.gguf`;
  const llamaCpp = (...paths) => ({
    '/v1/models': { data: [{ id: 'm-1', owned_by: 'llamacpp' }] },
    '/lora-adapters': paths.map((path, id) => ({ id, path, scale: 1 })),
  });
  const vllm = {
    '/v1/models': {
      data: [
        { id: 'm-1', owned_by: 'vllm' },
        { id: 'lora', parent: 'm-1' },
      ],
    },
  };
  const scalesOf = ({ sent }) => sent.lora.map(({ scale }) => scale);

  it.each([
    ['the digest in its name', ['tuned.gguf', `models/${marked}`]],
    ['content', [join(folder, 'b/tuned.gguf'), join(folder, 'copy.gguf')]],
  ])("gives llama.cpp's base no adapter, and the tuned model its own, by %s", async (_, paths) => {
    const answers = await ask(await scriptedProvider(fine, llamaCpp(...paths)), [{}, tuned]);
    expect(answers.map(scalesOf)).toEqual([
      [0, 0],
      [0, 1],
    ]);
    expect(answers[0].sent).toMatchObject({ top_k: 0, min_p: 0 });
  });

  const withPs = spawnSync('ps').error ? it.skip : it;
  withPs('refuses an adapter that was written after llama.cpp loaded it', async () => {
    const adapter = fileWith('ours', 'adapter.gguf');
    const args = ['-e', 'setTimeout(() => {}, 60_000)', '--', '--lora', adapter];
    const running = spawn(process.execPath, args, { argv0: 'llama-server' });
    try {
      const server = await scriptedProvider(fine, llamaCpp(adapter));
      expect(await ask(server, [{}, { ...tuned, adapter }])).toHaveLength(2);
      utimesSync(adapter, new Date(), new Date(Date.now() + 10_000));
      await expect(ask(server, [{}, { ...tuned, adapter }])).rejects.toThrow(
        'was written after the server loaded it',
      );
    } finally {
      running.kill();
    }
  });

  it('does not take a server that is still loading for one with no adapters', async () => {
    const pages = llamaCpp('tuned.gguf');
    const states = [
      [200, pages['/v1/models']],
      [503, {}],
    ];
    const server = await scriptedProvider(fine, { ...pages, '/v1/models': () => states.pop() });
    expect(scalesOf((await ask(server, {}))[0])).toEqual([0]);
  });

  it('asks vLLM for each by its name', async () => {
    const answers = await ask(await scriptedProvider(fine, vllm), [
      {},
      { ...tuned, model: 'lora' },
    ]);
    expect(answers.map(({ reply }) => reply.snapshot)).toEqual(['m-1', 'lora']);
  });

  it.each([
    [llamaCpp(), [{}, tuned], /0 of the server's adapters are known to be .*tuned.gguf/],
    [
      llamaCpp('b/tuned.gguf'),
      [{}, tuned],
      `b/tuned.gguf. Start it again with --lora ${tuned.adapter}`,
    ],
    [llamaCpp('/elsewhere/a/tuned.gguf'), [{}, tuned], `a copy named ${marked}`],
    [llamaCpp(marked, tuned.adapter), [{}, tuned], "2 of the server's adapters"],
    [vllm, [{}, tuned], 'Serve it under its own name'],
    [vllm, [{ model: 'lora' }], 'is an adapter of m-1'],
  ])('is refused where a model would get other weights (%#)', async (pages, models, message) => {
    await expect(ask(await scriptedProvider(fine, pages), models)).rejects.toThrow(message);
  });

  it("names the token limit as OpenAI's reasoning models need", async () => {
    const pages = { '/v1/models': { data: [{ id: 'm-1', owned_by: 'system' }] } };
    const [{ sent }] = await ask(await scriptedProvider(fine, pages), {});
    expect([sent.max_completion_tokens, sent.max_tokens]).toEqual([100, undefined]);
  });
});
