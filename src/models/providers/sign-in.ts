import { messageOf, ReqfuseError } from "../../domain/errors.js";

/** The clouds' sign-in libraries weigh 13 to 52 MB each, so only those who need one install it. */
export async function signInLibrary<Library>(
  loading: Promise<Library>,
  { name, variable }: { name: string; variable: string },
): Promise<Library> {
  try {
    return await loading;
  } catch (cause) {
    if (Object(cause).code !== "ERR_MODULE_NOT_FOUND") throw cause;
    const install = `npm install ${name} (with -g, if reqfuse is installed globally)`;
    throw new ReqfuseError(`Set ${variable} to a key. To sign in instead, first run: ${install}`);
  }
}

/** A failed sign-in stops the model: no retry would fix it. */
export const signInFailure =
  (fix: string) =>
  (cause: unknown): never => {
    throw new ReqfuseError(`it has no key, and signing in failed. ${fix}: ${messageOf(cause)}`, { cause });
  };
