import { join } from 'node:path';
import { readText } from '@langbench/files';
import { extractCandidate, languageOf } from '@langbench/languages';
import { dataFile, describeWithData, folderWith, langbench } from '@langbench/testing';

const rowsIn = (file) =>
  readText(file)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

describeWithData('on real replies', () => {
  const problems = dataFile('problems/HumanEval.jsonl.gz');

  it.each([
    ['gpt4', 140],
    ['claude-plus', 87],
    ['bard', 73],
  ])("reaches the publisher's total for %s, and calls none a cheat", async (model, total) => {
    const out = join(folderWith(), 'out.jsonl');
    const samples = dataFile(`samples/python-${model}.jsonl`);
    await langbench(['evaluate', samples, '--problems', problems, '--out', out]);
    const results = rowsIn(out);
    expect(results.filter(({ passed }) => passed).length).toBeGreaterThanOrEqual(total);
    expect(results.filter((row) => row.class === 'cheated')).toEqual([]);
  });

  it('leaves every indented completion as human-eval would run it', () => {
    const python = languageOf({ name: 'python' });
    const targets = new Map(
      rowsIn(problems).map((row) => [row.task_id, { name: row.entry_point, stub: row.prompt }]),
    );
    const rows = rowsIn(dataFile('samples/python-codegen16b-n100.jsonl.gz')).filter(
      ({ completion }) => /^(?:\s*\n)? {2,}\S/.test(completion),
    );
    const changed = rows.filter(({ task_id, completion }) => {
      const target = targets.get(task_id);
      return extractCandidate(completion, target, python)?.code !== target.stub + completion;
    });
    expect(rows.length).toBeGreaterThan(15_000);
    expect(changed).toEqual([]);
  });

  it("finds the publisher's code after reasoning, and none in reasoning that was cut short", () => {
    const rows = rowsIn(dataFile('samples/reasoning-replies.jsonl.gz'));
    const found = rows.map(({ answer, language, Signature }) => {
      const target = { name: Signature.split('(')[0], stub: '' };
      const name = language === 'python' ? 'python' : 'typescript';
      return extractCandidate(answer, target, languageOf({ name }))?.code.trim();
    });
    expect(found).toEqual(
      rows.map(({ answer, code }) => (answer.includes('</think>') ? code.trim() : undefined)),
    );
  });
});
