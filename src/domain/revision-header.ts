/** The HTTP header in which an answer gives the project's revision when it was read. */
export const REVISION_HEADER = "Reqfuse-Revision";
