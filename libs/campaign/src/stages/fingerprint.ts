import { digestOf } from '@langbench/records';
import { counted } from '@langbench/report';
import { fingerprintOf } from '../judging/fingerprint';
import { bestIsolation, toolchainsOf, withVerifier } from '../judging/machine';
import { outputs } from '../outputs';
import { assertUnchanged, probesOf } from '../sources';
import type { Stage } from './stage';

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
