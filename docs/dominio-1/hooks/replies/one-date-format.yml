replies:
  - calls:
      - tool: mcp__shop__lookup_order
        input: {order_id: "4412"}
        result: '{"date": "2026-03-02"}'
  - calls:
      - tool: mcp__shop__track_parcel
        input: {order_id: "4412"}
        result: '{"date": "2026-03-05"}'
  - request_lacks: ["1772452800", 05/03/2026]
    say:
      pt: O pedido 4412 levou três dias, de 2 a 5 de março.
      en: Order 4412 took three days, from March 2 to March 5.
      es: El pedido 4412 tardó tres días, del 2 al 5 de marzo.
