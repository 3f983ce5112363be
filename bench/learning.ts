// Measures the evidence, the learning queue and the stopping advice, by simulated reviews through the product's own code.
import { evidenceTable, learningTables } from "./learning/ranking.js";
import { speedTable } from "./learning/speed.js";
import { moreRunsTable, stoppingTable } from "./learning/stopping.js";

evidenceTable();
learningTables();
stoppingTable();
moreRunsTable();
speedTable();
