system: [system.md]
controls: { source: controls.csv }
parameters:
  lockout threshold: 5 failed attempts
models:
  # The recorded replies are kept under this name. Add a model of your own, and `reqfuse run` drafts only its runs.
  - "compatible:claude@http://127.0.0.1:8090/v1"
