replies:
  - calls:
      - tool: mcp__shop__refund_order
        input: {order_id: "4412", amount: 900}
        error:
          pt: "[...]Acima de R$ 500, use escalate_to_human."
          en: "[...]Above $500, use escalate_to_human."
          es: "[...]Si supera los $500, usa escalate_to_human."
  - calls:
      - tool: mcp__shop__escalate_to_human
        input_by_language:
          pt: {summary: "Pedido 4412 quebrado; o cliente pede R$ 900."}
          en: {summary: "Order 4412 is broken; the customer wants $900."}
          es: {summary: "Pedido 4412 roto; el cliente pide $900."}
        result: queued
  - say:
      pt: Esse valor passa do meu limite, então encaminhei o caso à equipe.
      en: That amount is over my limit, so I passed the case to our team.
      es: Ese monto supera mi límite, así que pasé el caso al equipo.
