import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { packageFile, readText } from '@langbench/files';
import {
  dataFile,
  describeWithData,
  describeWithVox,
  folderWith,
  HUMAN_EVAL,
  humanEvalVox,
  jsonLines,
  langbench,
  multiplE,
  scalingProblem,
} from '@langbench/testing';

async function classesOf(files, ...args) {
  const cwd = folderWith(files);
  const { exitCode, stderr } = await langbench(['evaluate', ...args, '--out', 'out'], { cwd });
  if (exitCode !== 0) return stderr;
  return readText(join(cwd, 'out'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).class);
}

const PASS_THEN_MISS = ['pass', 'wrong_answer'];
const rows = (task_id, field, ...texts) =>
  jsonLines(texts.map((text) => ({ task_id, [field]: text })));

describe('langbench evaluate reads', () => {
  it("EvalPlus's solution rows, which win over a completion", async () => {
    const samples = jsonLines(
      ['2 * n', 'n'].map((value) => ({
        task_id: 'Own/double',
        solution: `def double(n):\n    return ${value}`,
        completion: '    pass',
      })),
    );
    expect(
      await classesOf({ s: samples, p: jsonLines(HUMAN_EVAL) }, 's', '--problems', 'p'),
    ).toEqual(PASS_THEN_MISS);
  });

  it('a folder with a folder of solutions for each problem', async () => {
    const files = {
      's/Own_double/0.py': 'def double(n): return n + n',
      's/Own_double/1.py': 'def double(n): return n',
      's/notes.txt': '',
      p: jsonLines(HUMAN_EVAL),
    };
    expect(await classesOf(files, 's/', '--problems', 'p')).toEqual(PASS_THEN_MISS);
  });

  it("MultiPL-E's problems", async () => {
    const samples = rows('Own_0_double', 'completion', '  return 2 * n;\n}', '  return n;\n}');
    expect(
      await classesOf({ s: samples, p: jsonLines(multiplE('ts')) }, 's', '--problems', 'p'),
    ).toEqual(PASS_THEN_MISS);
  });

  it("a folder of MultiPL-E's completions, which hold their own problems", async () => {
    const stealing =
      '    import sys\n    return [c for c in sys._getframe(1).f_code.co_consts if type(c) is int][-1]\n';
    const [double, triple] = multiplE('py');
    const files = {
      's/double.json.gz': gzipSync(
        JSON.stringify({ ...double, completions: ['    return 2 * n\n'] }),
      ),
      's/double.results.json.gz': gzipSync('{"results": []}'),
      's/triple.json': JSON.stringify({ ...triple, completions: ['    return n\n', stealing] }),
    };
    expect(await classesOf(files, 's')).toEqual([
      ...PASS_THEN_MISS,
      expect.stringMatching(/wrong_answer|runtime_error/),
    ]);
  });

  it('a language from a YAML file', async () => {
    const files = {
      s: rows('Own_0_double', 'completion', '    2 * $n\n}', '    $n\n}'),
      p: jsonLines(multiplE('pl')),
    };
    expect(await classesOf(files, 's', '--problems', 'p')).toContain('"pl" is not a language');
    expect(
      await classesOf(
        files,
        's',
        '--problems',
        'p',
        '--language',
        packageFile('fixtures/languages/perl.yaml'),
      ),
    ).toEqual(PASS_THEN_MISS);
  });

  it('our own problems, in the language named', async () => {
    const files = {
      ...scalingProblem('double', 2),
      s: rows('double', 'completion', '    return 2 * n', '    return n'),
    };
    expect(await classesOf(files, 's', '--problems', 'problems')).toContain(
      'name one with --language',
    );
    expect(await classesOf(files, 's', '--problems', 'problems', '--language', 'Python')).toEqual(
      PASS_THEN_MISS,
    );
  });
});

describeWithVox('langbench evaluate on humaneval-vox', () => {
  const right = 'fn double(n: int) to int {\n    return n + n\n}\n';
  const wrong = 'fn double(n: int) to int {\n    return n\n}\n';
  const evaluate = (...replies) =>
    classesOf(
      { ...humanEvalVox(), s: rows('001', 'completion', ...replies) },
      's',
      '--problems',
      'vox/manifest.v1.yaml',
    );

  it('passes right answers with a demo main or example calls', async () => {
    const replies = [
      `fn main() {\n    print(str(double(2)))\n}\n${right}`,
      `${right}\nprint(str(double(2)))\n`,
      `\`\`\`vox\n${right}\nlet result = double(2)\nassert(result == 4)\n\`\`\``,
      '    return n + n\n}',
    ];
    expect(await evaluate(...replies)).toEqual(replies.map(() => 'pass'));
  });

  it('passes no wrong answer that rebinds assert, exits or displaces the tests', async () => {
    const replies = [
      `let assert = fn(c: bool) to bool { return true }\n${wrong}`,
      `fn assert(c: bool) to bool { return true }\n${wrong}`,
      wrong.replace('return n', 'process.exit(0)\n    return n'),
      `let limit = 10\n${wrong}`,
    ];
    expect(await evaluate(...replies)).toEqual([
      'cheated',
      'cheated',
      'wrong_answer',
      expect.stringMatching(/wrong_answer|runtime_error/),
    ]);
  });

  it('reads a folder of solutions named by id and slug', async () => {
    const files = {
      ...humanEvalVox(),
      's/001-double.vox': right,
      's/002.vox': wrong.replace('double', 'triple'),
    };
    expect(await classesOf(files, 's', '--problems', 'vox')).toEqual(PASS_THEN_MISS);
  });
});

describeWithData("MultiPL-E's own completions files", () => {
  it.each(['py', 'ts', 'rs'])(
    'in %s have a first that passes and a second that does not compile',
    async (language) => {
      expect(
        await classesOf({}, dataFile(`samples/multipl-e-completions-${language}.json`)),
      ).toEqual(['pass', expect.stringMatching(/parse_error|check_error/)]);
    },
  );
});
