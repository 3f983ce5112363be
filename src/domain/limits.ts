const MB = 1024 * 1024;

export const LIMITS = {
  fileBytes: 100 * MB,
  unpackedBytes: 500 * MB,
  nesting: 100,
  requestBytes: 1 * MB,
} as const;
