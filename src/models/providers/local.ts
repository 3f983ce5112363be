import { ReqfuseError } from "../../domain/errors.js";
import type { Connect } from "../transport.js";

export const connect: Connect = () => {
  throw new ReqfuseError("local: models are not available yet.");
};
