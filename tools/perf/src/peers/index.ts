/** The subcommands that time verification against another harness. */
import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { Comparison } from '../measure';
import { againstEvalPlus } from './eval-plus';
import { againstHumanEval, againstInspect } from './human-eval';
import { against } from './one-by-one';
import { rustcThenRun } from './rust';
import { tscThenNode } from './typescript';
import { canaryThenTests } from './vox';

const PEERS: [name: string, peer: string, compare: Comparison][] = [
  ['human-eval', 'openai/human-eval, from PyPI', againstHumanEval],
  ['inspect', 'Inspect AI, from PyPI, on HumanEval samples', againstInspect],
  ['eval-plus', 'EvalPlus, from PyPI, which needs a sample of every problem', againstEvalPlus],
  ['typescript', 'one tsc 7 and one node for each sample', against(tscThenNode)],
  ['rust', 'one rustc and one run for each sample', against(rustcThenRun)],
  ['vox', "the four calls that Vox's own harness makes for each sample", against(canaryThenTests)],
];

export function addPeers(program: Command, folder: string): void {
  for (const [name, peer, compare] of PEERS) {
    program
      .command(name)
      .description(`against ${peer}`)
      .argument('<samples>')
      .argument('<problems>')
      .action((samples: string, problems: string) =>
        compare(resolve(samples), resolve(problems), folder),
      );
  }
}
