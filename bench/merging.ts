// Scores merging on both judged corpora: through the CLI, on held-out data, and under a simulated review.
import { endToEnd } from "./merging/end-to-end.js";
import { fewerRuns, heldOutControls } from "./merging/held-out.js";
import { duringReview } from "./merging/review.js";

endToEnd();
heldOutControls();
fewerRuns();
await duringReview();
