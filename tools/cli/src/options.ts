/** What several commands take. */
import { statSync } from 'node:fs';
import { InvalidArgumentError, type Command } from 'commander';

export interface ConfigFlag {
  config?: string;
}

export interface JsonFlag {
  json?: boolean;
}

/** Nx gives these files' variables to every stage, so a command on the same bench must see them too. */
export function loadEnvFiles(): void {
  for (const file of ['.env.local', '.env']) {
    if (statSync(file, { throwIfNoEntry: false })?.isFile()) process.loadEnvFile(file);
  }
}

export function benchCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .option('--config <file>', 'a bench.yaml (default: the only one here or just below)')
    .hook('preAction', loadEnvFiles);
}

export const TRUST = [
  '--trust <keys...>',
  "public keys or trust lists, besides this machine's key and the bench's list",
] as const;

export function whole(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\s*\d+\s*$/.test(text) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };
}
