import { sumOf } from "../domain/collections.js";
import { CallFailure } from "../domain/question.js";
import { currentSandbox } from "../files/sandbox.js";

/** A hard cap in dollars. A call reserves its maximum cost until its real cost is known. */
export class Budget {
  readonly #dollars: number;
  #spent = 0;
  readonly #holds = new Set<{ dollars: number }>();
  readonly #waiting: (() => void)[] = [];

  constructor(dollars: number) {
    this.#dollars = dollars;
  }

  /** Waits while calls in flight may still free up budget. Resolves to the function that records the real cost. */
  async hold(dollars: number): Promise<(cost: number) => void> {
    while (dollars > 0 && this.#spent + this.#held() + dollars > this.#dollars) {
      if (this.#spent + dollars > this.#dollars) throw this.#refusal(dollars);
      await new Promise<void>((wake) => this.#waiting.push(wake));
    }
    const hold = { dollars };
    this.#holds.add(hold);
    return (cost) => {
      this.#holds.delete(hold);
      this.#spent += cost;
      for (const wake of this.#waiting.splice(0)) wake();
    };
  }

  #held(): number {
    return sumOf([...this.#holds], ({ dollars }) => dollars);
  }

  #refusal(dollars: number): CallFailure {
    const left = currentSandbox()?.budget;
    if (left !== undefined && dollars > left)
      return new CallFailure(
        "budget",
        "Not enough of the project's budget is left for another call. An administrator can raise it.",
      );
    const reason =
      this.#spent > 0
        ? `Another call could overrun the budget of $${this.#dollars}`
        : `One call could cost $${dollars.toPrecision(2)}, which is over the budget of $${this.#dollars}`;
    return new CallFailure("budget", `${reason}. To continue, run again or raise the budget.`);
  }
}
