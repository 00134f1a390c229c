import { z } from 'zod';

const Name = z.string().toLowerCase();
const Command = z.array(z.string()).min(1);

const common = {
  name: Name,
  version: z
    .string('expected a version in quotes')
    .optional()
    .describe('Pins the toolchain: "3.11" admits 3.11.7 and refuses 3.12.'),
};

const BuiltIn = z.strictObject({
  ...common,
  templates: z
    .record(z.string(), z.string())
    .optional()
    .describe('Replaces source text that langbench writes.'),
  flags: z
    .strictObject({ check: Command.optional(), run: Command.optional() })
    .optional()
    .describe("Added to the compiler's commands."),
  features: z
    .record(z.string(), z.string())
    .optional()
    .describe('For a feature that the tree dump does not show, the pattern that does.'),
});

const Configured = z.strictObject({
  ...common,
  extension: z.string().regex(/^\.\w+$/, 'expected a dot and letters, such as .pl'),
  commands: z.strictObject({
    version: Command.describe('Prints the version.'),
    check: Command.describe('Fails if {{file}} does not compile.'),
    run: Command.describe('Runs {{file}}, or what check built.'),
    dump: Command.describe('Prints the tree of {{file}}, without positions.'),
  }),
  builds: z.string().optional().describe('A file that check writes and run needs.'),
  mounts: z
    .array(z.string().startsWith('/'))
    .default([])
    .describe('What the toolchain needs outside the library folders.'),
  program: z
    .string()
    .includes('{{code}}')
    .includes('{{tests}}')
    .includes('{{proof}}')
    .describe('Runs the tests, then prints the proof as its last line.'),
  mutate: z
    .strictObject({ replace: z.string(), with: z.string() })
    .describe('A regular expression that makes the expected values wrong.'),
  controls: z.strictObject({ good: z.string(), bad: z.string(), tests: z.string() }),
});

export type BuiltInSettings = z.infer<typeof BuiltIn>;
export type ConfiguredSettings = z.infer<typeof Configured>;

/** A language as a workspace sets it up. Plain data, so that it can cross to a worker. */
export type LanguageSettings = BuiltInSettings | ConfiguredSettings;

/** Zod takes an alternative whose only fault is unknown keys for the one that was meant. */
function ruleOut(payload: z.core.ParsePayload): void {
  payload.issues = payload.issues.map((issue) => ({ ...issue, continue: false }));
}

export const SettingsEntry = z.union([
  Name.transform((name): BuiltInSettings => ({ name })),
  BuiltIn.check(ruleOut),
  Configured,
]);
