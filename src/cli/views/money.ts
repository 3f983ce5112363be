/** An unknown price is never shown as zero, nor is a small one. */
export function money(dollars: number | null): string {
  if (dollars === null) return "unknown";
  return dollars > 0 && dollars < 0.01 ? "under $0.01" : `$${dollars.toFixed(2)}`;
}
