import { homedir } from 'node:os';
import { z } from 'zod';

/** A path in a user's file, as Windows or a shell would have it too. */
export const GivenPath = z
  .string()
  .min(1)
  .refine(
    (path) => !/\p{Cc}/u.test(path),
    'holds an escape such as \\n or \\t; put a path with backslashes in single quotes',
  )
  .transform((path) => path.replaceAll('\\', '/').replace(/^~(?=\/)/, () => homedir()));
