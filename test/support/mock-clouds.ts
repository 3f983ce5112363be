/** Keeps the clouds' sign-in libraries from looking for a metadata service, or for the developer's own sign-in. */
export const NO_CLOUD_SIGN_IN = {
  AWS_EC2_METADATA_DISABLED: "true",
  AWS_CONFIG_FILE: "/dev/null",
  AWS_SHARED_CREDENTIALS_FILE: "/dev/null",
  AZURE_TOKEN_CREDENTIALS: "EnvironmentCredential",
  METADATA_SERVER_DETECTION: "none",
};
