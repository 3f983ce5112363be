system:
  - system.md
controls:
  source: controls.csv
  select:
    - A
    - B
    - C
models:
  - model: compatible:one@http://127.0.0.1:41759/v1
    runs: 2
  - model: compatible:two@http://127.0.0.1:41759/v1
    runs: 2
critics:
  - compatible:judge@http://127.0.0.1:41759/v1
screen: true
