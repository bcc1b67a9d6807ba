replies:
  - calls:
      - tool: Agent
        input: {subagent_type: policy}
        input_by_language:
          pt: {description: Perguntar sem o fato, prompt: "Cabe cupom no pedido 4412?"}
          en: {description: Ask without the fact, prompt: "Is a coupon due on order 4412?"}
          es: {description: Preguntar sin el hecho, prompt: "¿Corresponde un cupón al pedido 4412?"}
  - when: &policy {pt: Cabe cupom, en: Is a coupon due, es: Corresponde un cupón}
    request_lacks: &delay {pt: 12 dias, en: 12 days, es: 12 días}
    say:
      pt: Falta saber de quantos dias é o atraso.
      en: I need to know how many days late it is.
      es: Falta saber de cuántos días es el retraso.
  - calls:
      - tool: Agent
        input: {subagent_type: policy}
        input_by_language:
          pt:
            description: Perguntar com o fato
            prompt: "Cabe cupom no pedido 4412?\nfato: 12 dias de atraso | fonte: mensagem do cliente"
          en:
            description: Ask with the fact
            prompt: "Is a coupon due on order 4412?\nfact: 12 days late | source: customer's message"
          es:
            description: Preguntar con el hecho
            prompt: "¿Corresponde un cupón al pedido 4412?\nhecho: 12 días de retraso | fuente: mensaje del cliente"
  - when: *policy
    request_has: *delay
    say:
      pt: "Sim: são 12 dias de atraso, segundo o cliente."
      en: "Yes: it is 12 days late, according to the customer."
      es: "Sí: son 12 días de retraso, según el cliente."
  - say:
      pt: Você tem direito a um cupom.
      en: You qualify for a coupon.
      es: Tienes derecho a un cupón.
