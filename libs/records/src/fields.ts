/** Fields that many of the files which people write have in common. */
import { z } from 'zod';

export const Text = z.string().trim().min(1, 'is blank');

export const Day = z.iso.date('expected a date as YYYY-MM-DD');
