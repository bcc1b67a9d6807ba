replies:
  - say:
      pt: Vou consultar o pedido.
      en: Let me look that order up.
      es: Voy a consultar el pedido.
    calls:
      - tool: lookup_order
        input: {order_id: "4412"}
