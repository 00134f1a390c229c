import { basename } from 'node:path';
import {
  blake3,
  canonicalJson,
  digestOf,
  type Fingerprint,
  type Monitor,
} from '@langbench/records';
import { counted } from '@langbench/report';
import type { Venue, Verifier } from '@langbench/verify';
import { bestIsolation, toolchainsOf, withVerifier } from '../judging/machine';
import { outputs } from '../outputs';
import { assertUnchanged, probesOf, type ProbeSource } from '../sources';
import type { Stage } from '../stage';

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

/** Names each language by what its toolchain does with the probes, not by what it calls itself. */
export const fingerprint: Stage = (bench, monitor) =>
  withVerifier(bench, monitor, async (verifier) => {
    const isolation = bestIsolation(bench);
    const fingerprints = await Promise.all(
      (await toolchainsOf(bench)).map((toolchain) => {
        const { settings } = toolchain;
        const sources = probesOf(bench, settings);
        assertUnchanged('A probe', digestOf(sources), outputs.probes.read(bench)[settings.name]);
        return fingerprintOf(sources, { toolchain, isolation }, verifier, monitor);
      }),
    );
    outputs.fingerprints.write(bench, fingerprints);
    for (const { language, syntax_fingerprint, probes } of fingerprints) {
      const rejected = probes.filter(({ accepted }) => !accepted).length;
      monitor.log(
        `${language}: ${syntax_fingerprint.slice(0, 16)}, from ${counted(probes.length, 'probe')} (${rejected} rejected)`,
      );
    }
  });
