import type { Signature, Value } from '@langbench/records';
import { inTurn, isVerdict } from '../batch';
import type { Outcome, Program, Shell } from '../language';
import { typeIn } from '../notation';
import { build } from './build';
import { notation } from './notation';
import { run } from './run';

/** It compiles only if the candidate has the signature asked for. */
function harnessFor({ name, parameters, returns }: Signature): string {
  const types = parameters.map(({ type }) => typeIn(notation, type)).join(', ');
  const args = parameters.map(() => 'inputs.take()').join(', ');
  return `pub fn run(inputs: &mut langbench::Inputs) {
    let answer: fn(${types}) -> ${typeIn(notation, returns)} = super::${name};
    while inputs.remain() { langbench::show(&answer(${args})); }
}`;
}

/** As the runtime reads it: a list is its length and its items, and a string a list of bytes. */
function words(value: Value): string {
  if (typeof value === 'string') return words([...Buffer.from(value)]);
  if (Array.isArray(value)) return [value.length, ...value.map(words)].join(' ');
  return String(value);
}

export async function callCandidates(
  programs: readonly Program[],
  shell: Shell,
): Promise<Outcome[]> {
  const sources = programs.map(({ code, signature }) => ({ code, harness: harnessFor(signature) }));
  const built = await build(sources, '2021', shell);
  return inTurn(built, async (program, index) => {
    if (isVerdict(program)) return program;
    const inputs = programs[index]!.inputs.map(words).join(' ');
    const { values, failure } = await run(program, inputs, shell);
    return failure ?? { values };
  });
}
