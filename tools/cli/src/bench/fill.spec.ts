import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { benchFiles, folderWith, langbench } from '@langbench/testing';

const HEAD = `# A note.
tier: T3
topic: text
difficulty:   easy
added_at: 2020-03-05
training_eligible: true
signature: 'echo(word: str, times: int) -> list[str]'
statement: Repeat it.
`;

async function fill(cases, { files, flags = [], ending = '\n' } = {}) {
  const cwd = folderWith({
    'echo/problem.yaml': (HEAD + cases).replaceAll('\n', ending),
    'echo/reference.py': 'def echo(word, times):\n    return [word] * times\n',
    ...files,
  });
  const { exitCode, all } = await langbench(['fill', 'echo', ...flags], { cwd, all: true });
  return { exitCode, all, text: readFileSync(join(cwd, 'echo/problem.yaml'), 'utf8') };
}

describe('langbench fill', () => {
  it("takes an id of the bench's for a folder", async () => {
    const cwd = folderWith(benchFiles('http://127.0.0.1:1/v1'));
    expect((await langbench(['fill', 'triple'], { cwd, all: true })).all).toContain(
      'problems/triple/problem.yaml: wrote 0 values',
    );
  });

  it.each(['\n', '\r\n'])(
    'writes what is missing, and keeps comments, layout and %j',
    async (ending) => {
      const { text } = await fill(
        String.raw`examples: [{args: [a, 1]}, {args: [b, 1], returns: [ "b" ]}]
cases:
  - { args: ["it's", 2] } # Flow.
  - args: ["a\nb", 1] # Block.

  - args:
      - c
      - 0 # None.
  - returns:
    args: [d, 1]
  - args: [e, 0]`,
        { ending },
      );
      const filled = String.raw`examples: [{args: [a, 1], returns: ['a']}, {args: [b, 1], returns: [ "b" ]}]
cases:
  - { args: ["it's", 2], returns: ['it''s', 'it''s'] } # Flow.
  - args: ["a\nb", 1] # Block.
    returns: ["a\nb"]

  - args:
      - c
      - 0 # None.
    returns: []
  - returns: ['d']
    args: [d, 1]
  - args: [e, 0]
    returns: []`;
      expect(text).toBe((HEAD + filled).replaceAll('\n', ending));
    },
  );

  it('writes nothing when the references disagree', async () => {
    const cases = 'cases:\n  - { args: [a, 1] }\n  - { args: [a, -1] }\n';
    const files = {
      'echo/reference.ts':
        'function echo(word: string, times: number): string[] { return Array(Math.abs(times)).fill(word); }',
    };
    expect(await fill(cases, { files })).toEqual({
      exitCode: 1,
      all: expect.stringContaining(
        "echo/problem.yaml:11: the references disagree: reference.py returns [], reference.ts returns ['a']",
      ),
      text: HEAD + cases,
    });
  });

  it('names every reference that fails', async () => {
    const files = { 'echo/reference.py': 'def echo(', 'echo/reference.ts': 'function echo(' };
    expect(await fill('cases: [{ args: [a, 1] }]', { files })).toMatchObject({
      exitCode: 1,
      all: expect.stringMatching(/reference.py: parse_error.*\n.*reference.ts: parse_error/),
    });
  });

  it('replaces a written value only when told to', async () => {
    const cases = 'cases:\n  - { args: [a, 1], returns: [b] }\n';
    expect(await fill(cases)).toMatchObject({ exitCode: 1, text: HEAD + cases });
    expect((await fill(cases, { flags: ['--overwrite'] })).text).toContain("returns: ['a'] }");
  });

  it.each([
    ['[a, b]', 'return []', 2, 'problem.yaml:10: times must be int'],
    ['[a, 1]', 'return word', 1, 'reference.py: the result must be list[str], not "a"'],
    ['[a, 1]', 'return 1 / 0', 1, 'reference.py: runtime_error: ZeroDivisionError'],
  ])('refuses %s with `%s`', async (args, body, exitCode, message) => {
    const files = { 'echo/reference.py': `def echo(word, times): ${body}` };
    expect(await fill(`cases:\n  - args: ${args}`, { files })).toMatchObject({
      exitCode,
      all: expect.stringContaining(message),
    });
  });
});
