// Prints the JSON Schema of reqfuse.yaml. `npm run schema` saves it, and a test fails while the saved one is stale.
import { z } from "zod";
import { configSchema } from "../src/app/config/schema.js";

console.log(JSON.stringify(z.toJSONSchema(configSchema, { io: "input", target: "draft-7" }), null, 2));
