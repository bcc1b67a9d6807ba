replies:
  - calls:
      - tool: mcp__shop__lookup_order
        input: {order_id: "4412"}
        result: '{"date": "2026-03-02"}'
  - calls:
      - tool: mcp__shop__track_parcel
        input: {order_id: "4412"}
        result: '{"date": "2026-04-06"}'
  - request_lacks: ["1772452800", 06/04/2026]
    say:
      pt: O pedido 4412 levou 35 dias, de 2 de março a 6 de abril.
      en: Order 4412 took 35 days, from March 2 to April 6.
      es: El pedido 4412 tardó 35 días, del 2 de marzo al 6 de abril.
