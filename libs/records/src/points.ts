/** A share as percentage points. The report's page loads this too, so it imports nothing. */

export const points = (share: number): string => (100 * share).toFixed(1);
export const signed = (share: number): string => (share > 0 ? '+' : '') + points(share);
