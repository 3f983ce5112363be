// Times the workbench: in Chromium on 10,000 candidates, and each route at 800 statements and at 10 and 100 times that.
import { timeRoutes } from "./workbench/routes.js";
import { timeScreens } from "./workbench/screens.js";

await timeScreens();
await timeRoutes();
