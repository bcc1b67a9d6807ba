replies:
  - say: ok
  - say: ok
