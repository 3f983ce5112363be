import type { Advice } from "../../src/server/api.js";
import { Button } from "../parts/button.js";
import { showQueue } from "../state/navigation.js";

export const AdviceText = ({ advice: { sentences, sample } }: { advice: Advice }) => (
  <div className="advice">
    <ul>
      {sentences.map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
    </ul>
    {sample.length > 0 && (
      <Button onClick={() => showQueue({ sample })}>Read a random sample of {sample.length}</Button>
    )}
  </div>
);
