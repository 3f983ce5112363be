const escaped = (character: string): string => `\\u00${character.charCodeAt(0).toString(16)}`;

/** `JSON.stringify` leaves the upper range of control characters raw, and some terminals obey them. */
export const writeJson = (data: unknown): string =>
  `${JSON.stringify(data, null, 2).replace(/[\u007f-\u009f]/g, escaped)}\n`;
