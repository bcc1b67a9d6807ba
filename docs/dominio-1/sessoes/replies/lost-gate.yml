replies:
  - calls:
      - tool: mcp__shop__refund_order
        input: {order_id: "4412"}
        error:
          pt: "[...]Reembolsos suspensos por hoje."
          en: "[...]Refunds are on hold for today."
          es: "[...]Reembolsos suspendidos por hoy."
  - say:
      pt: Não consegui, porque os reembolsos estão suspensos hoje.
      en: I couldn't, because refunds are on hold today.
      es: No pude, porque hoy los reembolsos están suspendidos.
  - request_has:
      pt: Reembolsos suspensos por hoje.
      en: Refunds are on hold for today.
      es: Reembolsos suspendidos por hoy.
    calls:
      - tool: mcp__shop__refund_order
        input: {order_id: "4412"}
        result: refunded
  - say:
      pt: O pedido 4412 foi reembolsado.
      en: Order 4412 has been refunded.
      es: El pedido 4412 fue reembolsado.
