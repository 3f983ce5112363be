/** The catalogues of `reqfuse.yaml`, which gives one or a list. The last is the one that was named most recently. */
export const catalogEntries = <Entry extends object>({ controls }: { controls?: Entry | Entry[] }): Entry[] =>
  controls === undefined ? [] : Array.isArray(controls) ? controls : [controls];
