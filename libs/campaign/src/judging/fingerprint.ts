import { basename } from 'node:path';
import { blake3, canonicalJson, sha256, type Fingerprint, type Monitor } from '@langbench/records';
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
    // With the sources, since a probe that is migrated to a new spelling gives the tree it gave before.
    syntax_fingerprint: blake3(
      canonicalJson(
        probes.map(({ path, source, accepted, digest }) => [
          path,
          sha256(source),
          accepted,
          digest,
        ]),
      ),
    ),
    probes,
  };
}
