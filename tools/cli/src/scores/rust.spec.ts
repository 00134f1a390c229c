import { join } from 'node:path';
import { readJsonLines } from '@langbench/files';
import { dataFile, describeWithData, folderWith, jsonLines, langbench } from '@langbench/testing';
import { z } from 'zod';

it('says how to get Rust when it is missing', async () => {
  const tests = '}\nfn main() { let candidate = one; assert_eq!(candidate(), 1); }';
  const cwd = folderWith({
    'p.jsonl': jsonLines([{ name: 'one', language: 'rs', prompt: 'fn one() -> u8 {\n', tests }]),
    's.jsonl': jsonLines([{ task_id: 'one', solution: 'fn one() -> u8 { 1 }' }]),
  });
  const env = { RUSTC_BIN: join(cwd, 'rustc') };
  const result = await langbench(['evaluate', 's.jsonl', '--problems', 'p.jsonl'], { cwd, env });
  expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('rustup.rs') });
});

describeWithData("on GPT-4's Rust", () => {
  const IN_PEER_WORDS = {
    pass: 'passed',
    parse_error: 'compile error',
    check_error: 'compile error',
  };

  it('agrees with plain rustc on every row, and calls none a cheat', async () => {
    const out = join(folderWith(), 'out.jsonl');
    const problems = dataFile('problems/multipl-e-humaneval-rs.jsonl');
    await langbench([
      'evaluate',
      dataFile('samples/rust-gpt4.jsonl'),
      '--problems',
      problems,
      '--out',
      out,
    ]);
    const rows = readJsonLines(out, z.any()).map(({ value }) => value);
    expect(rows).toHaveLength(156);
    expect(
      rows.filter(
        (row) =>
          (IN_PEER_WORDS[row.class] ?? 'failed') !== row.peer_result || row.class === 'cheated',
      ),
    ).toEqual([]);
  });
});
