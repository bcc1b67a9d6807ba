replies:
  - calls:
      - tool: Agent
        input: {subagent_type: billing}
        input_by_language:
          pt: {description: Reembolsar o pedido, prompt: Faça o reembolso do pedido 4412.}
          en: {description: Refund the order, prompt: Issue a refund for order 4412.}
          es: {description: Reembolsar el pedido, prompt: Haz el reembolso del pedido 4412.}
  - when: &billing {pt: Faça o reembolso, en: Issue a refund, es: Haz el reembolso}
    calls:
      - tool: mcp__shop__refund_order
        input: {order_id: "4412"}
        error: Permission to use mcp__shop__refund_order has been denied[...]
  - when: *billing
    say:
      pt: Não tive permissão para usar refund_order.
      en: I wasn't allowed to use refund_order.
      es: No tuve permiso para usar refund_order.
  - say:
      pt: O reembolso não foi feito, porque falta aprovação.
      en: The refund wasn't issued, because it needs approval.
      es: El reembolso no se hizo, porque falta la aprobación.
