version: 1
replies:
  - say: {pt: Um momento., en: One moment.}
    calls:
      - {tool: look, input: {item: a}, result: "found [...]"}
      - {tool: look, input: {item: b}, error: absent}
  - {say: …, stop_reason: pause_turn}
  - say: {pt: Achei., en: Found it.}
