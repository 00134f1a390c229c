/**
 * Nx caches every stage that succeeds, even one that met infrastructure errors. Such a stage leaves
 * a token among its outputs, where a cache carries it too. `identity` makes that one of the stage's
 * inputs, so that it runs again.
 */
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText, writeText } from '@langbench/files';
import type { Bench } from './bench';
import { ARM_STAGES, shareName, type ArmStage } from './graph';
import { outputPath, outputs } from './outputs';

export function askForRetry(bench: Bench, stage: ArmStage): void {
  writeText(outputPath(bench, `${stage}/retry`), randomUUID());
}

/** The tokens that the stage last left, whether it ran whole or in shares. */
function tokensLeft(bench: Bench, stage: ArmStage): string[] {
  const shares = Array.from({ length: bench.shares }, (_, index) => shareName(index + 1));
  const files = ['.', ...shares].map((folder) => outputPath(bench, `${folder}/${stage}/retry`));
  return [...new Set(files.filter(existsSync).map((file) => readText(file)))].toSorted();
}

/** A token stays an input after its stage has succeeded, or Nx would bring back the faulty outputs. */
export function writeRetryTokens(bench: Bench): void {
  for (const stage of ARM_STAGES) {
    const kept = join(bench.state, `retry-${stage}`);
    const left = tokensLeft(bench, stage);
    if (left.length > 0) writeText(kept, left.join());
    outputs.retry(stage).write(bench, existsSync(kept) ? readText(kept) : '');
  }
}
