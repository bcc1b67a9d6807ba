replies:
  - say:
      pt: Vou consultar o pedido.
      en: Let me look that order up.
      es: Voy a consultar el pedido.
    calls:
      - tool: lookup_order
        input: {order_id: "4412"}
        result: shipped
  - say:
      pt: O pedido 4412 já foi enviado.
      en: Order 4412 has shipped.
      es: El pedido 4412 ya fue enviado.
