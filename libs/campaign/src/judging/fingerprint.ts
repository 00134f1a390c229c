import { basename } from 'node:path';
import { blake3, canonicalJson, type Fingerprint, type Monitor } from '@langbench/records';
import type { Venue, Verifier } from '@langbench/verify';
import type { ProbeSource } from '../sources';

export async function fingerprintOf(
  sources: readonly ProbeSource[],
  venue: Venue,
  verifier: Verifier,
  monitor: Monitor,
): Promise<Fingerprint> {
  const {
    settings,
    version,
    commit,
    files,
    fileDigests,
    digest: toolchain_digest,
  } = venue.toolchain;
  const answers = await verifier.read(
    venue,
    sources.map(({ source }) => source),
    monitor.count(`Probing ${settings.name}`, sources.length),
  );
  const probes = sources.map((source, index) => ({ ...source, ...answers[index]! }));
  return {
    language: settings.name,
    toolchain_version: version,
    toolchain_commit: commit ?? null,
    toolchain_files: files.map((file, index) => ({
      name: basename(file),
      sha256: fileDigests[index]!,
    })),
    toolchain_digest,
    syntax_fingerprint: blake3(
      canonicalJson(probes.map(({ path, accepted, digest }) => [path, accepted, digest])),
    ),
    probes,
  };
}
