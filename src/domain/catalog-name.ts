const LONGEST = 24;

/** A short name for a catalogue, from its sheet's or file's, that none of the others has. */
export function catalogName({ source, sheet }: { source: string; sheet?: string[] }, taken: string[]): string {
  const file = source.split(/[/\\]/).at(-1) ?? "";
  const words = (sheet?.[0] ?? file.replace(/\.\w+(\?.*)?$/, "")).toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [
    "controls",
  ];
  const name = [...words.join("-")].slice(0, LONGEST).join("").replace(/-$/, "");
  return freeName(name, (each) => taken.includes(each));
}

/** The name itself, or else with the first number after it that makes it free. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name}-${number}`;
  return free;
}
