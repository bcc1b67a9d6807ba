replies:
  - request_lacks: &reason
      pt: Registre o atendimento com log_case.
      en: Log the case with log_case.
      es: Registra el caso con log_case.
    say:
      pt: Combinado. Até logo!
      en: Sounds good. Goodbye!
      es: De acuerdo. ¡Hasta luego!
  - request_has: *reason
    calls:
      - tool: mcp__shop__log_case
        input_by_language:
          pt: {summary: "Pedido 4412: aguarda a equipe."}
          en: {summary: "Order 4412: waiting for our team."}
          es: {summary: "Pedido 4412: a la espera del equipo."}
        result: logged
  - say:
      pt: Registrei o atendimento. Até logo!
      en: I have logged your case. Goodbye!
      es: Registré tu caso. ¡Hasta luego!
