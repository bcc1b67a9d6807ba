replies:
  - calls:
      - {tool: bash, input: {command: ls}, result: a}
  - say: Found a.
