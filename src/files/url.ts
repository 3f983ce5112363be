/** A scheme has two letters or more, so that a Windows drive is none. */
export const isUrl = (source: string): boolean => /^\w{2,}:\/\//.test(source);
