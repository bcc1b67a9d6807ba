replies:
  - calls:
      - tool: mcp__shop__refund_order
        input: {order_id: "4412", amount: 900}
        result: refunded
  - say:
      pt: Reembolso feito.
      en: The refund is done.
      es: Reembolso hecho.
  - say:
      pt: Os R$ 900 do pedido 4412 foram reembolsados.
      en: The $900 on order 4412 has been refunded.
      es: Se reembolsaron los $900 del pedido 4412.
