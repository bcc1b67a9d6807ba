replies:
  - request_has: {pt: Investiga entregas, en: Investigates deliveries, es: Investiga entregas}
    calls:
      - tool: Agent
        input: {subagent_type: shipping}
        input_by_language:
          pt: {description: Investigar o atraso, prompt: Descubra a causa do atraso do pedido 4412.}
          en: {description: Investigate the delay, prompt: Find out what delayed order 4412.}
          es: {description: Investigar el retraso, prompt: Averigua la causa del retraso del pedido 4412.}
  - say:
      pt: Estou verificando o pedido 4412.
      en: I'm checking on order 4412.
      es: Estoy revisando el pedido 4412.
  - when: &shipping {pt: Descubra a causa, en: Find out what, es: Averigua la causa}
    calls:
      - tool: mcp__shop__lookup_order
        input: {order_id: "4412"}
        result: "4412: delayed, held_at_customs"
  - when: *shipping
    say:
      pt: O pedido está retido na alfândega, segundo lookup_order.
      en: The order is held at customs, according to lookup_order.
      es: El pedido está retenido en la aduana, según lookup_order.
  - request_lacks: held_at_customs
    say:
      pt: O pedido 4412 atrasou porque está retido na alfândega.
      en: Order 4412 is late because it is held at customs.
      es: El pedido 4412 se retrasó porque está retenido en la aduana.
