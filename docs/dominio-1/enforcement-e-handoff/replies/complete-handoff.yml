replies:
  - calls:
      - tool: escalate
        input: {cause: ""}
        input_by_language:
          pt: {advice: Devolver o dinheiro.}
          en: {advice: Give the money back.}
          es: {advice: Devolver el dinero.}
        error:
          pt: "Preencha e envie de novo: cause"
          en: "Fill in and send again: cause"
          es: "Completa y vuelve a enviar: cause"
  - calls:
      - tool: escalate
        input_by_language:
          pt:
            cause: Há duas cobranças de R$ 900 para o mesmo pedido. Nada foi devolvido ainda.
            advice: Reembolsar uma das cobranças. O valor passa do limite de R$ 500 do agente.
          en:
            cause: There are two $900 charges for one order. Nothing has been refunded yet.
            advice: Refund one of the charges. The amount is over the agent's $500 limit.
          es:
            cause: Hay dos cobros de $900 por el mismo pedido. Aún no se devolvió nada.
            advice: Reembolsar uno de los cobros. El monto supera el límite de $500 del agente.
        result: queued
  - say:
      pt: Passei o seu caso ao financeiro, com todos os detalhes.
      en: I have passed your case to billing, with all the details.
      es: Pasé tu caso a finanzas, con todos los detalles.
