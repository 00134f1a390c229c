import type { ImportedProblem, ParallelProblem, Problem } from '@langbench/corpus';
import {
  extractCandidate,
  extractFile,
  stubFor,
  type Candidate,
  type Language,
  type Target,
} from '@langbench/languages';

/** The program that a reply offers as its answer to the problem, or null. */
export function candidateIn(reply: string, problem: Problem, language: Language): Candidate | null {
  if (problem.kind === 'syntax') return extractFile(reply, language);
  return extractCandidate(reply, targetOf(problem, language), language);
}

function targetOf(problem: ParallelProblem | ImportedProblem, language: Language): Target {
  switch (problem.kind) {
    case 'parallel':
      return {
        name: problem.oracle.signature.name,
        stub: stubFor(language, problem.oracle.signature),
      };
    case 'imported':
      return { name: problem.oracle.entryPoint, stub: problem.stub };
  }
}
