replies:
  - calls:
      - tool: Agent
        input: {subagent_type: shipping, run_in_background: false}
        input_by_language:
          pt: {description: Avaliar o atraso, prompt: "Avalie o atraso do pedido 4412: 12 dias, segundo o cliente."}
          en: {description: Assess the delay, prompt: "Assess the delay on order 4412: 12 days, says the customer."}
          es: {description: Evaluar el retraso, prompt: "Evalúa el retraso del pedido 4412: 12 días, según el cliente."}
      - tool: Agent
        input: {subagent_type: billing, run_in_background: false}
        input_by_language:
          pt: {description: Avaliar a cobrança, prompt: "Avalie a cobrança do pedido 4412: em dobro, segundo o cliente."}
          en: {description: Assess the charge, prompt: "Assess the charge on order 4412: made twice, says the customer."}
          es: {description: Evaluar el cobro, prompt: "Evalúa el cobro del pedido 4412: doble, según el cliente."}
  - when: {pt: Avalie o atraso, en: Assess the delay, es: Evalúa el retraso}
    say:
      pt: Um atraso de 12 dias dá cupom.
      en: A 12-day delay earns a coupon.
      es: Un retraso de 12 días da un cupón.
  - when: {pt: Avalie a cobrança, en: Assess the charge, es: Evalúa el cobro}
    say:
      pt: A segunda cobrança deve ser estornada.
      en: The second charge should be refunded.
      es: Hay que devolver el segundo cobro.
  - say:
      pt: Você tem direito a um cupom e ao estorno da segunda cobrança.
      en: You qualify for a coupon and a refund of the second charge.
      es: Tienes derecho a un cupón y a la devolución del segundo cobro.
