system:
  - system.md
controls:
  - source: controls.csv
    name: controls
  - source: second.csv
    name: second
models:
  - model: compatible:mock@http://127.0.0.1:38399/v1
screen: true
