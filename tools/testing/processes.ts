import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { packageFile } from '@langbench/files';
import { execa } from 'execa';
import { folderWith } from './folders';

/** Runs the built command as a user with no key and no cache would. */
export function langbench(args, { env, ...options } = {}) {
  const home = folderWith();
  return execa(process.execPath, [packageFile('tools/cli/bin.js'), ...args], {
    reject: false,
    env: { XDG_CACHE_HOME: home, XDG_CONFIG_HOME: home, ...env },
    ...options,
  });
}

/** Empty if the process has gone. */
function fileOf(pid, name) {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

/** The ids of the machine's processes that have given themselves this name. */
export function processesNamed(name) {
  return readdirSync('/proc').filter((pid) => fileOf(pid, 'comm').trim() === name);
}

/** Those of them that this process started, whether living or not yet reaped. */
export function childrenNamed(name) {
  const parent = `PPid:\t${process.pid}\n`;
  return processesNamed(name).filter((pid) => fileOf(pid, 'status').includes(parent));
}

/** A line of Python that names its process, and so all its forks. */
export const naming = (name) => `__import__('ctypes').CDLL(None).prctl(15, b'${name}')`;

export async function eventually(condition) {
  for (let tries = 0; tries < 1200; tries++) {
    if (condition()) return;
    await setTimeout(50);
  }
  throw new Error(`never came true: ${condition}`);
}

export function quietMonitor(signal = new AbortController().signal) {
  const lines = [];
  return { signal, lines, log: (line) => lines.push(line), count: () => () => undefined };
}
