// Scores merging on both judged corpora, through the CLI.
import { endToEnd } from "./merging/end-to-end.js";

endToEnd();
