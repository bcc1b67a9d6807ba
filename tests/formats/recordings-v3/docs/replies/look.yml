replies:
  - calls:
      - {tool: look, input: {name: a}}
