import { existsSync, renameSync } from 'node:fs';
import { checked, nodeAt, readSource, rewriteText, shown, yaml } from '@langbench/files';
import {
  generateSecretKey,
  InputError,
  isInService,
  publicKeyOf,
  TrustedKey,
} from '@langbench/records';
import type { Node, YAMLMap } from 'yaml';
import { createSigningKey, findSigningKey, KEY_VARIABLE, keyFile } from './keys';
import { listedKeys } from './trust';

export interface KeygenOptions {
  /** The key is for somewhere else, and this machine's own is left alone. */
  print?: boolean;
  rotate?: boolean;
}

const EMPTY_LIST =
  '# The public keys whose signatures count. `langbench keygen` adds to it.\nkeys:\n';

/** The old key is set aside and not destroyed, since another workspace may list it. */
function renewedKey(old: string): string {
  if (process.env[KEY_VARIABLE])
    throw new InputError(`${KEY_VARIABLE} holds the key. Make its successor with --print`);
  renameSync(keyFile(), `${keyFile()}.${publicKeyOf(old).slice(0, 16)}`);
  return createSigningKey();
}

function ownKey(file: string, name: string, rotate: boolean): string {
  const key = findSigningKey() ?? createSigningKey();
  const entry = listedKeys(file).find((one) => one.key === publicKeyOf(key));
  if (!entry) return key;
  if (!isInService(entry) || (rotate && entry.name === name)) return renewedKey(key);
  throw new InputError(
    `${shown(file)}: has this machine's key as ${entry.name}. To make one for elsewhere, add --print`,
  );
}

/** Also retires the keys at these places in the list. The file's comments stay. */
function addKey(file: string, entry: TrustedKey, retiring: readonly number[]): void {
  const { isSeq, parseDocument } = yaml();
  const document = parseDocument(existsSync(file) ? readSource(file) : EMPTY_LIST);
  const list = nodeAt(document.contents, ['keys']) as Node | undefined;
  if (isSeq(list)) {
    for (const index of retiring)
      (list.items[index] as YAMLMap).set('retired', new Date().toISOString());
    list.flow = false;
    list.add(document.createNode(entry));
  } else {
    const commentBefore = list?.comment ?? list?.commentBefore ?? null;
    document.set('keys', Object.assign(document.createNode([entry]), { commentBefore }));
  }
  rewriteText(file, document.toString({ lineWidth: 0 }));
}

/** Lists a key under `name`. A name has one key in service, so an earlier one is retired. */
export function keygen(
  file: string,
  given: string,
  { print = false, rotate = false }: KeygenOptions,
): { secretKey: string; publicKey: string } {
  const name = checked(TrustedKey.shape.name, given, () => 'name');
  const listed = listedKeys(file);
  const current = listed.filter((one) => one.name === name && isInService(one));
  if (current.length > 0 && !rotate)
    throw new InputError(`${shown(file)}: has a key for ${name}. To replace it, add --rotate`);

  const secretKey = print ? generateSecretKey() : ownKey(file, name, rotate);
  const publicKey = publicKeyOf(secretKey);
  addKey(
    file,
    { name, key: publicKey },
    current.map((one) => listed.indexOf(one)),
  );
  return { secretKey, publicKey };
}
