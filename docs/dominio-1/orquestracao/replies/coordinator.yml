replies:
  - calls:
      - tool: delegate
        input: {source: orders}
        input_by_language:
          pt: {brief: "Diga em uma frase o que retém o pedido 4412. Não trate do transporte."}
          en: {brief: "Say in one sentence what is holding order 4412. Leave out shipping."}
          es: {brief: "Di en una frase qué detiene el pedido 4412. No trates el transporte."}
      - tool: delegate
        input: {source: carrier}
        input_by_language:
          pt: {brief: "Diga em uma frase o prazo de entrega do pedido 4412. Só o transporte."}
          en: {brief: "Give order 4412's delivery time in one sentence. Shipping only."}
          es: {brief: "Di en una frase el plazo de entrega del pedido 4412. Solo el transporte."}
        error:
          pt: "A consulta falhou (carrier): fonte fora do ar"
          en: "The lookup failed (carrier): source is down"
          es: "La consulta falló (carrier): fuente no disponible"
  - request_lacks: {pt: Por que o pedido, en: Why is order, es: Por qué se retrasó}
    say:
      pt: O pedido 4412 está pago e aguarda o lote L7.
      en: Order 4412 is paid and is waiting for batch L7.
      es: El pedido 4412 está pagado y espera el lote L7.
  - calls:
      - tool: delegate
        input: {source: warehouse}
        input_by_language:
          pt: {brief: "Diga em uma frase quando o lote L7 fica disponível. Ignore os outros."}
          en: {brief: "Say in one sentence when batch L7 will be available. Ignore the others."}
          es: {brief: "Di en una frase cuándo estará disponible el lote L7. Ignora los demás."}
  # This subagent sees neither the question nor the other subagent's report.
  - request_lacks: "4412"
    say:
      pt: O lote L7 está sem estoque até 12 de março.
      en: Batch L7 is out of stock until March 12.
      es: El lote L7 está agotado hasta el 12 de marzo.
  - say:
      pt: Falta estoque até 12 de março. Não pude verificar o prazo da transportadora.
      en: It is out of stock until March 12. I couldn't check the carrier's delivery time.
      es: Está agotado hasta el 12 de marzo. No pude verificar el plazo del transportista.
