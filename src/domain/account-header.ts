/** The HTTP header in which a workbench names the account that opened it. */
export const ACCOUNT_HEADER = "Reqfuse-Account";
