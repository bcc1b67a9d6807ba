replies:
  - say:
      pt: Vou consultar os dois pedidos.
      en: Let me look up both orders.
      es: Voy a consultar los dos pedidos.
    calls:
      - tool: lookup_order
        input: {order_id: "4412"}
        result: shipped
      - tool: lookup_order
        input: {order_id: "4421"}
        error:
          pt: Pedido não encontrado. Confirme o número.
          en: Order not found. Confirm the number.
          es: Pedido no encontrado. Confirma el número.
  - say:
      pt: O pedido 4412 já foi enviado. Não achei o 4421; pode conferir o número?
      en: Order 4412 has shipped. I couldn't find 4421; could you check the number?
      es: El pedido 4412 ya fue enviado. No encontré el 4421; ¿puedes revisar el número?
