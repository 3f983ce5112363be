/** Does a piece of work once, records its cost under a name, and returns its result. */
export type Time = <Result>(name: string, work: () => Result | Promise<Result>) => Promise<Result>;

/** Work at some multiple of the usual size. */
export type Scenario = (scale: number, time: Time) => Promise<void>;

/** A benchmark of work that was refused would measure nothing. */
export function requireNoProblems({ problems }: { problems: string[] }): void {
  if (problems.length > 0) throw new Error(problems[0]);
}
