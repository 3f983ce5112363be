import { Hono } from "hono";
import { z } from "zod";
import { endpoint } from "../../app/config/schema.js";
import { withBody, withQuery } from "../../server/requests.js";
import type { TeamEnv } from "../gate.js";
import { defineModel, deleteModel, listModels } from "../models.js";
import type { Team } from "../team.js";
import { DONE } from "./fields.js";

export const modelRoutes = ({ database, env }: Team) =>
  new Hono<TeamEnv>()
    .get("/models", async ({ json }) => json(await listModels(database, env)))
    .put("/models", withBody(endpoint), async ({ req, json }) => {
      await defineModel(database, req.valid("json"));
      return json(DONE);
    })
    .delete("/models", withQuery(z.object({ name: z.string() })), async ({ req, json }) => {
      await deleteModel(database, req.valid("query").name);
      return json(DONE);
    });
