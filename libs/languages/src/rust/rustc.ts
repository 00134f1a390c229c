import { dirname } from 'node:path';
import type { Job, JobResult } from '@langbench/sandbox';
import { z } from 'zod';
import { TOOLCHAIN_LIMITS } from '../jobs';
import type { Shell } from '../language';
import { reported } from '../reports';
import { linkers } from './locate';

export type Edition = '2015' | '2021';

interface Span {
  file_name: string;
  line_start: number;
  is_primary: boolean;
  label: string | null;
  expansion: { span: Span } | null;
}

const Span: z.ZodType<Span> = z.object({
  file_name: z.string(),
  line_start: z.number(),
  is_primary: z.boolean(),
  label: z.string().nullable(),
  expansion: z.object({ span: z.lazy(() => Span) }).nullable(),
});

const Diagnostic = z.object({
  level: z.string(),
  message: z.string(),
  code: z.object({ code: z.string() }).nullable(),
  spans: z.array(Span),
});

export interface CompileError {
  code: string | undefined;
  message: string;
  /** The source that it is about: for an error inside a macro, the source that used the macro. */
  file: string | undefined;
  line: number | undefined;
}

const outermost = (span: Span): Span => (span.expansion ? outermost(span.expansion.span) : span);

export function errorsIn({ stderr }: JobResult): CompileError[] {
  return stderr.split('\n').flatMap((line) => {
    const diagnostic = line ? reported(line, Diagnostic) : undefined;
    if (diagnostic?.level !== 'error' || diagnostic.message.startsWith('aborting due')) return [];
    const { code, message, spans } = diagnostic;
    const primary = spans.find(({ is_primary }) => is_primary);
    const place = primary && outermost(primary);
    return {
      code: code?.code,
      message: primary?.label ? `${message}: ${primary.label}` : message,
      file: place?.file_name,
      line: place?.line_start,
    };
  });
}

export function rustc(
  shell: Shell,
  edition: Edition,
  args: readonly string[],
  job: Pick<Job, 'files' | 'collect' | 'env' | 'input'>,
): Promise<JobResult> {
  const options = [`--edition=${edition}`, '--error-format=json', '--json=diagnostic-short'];
  return shell.run({
    ...job,
    command: [shell.executable, ...options, '--allow=warnings', ...args],
    env: { PATH: linkers().map(dirname).join(':'), ...job.env },
    limits: TOOLCHAIN_LIMITS,
  });
}
